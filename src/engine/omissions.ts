import type { Omission } from '../expression/types.ts';

const MAX_KEPT = 20;

/** A value of `set`, `code` or `output` that came out `undefined` without `?.`. */
export interface OmittedField {
  /** Such as `output.customer.name`. */
  readonly field: string;
  readonly message: string;
}

/** Keeps each omission once, since a loop repeats them. `root` names the template in which it stands. */
export function noteOmission(keeper: { omitted?: OmittedField[] }, root: string, { at, reason }: Omission): void {
  const omitted = (keeper.omitted ??= []);
  const field = [root, ...at].join('.');
  const isKnown = omitted.some((known) => known.field === field && known.message === reason);
  if (!isKnown && omitted.length < MAX_KEPT) omitted.push({ field, message: reason });
}
