import { z } from 'zod';
import { isObject, type ValueObject } from '../core/json.ts';
import { nameSchema, workflowNameSchema } from '../core/names.ts';
import { parseWith } from '../core/parse.ts';
import { errorAt, hasErrors, type Problem, within } from '../core/problem.ts';
import { readDocument, type SourceDocument } from './document.ts';

export const ITEM_KINDS = ['connection', 'workflow', 'server'] as const;
export type ItemKind = (typeof ITEM_KINDS)[number];

export const NAME_SCHEMAS = { connection: nameSchema, workflow: workflowNameSchema, server: nameSchema };

/** The key of a file under which the items of a kind stand. */
export const sectionOf = <Kind extends ItemKind>(kind: Kind): `${Kind}s` => `${kind}s`;

// A section whose last item was taken out reads as null.
const sectionSchema = z.record(z.string(), z.unknown()).nullish();

const HOW_IT_BEGINS = 'A Toolspan file begins with `toolspan: 1`';

const fileSchema = z.strictObject({
  toolspan: z.literal(1, `${HOW_IT_BEGINS}, the number without quotes`),
  connections: sectionSchema,
  workflows: sectionSchema,
  servers: sectionSchema,
});

export interface FileItem {
  readonly kind: ItemKind;
  readonly name: string;
  readonly source: ValueObject;
}

export interface ToolspanFile {
  /** As they were written: each kind is checked where it is used. Absent when the document is no Toolspan file. */
  readonly items: readonly FileItem[] | undefined;
  readonly problems: readonly Problem[];
  /** Adds the line and column to problems whose paths start at the top of this file. */
  locate(problems: readonly Problem[]): Problem[];
}

export function itemsOf(document: SourceDocument): Omit<ToolspanFile, 'locate'> {
  if (hasErrors(document.problems)) return { items: undefined, problems: document.problems };

  // An empty or a foreign document gets one problem, not one for each of its keys.
  if (!isObject(document.value) || !('toolspan' in document.value)) {
    return { items: undefined, problems: [{ ...errorAt([], HOW_IT_BEGINS), line: 1, column: 1 }] };
  }

  const { value: file, problems } = parseWith(fileSchema, document.value);
  if (!file) return { items: undefined, problems };

  const items: FileItem[] = [];
  for (const kind of ITEM_KINDS) {
    for (const [name, source] of Object.entries(file[sectionOf(kind)] ?? {})) {
      const at = [sectionOf(kind), name];
      problems.push(...within(at, parseWith(NAME_SCHEMAS[kind], name).problems));
      if (isObject(source)) items.push({ kind, name, source: source as ValueObject });
      else problems.push(errorAt(at, `A ${kind} is a map of its fields`));
    }
  }
  return { items, problems };
}

export function readToolspanFile(content: Uint8Array | string): ToolspanFile {
  const document = readDocument(content);
  return { ...itemsOf(document), locate: document.locate };
}
