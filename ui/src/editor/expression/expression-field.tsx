import { onDemand } from '../../components/on-demand.tsx';
import { textOf } from '../../data/path.ts';
import { FieldFrame } from '../../forms/field-frame.tsx';
import classes from './code-editor.module.css';

/** The canvas needs no CodeMirror, so the first such field fetches it, and shows its text meanwhile. */
export const ExpressionField = onDemand(
  () => import('./expression-editor.tsx'),
  (field) => (
    <FieldFrame field={field}>
      {() => (
        <div className={`${classes.editor} ${classes.waiting}`} data-code-editor>
          {textOf(field.value)}
        </div>
      )}
    </FieldFrame>
  ),
);
