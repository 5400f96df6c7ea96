import { useVirtualizer } from '@tanstack/react-virtual';
import { useMemo, useRef, type ReactNode } from 'react';
import { ROW_HEIGHT_PX } from './data-tree.tsx';
import classes from './data.module.css';
import { valueAt } from './path.ts';
import { previewOf } from './preview.ts';
import { columnsOf } from './records.ts';

const COLUMN_WIDTH_PX = 120;

export function DataTable({ records, label }: { records: readonly unknown[]; label: string }): ReactNode {
  const columns = useMemo(() => columnsOf(records), [records]);
  const scroller = useRef<HTMLDivElement>(null);
  const virtualizer = useVirtualizer({
    count: records.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT_PX,
    overscan: 12,
  });
  const visible = virtualizer.getVirtualItems();

  return (
    <div ref={scroller} className={classes.scroller} role="group" aria-label={label} tabIndex={0}>
      <table className={classes.table} style={{ minWidth: columns.length * COLUMN_WIDTH_PX }}>
        <thead>
          <tr style={{ height: ROW_HEIGHT_PX }}>
            {columns.map((column) => (
              <th key={column}>{column}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          <tr aria-hidden style={{ height: visible[0]?.start ?? 0 }} />
          {visible.map(({ index }) => (
            <tr key={index} style={{ height: ROW_HEIGHT_PX }}>
              {columns.map((column) => {
                const text = previewOf(valueAt(records[index], [column]));
                return (
                  <td key={column} title={text}>
                    {text}
                  </td>
                );
              })}
            </tr>
          ))}
          <tr aria-hidden style={{ height: virtualizer.getTotalSize() - (visible.at(-1)?.end ?? 0) }} />
        </tbody>
      </table>
    </div>
  );
}
