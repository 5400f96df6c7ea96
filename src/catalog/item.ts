import { stringifyJson, type ValueObject } from '../core/json.ts';
import type { ItemKind } from '../workflow/file.ts';

/** A connection, workflow or server as it is stored; `catalog.prisma` explains the fields. */
export interface Item {
  readonly kind: ItemKind;
  readonly name: string;
  readonly sequence: number;
  readonly revision: number;
  /** Absent once it is deleted. A connection's holds its secrets. */
  readonly source: ValueObject | undefined;
  readonly live: { readonly version: number; readonly source: ValueObject } | undefined;
  readonly lastVersion: number;
  readonly edited: boolean;
  readonly appliedDigest: string | undefined;
  readonly updatedAt: Date;
  readonly updatedBy: string;
}

export type SavedItem = Item & { readonly source: ValueObject };

export const isSaved = (item: Item | undefined): item is SavedItem => item?.source !== undefined;

/** The order of keys counts, since it is the order of a tool's arguments and of its result's fields. */
export const isSameSource = (a: ValueObject | undefined, b: ValueObject | undefined): boolean =>
  a === b || (a !== undefined && b !== undefined && stringifyJson(a) === stringifyJson(b));

/** `draft: true` is a file's instruction, and no part of the workflow. */
export function withoutDraftMark(source: ValueObject): ValueObject {
  const { draft, ...rest } = source;
  return typeof draft === 'boolean' ? rest : source;
}
