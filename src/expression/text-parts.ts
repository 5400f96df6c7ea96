// JavaScript turns `undefined` into a word when it builds a text, which is never what the author meant.
import type { AnyNode, BinaryExpression } from 'acorn';
import { full } from 'acorn-walk';
import { fixedKey, isNamed } from './syntax.ts';

export interface Texts {
  /** The uses of `+` that join, since one side is written as a text. */
  readonly joins: ReadonlySet<AnyNode>;
  /** The values that go into a text: by `${ }`, or by such a `+`. */
  readonly parts: ReadonlySet<AnyNode>;
}

const TEXT_METHOD =
  /^(toString|toFixed|join|slice|substring|pad(Start|End)|trim(Start|End)?|replace(All)?|to(Upper|Lower)Case)$/;

const givesText = (callee: AnyNode): boolean =>
  isNamed(callee, 'String') ||
  (callee.type === 'MemberExpression' && TEXT_METHOD.test(fixedKey(callee.property, callee.computed) ?? ''));

const isPlus = (node: AnyNode): node is BinaryExpression => node.type === 'BinaryExpression' && node.operator === '+';

/** The second `+` of `a + b + c`. */
export const addsOn = (node: AnyNode): boolean => isPlus(node) && isPlus(node.left);

export function findTexts(root: AnyNode): Texts {
  const joins = new Set<AnyNode>();
  const parts = new Set<AnyNode>();
  const isText = (node: AnyNode): boolean =>
    joins.has(node) ||
    node.type === 'TemplateLiteral' ||
    (node.type === 'Literal' && typeof node.value === 'string') ||
    (node.type === 'CallExpression' && givesText(node.callee));
  // The walk meets a node after everything inside it.
  full(root, (node) => {
    if (node.type === 'TemplateLiteral') for (const part of node.expressions) parts.add(part);
    if (node.type === 'TaggedTemplateExpression') for (const part of node.quasi.expressions) parts.delete(part);
    if (isPlus(node) && (isText(node.left) || isText(node.right))) {
      joins.add(node);
      for (const side of [node.left, node.right]) if (!isText(side)) parts.add(side);
    }
  });
  return { joins, parts };
}
