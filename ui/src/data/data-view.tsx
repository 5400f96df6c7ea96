import { Group, SegmentedControl, Text } from '@mantine/core';
import { stringify } from 'lossless-json';
import { useMemo, useState, type ReactNode } from 'react';
import { CopyButton } from '../components/copy-button.tsx';
import { DataTable } from './data-table.tsx';
import { DataTree, type DataProps } from './data-tree.tsx';
import classes from './data.module.css';
import { expressionOf } from './path.ts';
import { countOf } from './preview.ts';
import { findRecords } from './records.ts';

interface Props extends DataProps {
  readonly maxHeight?: number;
  readonly hasTable?: boolean;
}

/** Any JSON value under a heading, as a tree or, where it holds a list of records, a table. */
export function DataView({ maxHeight, hasTable = true, ...props }: Props): ReactNode {
  const { value, label } = props;
  const [view, setView] = useState('Tree');
  const list = useMemo(() => (hasTable ? findRecords(value) : undefined), [hasTable, value]);

  return (
    <div className={classes.view} style={{ maxHeight }}>
      <Group gap={6} wrap="nowrap" className={classes.heading}>
        <Text fz="xs" fw={600} mr="auto">
          {label}
        </Text>
        {list && <SegmentedControl size="xs" p={2} data={['Tree', 'Table']} value={view} onChange={setView} />}
        <CopyButton label={`Copy ${label} as JSON`} text={() => stringify(value, null, 2) ?? ''} />
      </Group>
      {list && view === 'Table' ? (
        <>
          <Text fz="xs" c="dimmed" px="sm" pb={4}>
            {countOf(list.records.length, 'row')} {list.path.length > 0 && `in ${expressionOf(list.path)}`}
          </Text>
          <DataTable records={list.records} label={label} />
        </>
      ) : (
        <DataTree {...props} />
      )}
    </div>
  );
}
