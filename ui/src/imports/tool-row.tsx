import { Badge, Checkbox, Text } from '@mantine/core';
import { useId, type ReactNode } from 'react';
import { countOf } from '../data/preview.ts';
import { CompareButton } from './compare-button.tsx';
import classes from './imports.module.css';
import type { Tool } from './selection.ts';

interface Props {
  readonly tool: Tool;
  readonly isTicked: boolean;
  readonly neededBy: string | undefined;
  onTick(isTicked: boolean): void;
}

/** The rest of a description is advice to the model. */
const firstSentence = (text: string): string => text.split(/(?<=\.)\s/, 1).join();

function Standing({ tool: { status, isPublished, existing } }: { tool: Tool }): ReactNode {
  if (status === 'edited') return <Badge color="orange">Edited by {existing?.updatedBy}</Badge>;
  if (status === 'changed') return <Badge color="yellow">Changed</Badge>;
  if (status === 'new') return null;
  return isPublished ? <Badge color="green">Published</Badge> : <Badge color="gray">Draft</Badge>;
}

export function ToolRow({ tool, isTicked, neededBy, onTick }: Props): ReactNode {
  const id = useId();
  const { name, title, summary, request, tokens, writes, isListed, gaps, existing } = tool;
  return (
    <div className={classes.tool}>
      <Checkbox
        id={id}
        size="xs"
        mt={3}
        checked={isTicked || neededBy !== undefined}
        disabled={neededBy !== undefined}
        onChange={({ target }) => onTick(target.checked)}
      />
      <label htmlFor={id}>
        <span className={classes.heading}>
          {title}
          {writes && (
            <Badge component="span" color="gray">
              Changes data
            </Badge>
          )}
          {gaps.length > 0 && (
            <Badge component="span" color="yellow">
              Stays a draft
            </Badge>
          )}
          <Standing tool={tool} />
        </span>
        {!request && summary !== title && (
          <Text span fz={13} c="dimmed" lineClamp={2}>
            {firstSentence(summary)}
          </Text>
        )}
        <span className={classes.code} title={name}>
          {request ? `${request} · ${name}` : name}
        </span>
        {neededBy && (
          <Text span display="block" fz={13} c="dimmed">
            Comes with “{neededBy}”, which uses it.
          </Text>
        )}
        {gaps.map((gap, index) => (
          <Text key={index} span display="block" fz={13} c="var(--mantine-color-yellow-text)">
            {gap}
          </Text>
        ))}
      </label>
      <div className={classes.size}>
        {isListed ? countOf(tokens, 'token') : 'Internal'}
        {existing?.difference && <CompareButton name={name} label="Compare" difference={existing.difference} />}
      </div>
    </div>
  );
}
