import type { AnyNode, MemberExpression } from 'acorn';
import type { Value } from '../core/json.ts';
import { explainField, explainNode, explainPaths, isExcused, isWholeStep } from './absence.ts';
import type { Basis, Result, SandboxExpression } from './expression-kinds.ts';
import { guardedBody } from './guarded-source.ts';
import type { Misses, Sketch } from './guards.ts';
import type { FreeName } from './references.ts';
import type { Output } from './sandbox/messages.ts';
import { contains, excerpt, fixedKey, isNamed, type Syntax } from './syntax.ts';
import { findTexts } from './text-parts.ts';
import { compileSelection, pack, unpack } from './transfer.ts';
import type { Scope } from './types.ts';
import { findResultReads, pathsGivenBy, variableOf } from './watched-reads.ts';

const MAY_HOLD_LONG_NUMBER = /"-?[\d.]{16}/;

const isEmptyText = (node: AnyNode): boolean => node.type === 'Literal' && node.value === '';

/** `String(x)`, `x.toString()`, `${x}` and `x + ''` are how an author asks for a long integer as text. */
function convertsToText(node: AnyNode): boolean {
  switch (node.type) {
    case 'CallExpression':
      return [node.callee, ...node.arguments].some((part) => isNamed(part, 'String'));
    case 'MemberExpression':
      return ['toString', 'join'].includes(fixedKey(node.property, node.computed) ?? '');
    case 'TemplateLiteral':
      return node.quasis.every((quasi) => quasi.value.raw === '');
    case 'BinaryExpression':
      return node.operator === '+' && (isEmptyText(node.left) || isEmptyText(node.right));
    default:
      return false;
  }
}

const makesLongNumber = (node: AnyNode): boolean =>
  (node.type === 'CallExpression' && (isNamed(node.callee, 'sum') || isNamed(node.callee, 'BigInt'))) ||
  (node.type === 'Literal' && MAY_HOLD_LONG_NUMBER.test(`"${node.value}`));

const returnsValue = (node: AnyNode): boolean => node.type === 'ReturnStatement' && Boolean(node.argument);

/** `uses` are the places where the expression or the code names a variable. */
export function compileSandboxExpression(syntax: Syntax, uses: readonly FreeName[], basis: Basis): SandboxExpression {
  const { source, node } = syntax;
  const { joins, parts } = findTexts(node);
  const textReads = basis.strict ? [] : [...parts].flatMap(pathsGivenBy);
  const watched = basis.strict ? [] : [...textReads, ...findResultReads(node)];
  const required = basis.strict ? parts : new Set<AnyNode>();
  const variables = [...new Set(basis.paths.map(([name]) => name))].join(', ');
  const codeWith = (guardsNumbers: (part: AnyNode) => boolean): string =>
    `({ ${variables} }) => {${guardedBody(syntax, { guardsNumbers, required, watched })}\n}`;
  // Guards make a tight loop several times slower, so they run only where there may be a long number.
  const guarded = codeWith((part) => !joins.has(part));
  const plain = contains(node, makesLongNumber) ? guarded : codeWith(() => false);
  const calculates = plain !== guarded;
  const keepsText = contains(node, convertsToText);
  const givesValue = node.type !== 'Program' || contains(node, returnsValue);
  const freeNodes = new Set<AnyNode | undefined>(uses.map((use) => use.node));

  const quote = (part: AnyNode): string => excerpt(source.slice(part.start, part.end));
  const explain = (scope: Scope): string =>
    explainPaths(basis.paths, scope).join('; ') ||
    `${node.type === 'Program' ? 'the result' : quote(node)} is or holds undefined`;

  function explainMiss(read: MemberExpression, holder: Sketch, scope: Scope): string {
    // Of a variable, the sandbox was given only the fields that are named.
    if (freeNodes.has(variableOf(read))) return explainNode(read, source, scope);
    return explainField(quote(read), fixedKey(read.property, read.computed), quote(read.object), holder);
  }

  function readWatched(wrapped: Value | undefined, gaps: Result['gaps'], scope: Scope): Result {
    const { value, misses } = wrapped as unknown as { value?: Value; misses: Misses };
    let inTexts: string[] | undefined;
    let inData: string[] | undefined;
    for (const [index, holder] of Object.entries(misses)) {
      const read = watched[Number(index)] as MemberExpression;
      if (Number(index) < textReads.length) (inTexts ??= []).push(explainMiss(read, holder, scope));
      else if (isExcused(read, scope) || (value !== undefined && isWholeStep(read))) inData ??= [];
      else (inData ??= []).push(explainMiss(read, holder, scope));
    }
    return { value, gaps: value === undefined ? 'none' : gaps, inTexts, inData };
  }

  function failure({ error, line }: Extract<Output, { error: string }>, scope: Scope): Error {
    const place = node.type === 'Program' && line ? ` (line ${line})` : '';
    const causes = error.startsWith('TypeError') ? explainPaths(basis.paths, scope) : [];
    return basis.fail([error + place, ...causes].join('; '));
  }

  return {
    ...basis,
    select: compileSelection(uses),
    prepare(selected, scope) {
      const { json, longIntegers } = pack(selected);
      const finish = (output: Output): Result => {
        if ('error' in output) throw failure(output, scope);
        const value = unpack(output.json, keepsText ? undefined : longIntegers);
        return watched.length === 0 ? { value, gaps: output.gaps } : readWatched(value, output.gaps, scope);
      };
      const code = calculates && MAY_HOLD_LONG_NUMBER.test(json) ? guarded : plain;
      return { task: { code, json }, finish };
    },
    explain,
    mayBeAbsent: (scope) => isExcused(node, scope),
    omissions({ value, gaps, inTexts = [], inData }, scope) {
      if (!givesValue || (value !== undefined && gaps === 'none')) return [...inTexts];
      return [...inTexts, ...(inData ?? (isExcused(node, scope) ? [] : [explain(scope)]))];
    },
  };
}
