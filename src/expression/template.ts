import { messageOf } from '../core/errors.ts';
import { isObject, stringifyJson, toJson, type Value, type ValueObject } from '../core/json.ts';
import { errorAt, type Path, type Problem } from '../core/problem.ts';
import { suggestsSpelling } from './absence.ts';
import { writeOwn } from './data.ts';
import { compileEvaluation } from './evaluation.ts';
import type { Expression, Result } from './expression-kinds.ts';
import { compileExpression } from './expression.ts';
import { parseCode, parseText, type Syntax } from './syntax.ts';
import type { Reference, RenderOptions, Scope, Template, TemplateOptions } from './types.ts';

/** One render. Every expression has given its result before the value is put together. */
interface Frame {
  readonly scope: Scope;
  readonly options: RenderOptions | undefined;
  readonly results: readonly Result[];
}

type Build = (frame: Frame) => Value | undefined;

interface Slot {
  readonly expression: Expression;
  /** Of its result, in a frame. */
  readonly index: number;
}

interface Compilation extends TemplateOptions {
  readonly references: Reference[];
  readonly problems: Problem[];
  readonly expressions: Expression[];
}

interface Compiled {
  readonly template: Template;
  readonly problems: Problem[];
}

const MAX_DEPTH = 100;

function addSlot(syntax: Syntax, at: Path, { references, expressions, strict }: Compilation): Slot {
  const expression = compileExpression(syntax, { strict });
  const distinct = new Map(expression.paths.map((names) => [JSON.stringify(names), names]));
  for (const names of distinct.values()) references.push({ names, at });
  return { expression, index: expressions.push(expression) - 1 };
}

const advise = (reason: string, advice: string): string => `${reason}${suggestsSpelling(reason) ? '' : '.'} ${advice}`;

function reportOmissions(expression: Expression, result: Result, at: Path, { scope, options }: Frame): void {
  if (expression.strict || !options?.onOmission) return;
  const isAll = at.length === 0 && result.value === undefined;
  for (const reason of expression.omissions(result, scope, isAll)) options.onOmission({ at, reason });
}

function compileWhole({ expression, index }: Slot, at: Path, { strict }: Compilation): Build {
  return (frame) => {
    const result = frame.results[index] as Result;
    const { value, gaps } = result;
    if (value === undefined || gaps !== 'none' || result.inTexts) reportOmissions(expression, result, at, frame);
    if (strict && gaps === 'items') {
      throw expression.fail(advise(expression.explain(frame.scope), 'A list in a request cannot hold undefined'));
    }
    if (strict && (value === undefined || gaps === 'fields') && !expression.mayBeAbsent(frame.scope)) {
      throw expression.fail(
        advise(expression.explain(frame.scope), 'If the field may be left out, write ?. in its path'),
      );
    }
    const replace = frame.options?.replace;
    return replace && value !== undefined ? replace({ value, at, before: '', raw: expression.raw }) : value;
  };
}

function asText(value: Value): string {
  if (value === null) return '';
  return typeof value === 'object' ? stringifyJson(toJson(value)) : String(value);
}

function compileText(parts: readonly (string | Syntax)[], at: Path, compilation: Compilation): Build {
  let words = '';
  const writers = parts.map((part): ((frame: Frame) => string) => {
    if (typeof part === 'string') {
      words += part;
      return () => part;
    }
    const before = words;
    const { expression, index } = addSlot(part, at, compilation);
    return (frame) => {
      const result = frame.results[index] as Result;
      const { value } = result;
      if (value === undefined || (value === null && compilation.strict)) {
        const reason = value === null ? 'the value is null' : expression.explain(frame.scope);
        throw expression.fail(advise(reason, 'A text needs a value here; give a fallback with ??'));
      }
      if (result.gaps !== 'none' || result.inTexts) reportOmissions(expression, result, at, frame);
      return frame.options?.insert?.({ value, at, before, raw: expression.raw }) ?? asText(value);
    };
  });
  return (frame) => writers.reduce((text, write) => text + write(frame), '');
}

function onlyExpression(parts: readonly (string | Syntax)[]): Syntax | undefined {
  const [only, ...others] = parts.filter((part) => typeof part !== 'string' || part.trim() !== '');
  return typeof only === 'object' && others.length === 0 ? only : undefined;
}

function compileString(text: string, at: Path, compilation: Compilation): Build {
  const parts = parseText(text);
  const only = onlyExpression(parts);
  if (!only) return compileText(parts, at, compilation);
  if (compilation.text) return compileText([only], at, compilation);
  return compileWhole(addSlot(only, at, compilation), at, compilation);
}

function compileObject(source: Record<string, unknown>, at: Path, compilation: Compilation): Build {
  const fields = Object.entries(source).map(([key, field]) => ({
    key,
    build: compileValue(field, [...at, key], compilation),
  }));
  return (frame) => {
    const object: ValueObject = {};
    for (const { key, build } of fields) {
      const value = build(frame);
      if (value !== undefined) writeOwn(object, key, value);
    }
    return object;
  };
}

/** A part that cannot be compiled becomes a problem, so that one pass finds them all. */
function attempt(at: Path, { problems }: Compilation, compile: () => Build): Build {
  try {
    return compile();
  } catch (error) {
    problems.push(errorAt(at, error instanceof RangeError ? 'The expression is nested too deeply' : messageOf(error)));
    return () => undefined;
  }
}

function compileValue(source: unknown, at: Path, compilation: Compilation): Build {
  return attempt(at, compilation, () => {
    if (at.length > MAX_DEPTH) throw new Error(`A value may be nested at most ${MAX_DEPTH} levels deep`);
    if (typeof source === 'number' && !Number.isFinite(source)) throw new Error(`${source} is not a JSON number`);
    if (typeof source === 'string' && source.includes('{{')) return compileString(source, at, compilation);
    if (isObject(source)) return compileObject(source, at, compilation);
    if (!Array.isArray(source)) return () => source as Value | undefined;
    const items = source.map((item, index) => compileValue(item, [...at, index], compilation));
    return (frame) => items.map((build) => build(frame)).filter((item) => item !== undefined);
  });
}

function assemble(options: TemplateOptions, compile: (compilation: Compilation) => Build): Compiled {
  const compilation: Compilation = { ...options, references: [], problems: [], expressions: [] };
  const build = compile(compilation);
  const { references, problems, expressions } = compilation;
  const evaluate = compileEvaluation(expressions);
  const render: Template['render'] = (scope, renderOptions) => {
    const results = evaluate(scope, renderOptions?.signal);
    return results instanceof Promise
      ? results.then((given) => build({ scope, options: renderOptions, results: given }))
      : build({ scope, options: renderOptions, results });
  };
  return { template: { references, render }, problems };
}

/** Compiles any JSON value whose strings may hold `{{ }}`. Object keys are never templates. */
export function compileTemplate(source: unknown, options: TemplateOptions = {}): Compiled {
  return assemble(options, (compilation) => compileValue(source, [], compilation));
}

/** Whether `source` is one readable expression, white space aside, and so gives a value of any type. */
export function isOneExpression(source: string): boolean {
  try {
    return onlyExpression(parseText(source)) !== undefined;
  } catch {
    return false;
  }
}

/** Compiles the body of a function, which gives its value with `return`. */
export function compileCode(source: string): Compiled {
  return assemble({}, (compilation) =>
    attempt([], compilation, () => compileWhole(addSlot(parseCode(source), [], compilation), [], compilation)),
  );
}
