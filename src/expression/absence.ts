// Why an expression gave `undefined`, and whether its author meant that.
import type { AnyNode } from 'acorn';
import { isObject } from '../core/json.ts';
import { didYouMean } from '../core/spelling.ts';
import { asOperand, readOwn } from './data.ts';
import { KEEPS_LEFT, compileDirect, type Evaluate } from './direct.ts';
import { createGuards, type Sketch } from './guards.ts';
import { OPERATORS } from './operators.ts';
import { findFreeNames, type Names } from './references.ts';
import { contains, excerpt, fixedKey, isNamed } from './syntax.ts';
import type { Scope } from './types.ts';

const MAX_KEYS_NAMED = 20;

const { sketch } = createGuards(OPERATORS);

/** Some fields are missing from most replies, so the parts that explain them are compiled once. */
function oncePerNode<T>(compile: (node: AnyNode) => T): (node: AnyNode) => T {
  const compiled = new WeakMap<AnyNode, T>();
  return (node) => {
    if (!compiled.has(node)) compiled.set(node, compile(node));
    return compiled.get(node) as T;
  };
}

// Inside a chain, a part gives its value only when it is read as a whole chain.
const evaluatorOf = oncePerNode((node) =>
  compileDirect({ ...node, type: 'ChainExpression', expression: node } as AnyNode),
);
const evaluate = (node: AnyNode, scope: Scope): unknown => (evaluatorOf(node) as Evaluate)(scope);

function describeHolder(name: string, holder: Sketch): string {
  if (name === 'steps') return 'that step was skipped, or gave nothing';
  if (typeof holder === 'number') return `${name} is a list of ${holder}`;
  if (typeof holder === 'string') return `${name} is ${holder === 'null' ? 'null' : `a ${holder}`}`;
  if (holder.length === 0) return `${name} is empty`;
  return `${name} has ${holder.slice(0, MAX_KEYS_NAMED).join(', ')}${holder.length > MAX_KEYS_NAMED ? ', …' : ''}`;
}

/** Says what the holder of a missing field has in its place. `path` and `holderName` are as the author wrote them. */
export function explainField(path: string, key: string | undefined, holderName: string, holder: Sketch): string {
  const hint = key && typeof holder === 'object' && holderName !== 'steps' ? didYouMean(key, holder) : '';
  return `${path} is undefined (${describeHolder(holderName, holder)})${hint}`;
}

/** Whether an explanation ends by asking if a field of a like name was meant. */
export const suggestsSpelling = (reason: string): boolean => reason.endsWith('?');

const sketchOf = (holder: unknown): Sketch => (holder === null ? 'null' : sketch(asOperand(holder)));

/** Says what stands where `node`, a directly evaluated part of `source`, found nothing. */
export function explainNode(node: AnyNode, source: string, scope: Scope): string {
  if (node.type === 'ChainExpression') return explainNode(node.expression, source, scope);
  const quote = (part: AnyNode): string => excerpt(source.slice(part.start, part.end));
  if (evaluate(node, scope) === null) return `${quote(node)} is null`;
  if (node.type !== 'MemberExpression') return `${quote(node)} is undefined`;
  const holder = evaluate(node.object, scope);
  if (holder === undefined) return explainNode(node.object, source, scope);
  return explainField(quote(node), fixedKey(node.property, node.computed), quote(node.object), sketchOf(holder));
}

/** Where a path first meets nothing: how many of its names exist, and what the last of those holds. */
function findBreak(names: Names, scope: Scope): { depth: number; holder: unknown } | undefined {
  let holder: unknown = scope;
  for (const [depth, name] of names.entries()) {
    const value = readOwn(holder, name);
    if (value === undefined) return { depth, holder };
    holder = value;
  }
  return undefined;
}

/** The sandbox does not say which part was undefined, so this names each path that leads nowhere. */
export function explainPaths(paths: readonly Names[], scope: Scope): string[] {
  const reasons = paths.flatMap((names) => {
    const found = findBreak(names, scope);
    if (!found || found.depth === 0) return [];
    const [holderName, key] = [names.slice(0, found.depth).join('.'), names[found.depth]];
    return explainField(`${holderName}.${key}`, key, holderName, sketchOf(found.holder));
  });
  return [...new Set(reasons)];
}

function isArgumentNotGiven(names: Names, scope: Scope): boolean {
  const found = names[0] === 'input' ? findBreak(names, scope) : undefined;
  return found !== undefined && isObject(found.holder);
}

const excuseOf = oncePerNode((node): ((scope: Scope) => boolean) => {
  if (contains(node, (part) => part.type === 'ChainExpression' || isNamed(part, 'undefined'))) return () => true;
  const paths = findFreeNames(node).flatMap((name) => name.paths);
  return (scope) => paths.some((names) => isArgumentNotGiven(names, scope));
});

/** Whether `undefined` from this syntax is meant: by `?.`, by `undefined`, or for an argument that was not given. */
export const isExcused = (node: AnyNode, scope: Scope): boolean => excuseOf(node)(scope);

/** Publishing has checked a step's name, so `undefined` from it is a skipped step and no slip of the pen. */
export const isWholeStep = (node: AnyNode): boolean =>
  node.type === 'MemberExpression' && isNamed(node.object, 'steps');

/** The parts of a directly evaluated expression that put `undefined` into its result, by the branches taken. */
export function findOrigins(node: AnyNode, scope: Scope): AnyNode[] {
  switch (node.type) {
    case 'ConditionalExpression':
      return findOrigins(evaluate(node.test, scope) ? node.consequent : node.alternate, scope);
    case 'LogicalExpression':
      return findOrigins(KEEPS_LEFT[node.operator](evaluate(node.left, scope)) ? node.left : node.right, scope);
    case 'ObjectExpression':
      return node.properties.flatMap((field) => (field.type === 'Property' ? findOrigins(field.value, scope) : []));
    case 'ArrayExpression':
      return node.elements.flatMap((item) => (item && item.type !== 'SpreadElement' ? findOrigins(item, scope) : []));
    default:
      return evaluate(node, scope) === undefined ? [node] : [];
  }
}
