import { Checkbox, NativeSelect, Text, TextInput } from '@mantine/core';
import { useInputState } from '@mantine/hooks';
import { IconSearch } from '@tabler/icons-react';
import { useVirtualizer } from '@tanstack/react-virtual';
import { useMemo, useState, type ReactNode } from 'react';
import { Filters } from '../components/filters.tsx';
import { countOf } from '../data/preview.ts';
import classes from './imports.module.css';
import type { Tool } from './selection.ts';
import { ToolRow } from './tool-row.tsx';

/** Up to this many are all in sight, with nothing to search by. */
const SHORT_LIST = 15;
const ROW_HEIGHT_PX = 63;
const STANDINGS = { new: 'New', changed: 'Changed', edited: 'Edited here', same: 'Unchanged' };

interface Props {
  readonly tools: readonly Tool[];
  readonly ticked: ReadonlySet<string>;
  readonly neededBy: ReadonlyMap<string, string>;
  onChange(ticked: Set<string>): void;
}

/** Draws only the rows in sight. */
function ScrollingRows({ tools, rowOf }: { tools: readonly Tool[]; rowOf(tool: Tool): ReactNode }): ReactNode {
  const [scroller, setScroller] = useState<HTMLElement | null>(null);
  const virtualizer = useVirtualizer({
    count: tools.length,
    getScrollElement: () => scroller,
    estimateSize: () => ROW_HEIGHT_PX,
    overscan: 8,
  });
  return (
    <div ref={setScroller} className={classes.scroller}>
      <div style={{ position: 'relative', height: virtualizer.getTotalSize() }}>
        {virtualizer.getVirtualItems().map(({ index, start }) => (
          <div
            key={index}
            ref={virtualizer.measureElement}
            data-index={index}
            style={{ position: 'absolute', insetInline: 0, top: start }}
          >
            {rowOf(tools[index] as Tool)}
          </div>
        ))}
      </div>
    </div>
  );
}

/** The choices of a filter, each with the number of tools that it leaves. */
function tally(values: readonly string[], labelOf = (value: string) => value): { value: string; label: string }[] {
  const counts = new Map<string, number>();
  for (const value of values) if (value) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts]
    .sort(([a], [b]) => a.localeCompare(b))
    .map(([value, count]) => ({ value, label: `${labelOf(value)} (${count})` }));
}

export function ToolPicker({ tools, ticked, neededBy, onChange }: Props): ReactNode {
  const [search, setSearch] = useInputState('');
  const [tag, setTag] = useInputState('');
  const [standing, setStanding] = useInputState('');
  const { texts, tags, standings } = useMemo(
    () => ({
      texts: tools.map(({ name, title, summary, request }) => [name, title, summary, request].join('\n').toLowerCase()),
      tags: tally(tools.flatMap((tool) => tool.tags)),
      standings: tally(
        tools.some(({ existing }) => existing) ? tools.map(({ status }) => status) : [],
        (status) => STANDINGS[status as Tool['status']],
      ),
    }),
    [tools],
  );
  const words = search.toLowerCase().split(/\s+/);
  const shown = tools.filter(
    (tool, index) =>
      (!tag || tool.tags.includes(tag)) &&
      (standing === 'ticked' ? ticked.has(tool.name) : !standing || tool.status === standing) &&
      words.every((word) => texts[index]?.includes(word)),
  );

  function tick(some: readonly Tool[], isTicked: boolean): void {
    const next = new Set(ticked);
    for (const { name } of some) next[isTicked ? 'add' : 'delete'](name);
    onChange(next);
  }
  const rowOf = (tool: Tool): ReactNode => (
    <ToolRow
      key={tool.name}
      tool={tool}
      isTicked={ticked.has(tool.name)}
      neededBy={neededBy.get(tool.name)}
      onTick={(isTicked) => tick([tool], isTicked)}
    />
  );
  // A person's edit is replaced only by a tick of its own.
  const plain = shown.filter(({ status }) => status !== 'edited');
  const isChosen = ({ name }: Tool): boolean => ticked.has(name) || neededBy.has(name);
  const areAllChosen = plain.length > 0 && plain.every(isChosen);
  const isLong = tools.length > SHORT_LIST;

  return (
    <>
      {isLong && (
        <Filters>
          <TextInput
            type="search"
            aria-label="Search operations"
            placeholder="Search operations"
            leftSection={<IconSearch size={16} />}
            value={search}
            onChange={setSearch}
          />
          {tags.length > 0 && (
            <NativeSelect
              aria-label="Tag"
              w={150}
              data={[{ value: '', label: 'Any tag' }, ...tags]}
              value={tag}
              onChange={setTag}
            />
          )}
          <NativeSelect
            aria-label="Show"
            w={150}
            data={[
              { value: '', label: 'Show all' },
              { value: 'ticked', label: `Chosen (${ticked.size})` },
              ...standings,
            ]}
            value={standing}
            onChange={setStanding}
          />
        </Filters>
      )}
      <div className={classes.picker}>
        <Checkbox
          className={classes.all}
          size="xs"
          styles={{ label: { paddingInlineStart: 12, fontSize: 13 } }}
          label={
            shown.length === tools.length
              ? countOf(tools.length, 'tool')
              : `${shown.length} of ${countOf(tools.length, 'tool')}`
          }
          aria-label="Choose all that are shown"
          checked={areAllChosen}
          indeterminate={!areAllChosen && shown.some(isChosen)}
          disabled={plain.length === 0}
          onChange={() => (areAllChosen ? tick(shown, false) : tick(plain, true))}
        />
        {isLong ? <ScrollingRows key={[search, tag, standing].join()} tools={shown} rowOf={rowOf} /> : shown.map(rowOf)}
        {shown.length === 0 && (
          <Text size="sm" c="dimmed" ta="center" p="lg">
            No operation matches.
          </Text>
        )}
      </div>
    </>
  );
}
