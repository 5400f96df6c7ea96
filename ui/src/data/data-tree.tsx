import { IconChevronRight } from '@tabler/icons-react';
import { useVirtualizer } from '@tanstack/react-virtual';
import { useMemo, useRef, useState, type ReactNode } from 'react';
import { toPointer, type Path } from '../../../src/core/problem.ts';
import classes from './data.module.css';
import { FieldButton, type PickField } from './field-button.tsx';
import { expressionOf } from './path.ts';
import { previewOf } from './preview.ts';
import { treeRows, type TreeRow } from './tree-rows.ts';

export const ROW_HEIGHT_PX = 26;
const INDENT_PX = 14;

export interface Ticks {
  isTicked(path: Path): boolean;
  toggle(path: Path): void;
}

export interface DataProps {
  readonly value: unknown;
  /** What a screen reader calls it. */
  readonly label: string;
  readonly onPick?: PickField;
  readonly ticks?: Ticks;
}

/** Draws only the rows in sight. It is as high as its rows, up to the height that its parent allows. */
export function DataTree({ value, label, onPick, ticks }: DataProps): ReactNode {
  const [toggled, setToggled] = useState<ReadonlySet<string>>(new Set());
  const rows = useMemo(() => treeRows(value, toggled), [value, toggled]);
  const scroller = useRef<HTMLDivElement>(null);
  const virtualizer = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT_PX,
    overscan: 12,
  });

  function toggle(path: Path): void {
    const next = new Set(toggled);
    if (!next.delete(toPointer(path))) next.add(toPointer(path));
    setToggled(next);
  }

  return (
    <div ref={scroller} className={classes.scroller} role="group" aria-label={label} tabIndex={0}>
      {rows.length === 0 && (
        <div className={classes.single}>{typeof value === 'string' ? value : previewOf(value)}</div>
      )}
      <div style={{ height: virtualizer.getTotalSize(), position: 'relative' }}>
        {virtualizer.getVirtualItems().map(({ index, start }) => {
          const { path, value: part, isOpen } = rows[index] as TreeRow;
          return (
            <div key={toPointer(path)} className={classes.row} style={{ top: start, height: ROW_HEIGHT_PX }}>
              {ticks && (
                <input
                  type="checkbox"
                  className={classes.tick}
                  aria-label={`Return ${expressionOf(path)}`}
                  checked={ticks.isTicked(path)}
                  onChange={() => ticks.toggle(path)}
                />
              )}
              <span className={classes.gutter} style={{ marginLeft: (path.length - 1) * INDENT_PX }}>
                {isOpen !== undefined && (
                  <button
                    type="button"
                    aria-label={`Parts of ${expressionOf(path)}`}
                    aria-expanded={isOpen}
                    onClick={() => toggle(path)}
                  >
                    <IconChevronRight size={13} />
                  </button>
                )}
              </span>
              <FieldButton path={path} onPick={onPick} />
              <span className={classes.value} data-type={typeof part} title={previewOf(part)}>
                {previewOf(part)}
              </span>
            </div>
          );
        })}
      </div>
    </div>
  );
}
