import { insertCompletionText, type Completion, type CompletionSource } from '@codemirror/autocomplete';
import { isObject } from '../../../../src/core/json.ts';
import { accessorOf, isIdentifier, valueAt, type Fields } from '../../data/path.ts';
import { previewOf } from '../../data/preview.ts';
import type { Span } from '../document/references.ts';

export interface Vocabulary {
  readonly scope: Fields;
  readonly helpers: readonly { name: string; parameters: string; description: string }[];
}

/** The bridge fills these in, so only their shape is known here. */
const GIVEN = {
  caller: { id: undefined, name: undefined, email: undefined, role: undefined, groups: [] },
  run: { id: undefined, workflow: undefined, startedAt: undefined },
};
const LIST_METHODS = ['length', 'map', 'filter', 'find', 'slice', 'some', 'every', 'includes', 'join', 'reduce', 'at'];
const TEXT_METHODS = ['length', 'trim', 'toLowerCase', 'toUpperCase', 'includes', 'startsWith', 'slice', 'split'];
const MAX_DETAIL_LENGTH = 40;
const LOOK_BEHIND = 400;

/** A variable with fixed keys and a dot, and then the word being typed. */
const TYPED = /(?<![\w$.\])])((?:[A-Za-z_$][\w$]*)(?:\??\.[\w$]+|\[\d+\]|\["[^"]*"\])*\??\.)?([\w$]*)$/;
const KEY = /"([^"]*)"|([\w$]+)/g;

function membersOf(value: unknown): Completion[] {
  if (isObject(value)) {
    return Object.entries(value).map(([label, part]) => ({
      label,
      detail: previewOf(part).slice(0, MAX_DETAIL_LENGTH),
      boost: 1,
    }));
  }
  if (Array.isArray(value)) return LIST_METHODS.map((label) => ({ label }));
  return typeof value === 'string' ? TEXT_METHODS.map((label) => ({ label })) : [];
}

export function completeFrom(vocabulary: () => Vocabulary, spansOf: (text: string) => Span[]): CompletionSource {
  return ({ state, pos, explicit }) => {
    const span = spansOf(state.doc.toString()).find(({ start, end }) => start <= pos && pos <= end);
    const before = span && state.sliceDoc(Math.max(span.start, pos - LOOK_BEHIND), pos);
    const typed = before === undefined ? null : TYPED.exec(before);
    if (!span || !typed) return null;
    const [, owner, word = ''] = typed;
    if (!owner && !word && !explicit && before?.trim()) return null;

    const { scope, helpers } = vocabulary();
    const path = [...(owner ?? '').matchAll(KEY)].map(([, quoted, plain]) => quoted ?? plain ?? '');
    const functions = helpers.map(({ name, parameters, description }) => ({
      label: name,
      detail: `(${parameters})`,
      info: description,
    }));
    const options = [...membersOf(valueAt({ ...GIVEN, ...scope }, path)), ...(owner ? [] : functions)];
    const apply: Completion['apply'] = (view, { label }, from, to) => {
      const needsBrackets = !isIdentifier(label);
      const start = needsBrackets && !owner?.endsWith('?.') ? from - 1 : from;
      view.dispatch(insertCompletionText(view.state, needsBrackets ? accessorOf(label) : label, start, to));
      if (!span.isClosed) view.dispatch({ changes: { from: view.state.doc.length, insert: ' }}' } });
    };
    return { from: pos - word.length, options: options.map((option) => ({ ...option, apply })) };
  };
}
