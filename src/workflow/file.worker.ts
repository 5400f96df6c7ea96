import { serialize } from 'node:v8';
import { stringifyJson } from '../core/json.ts';
import type { Problem } from '../core/problem.ts';
import { readDocument } from './document.ts';
import { answerInThread } from './document/thread.ts';
import { type FileItem, itemsOf } from './file.ts';

/** Objects would all be rebuilt at once on the thread that answers calls. Texts and bytes can wait their turn. */
export interface PackedFile {
  readonly items: (Omit<FileItem, 'source'> & { readonly json: string })[] | undefined;
  readonly problems: readonly Problem[];
  readonly layout: Uint8Array;
}

await answerInThread((content: Uint8Array | string): PackedFile => {
  const document = readDocument(content);
  const { items, problems } = itemsOf(document);
  return {
    items: items?.map(({ kind, name, source }) => ({ kind, name, json: stringifyJson(source) })),
    problems,
    layout: serialize(document.layout),
  };
});
