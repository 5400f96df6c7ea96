export const MAX_JSON_BYTES = 32 * 2 ** 20;
/** The YAML parser needs about a second and 100 MB for each megabyte. */
export const MAX_YAML_BYTES = 12 * 2 ** 20;
export const MAX_NESTING = 128;

export const TOO_DEEP = `The document is nested more than ${MAX_NESTING} levels deep`;

/** A fault at one character of a document's text. */
export class TextFault extends Error {
  readonly offset: number | undefined;

  constructor(message: string, offset: number | undefined) {
    super(message);
    this.offset = offset;
  }
}

export const duplicateKey = (key: string, offset: number | undefined): TextFault =>
  new TextFault(`The key ${JSON.stringify(key)} appears twice in one map`, offset);
