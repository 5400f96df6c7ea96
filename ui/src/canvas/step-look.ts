import {
  IconArrowsSplit,
  IconBox,
  IconBraces,
  IconCircleX,
  IconClock,
  IconCode,
  IconDatabase,
  IconFlag,
  IconMessageQuestion,
  IconPlug,
  IconRepeat,
  IconSubtask,
  IconTerminal2,
  IconUserCheck,
  IconWorld,
  type Icon,
} from '@tabler/icons-react';
import { fieldsOf, itemsOf, textOf, type Fields } from '../data/path.ts';
import { countOf, previewOf } from '../data/preview.ts';
import { idOf, kindOf } from './step-tree.ts';

interface Look {
  readonly icon: Icon;
  /** One of the theme's colours: blue reaches a system, teal shapes data, violet steers, and orange needs a person. */
  readonly color: string;
  summary?(config: Fields, whole: unknown): string;
}

/** In a path the last key says enough: `/customers/{id}/deals`. */
const LEADING_KEYS = /\{\{\s*[\w.]+\.(?=\w+\s*\}\})/g;

const LOOKS: Readonly<Record<string, Look>> = {
  http: {
    icon: IconWorld,
    color: 'blue',
    summary: (http) => `${textOf(http.method) || 'GET'} ${textOf(http.path).replace(LEADING_KEYS, '{{')}`,
  },
  sql: { icon: IconDatabase, color: 'blue', summary: ({ query }) => textOf(query) },
  mcp: { icon: IconPlug, color: 'blue', summary: ({ tool }) => textOf(tool) },
  ssh: { icon: IconTerminal2, color: 'blue', summary: ({ command }) => textOf(command) },
  call: { icon: IconSubtask, color: 'blue', summary: ({ workflow }) => textOf(workflow) },
  set: { icon: IconBraces, color: 'teal' },
  code: { icon: IconCode, color: 'teal' },
  switch: { icon: IconArrowsSplit, color: 'violet', summary: (_, cases) => countOf(itemsOf(cases).length, 'case') },
  each: { icon: IconRepeat, color: 'violet', summary: (each) => `For each of ${previewOf(each.in)}` },
  wait: { icon: IconClock, color: 'violet' },
  approve: { icon: IconUserCheck, color: 'orange', summary: ({ message }) => textOf(message) },
  ask: { icon: IconMessageQuestion, color: 'orange', summary: ({ message }) => textOf(message) },
  fail: { icon: IconCircleX, color: 'red' },
  todo: { icon: IconFlag, color: 'yellow' },
};

export const lookOf = (kind: string): Look =>
  Object.hasOwn(LOOKS, kind) ? (LOOKS[kind] as Look) : { icon: IconBox, color: 'gray' };

/** A card has room for few words, so `{{ steps.customer.id }}` reads `{customer.id}`. */
export const shorten = (text: string): string =>
  text.replace(/\{\{\s*(?:steps\.|input\.)?/g, '{').replace(/\s*\}\}/g, '}');

export function nameOf(step: Fields): string {
  const kind = kindOf(step);
  return textOf(step.title) || idOf(step) || kind.charAt(0).toUpperCase() + kind.slice(1) || 'Step';
}

export function summaryOf(step: Fields): string {
  const kind = kindOf(step);
  const config = step[kind];
  return config === '' ? '' : shorten(lookOf(kind).summary?.(fieldsOf(config), config) ?? previewOf(config));
}
