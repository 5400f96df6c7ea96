import type { AnyNode } from 'acorn';
import { StepError } from '../core/errors.ts';
import { compileDirectExpression } from './direct-expression.ts';
import { isConstantName } from './direct.ts';
import type { Basis, Expression } from './expression-kinds.ts';
import { JAVASCRIPT_GLOBALS } from './globals.ts';
import { HELPERS } from './helper-list.ts';
import { findFreeNames } from './references.ts';
import { compileSandboxExpression } from './sandbox-expression.ts';
import { excerpt, isNamed, type Syntax } from './syntax.ts';
import type { TemplateOptions } from './types.ts';

const BUILT_IN = new Set([...JAVASCRIPT_GLOBALS, ...HELPERS.map(({ name }) => name)]);

function unwrapRaw(node: AnyNode): AnyNode {
  if (node.type !== 'CallExpression' || !isNamed(node.callee, 'raw')) return node;
  const [value, ...others] = node.arguments;
  return value && value.type !== 'SpreadElement' && others.length === 0 ? value : node;
}

/** Compiles an expression, or a body of code, for direct evaluation where that is enough and else for the sandbox. */
export function compileExpression({ source, node: whole }: Syntax, { strict = false }: TemplateOptions): Expression {
  const label = whole.type === 'Program' ? 'The code failed' : `{{ ${excerpt(source)} }}`;
  const node = unwrapRaw(whole);
  const free = findFreeNames(node);
  if (free.some((name) => name.node.name === 'raw')) {
    throw new SyntaxError('raw() takes one value and must be the whole expression, as in {{ raw(value) }}');
  }
  const uses = free.filter((name) => !BUILT_IN.has(name.node.name));
  const basis: Basis = {
    paths: uses.flatMap(({ paths }) => paths),
    raw: node !== whole,
    strict,
    fail: (reason) => new StepError(`${label}: ${reason}`),
  };
  const usesBuiltIn = free.some(({ node: { name } }) => BUILT_IN.has(name) && !isConstantName(name));
  const direct = usesBuiltIn ? undefined : compileDirectExpression({ source, node }, basis);
  return direct ?? compileSandboxExpression({ source, node }, uses, basis);
}
