import type { ReactNode } from 'react';
import classes from './components.module.css';
import { CopyButton } from './copy-button.tsx';

export function CopyText({ label, text }: { label: string; text: string }): ReactNode {
  return (
    <div className={classes.copy} role="group" aria-label={label}>
      <pre>{text}</pre>
      <CopyButton label="Copy" text={() => text} />
    </div>
  );
}
