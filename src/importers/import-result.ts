import type { ValueObject } from '../core/json.ts';

/** Something that an import left out or changed, and why. */
export interface ImportNote {
  /** What it is about, as the source names it: `POST /pets`, a node's name, an option. */
  readonly subject: string;
  readonly message: string;
}

export interface ImportedFile {
  readonly toolspan: 1;
  readonly connections: Record<string, ValueObject>;
  readonly workflows: Record<string, ValueObject>;
}

export interface ImportResult {
  readonly file: ImportedFile;
  readonly notes: ImportNote[];
  /** The values that the source gave for the file's variables, by name. They are never printed. */
  readonly secrets?: Record<string, string>;
}
