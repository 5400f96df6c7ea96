// JavaScript turns `undefined` into a word when it builds a text, which is never what the author meant.
import type { AnyNode } from 'acorn';
import { full } from 'acorn-walk';
import { isNamed } from './syntax.ts';

export interface Texts {
  /** The uses of `+` that join, since one side is written as a text. */
  readonly joins: ReadonlySet<AnyNode>;
  /** The values that go into a text: by `${ }`, or by such a `+`. */
  readonly parts: ReadonlySet<AnyNode>;
}

export function findTexts(root: AnyNode): Texts {
  const joins = new Set<AnyNode>();
  const parts = new Set<AnyNode>();
  const isText = (node: AnyNode): boolean =>
    joins.has(node) ||
    node.type === 'TemplateLiteral' ||
    (node.type === 'Literal' && typeof node.value === 'string') ||
    (node.type === 'CallExpression' && isNamed(node.callee, 'String'));
  // The walk meets a node after everything inside it.
  full(root, (node) => {
    if (node.type === 'TemplateLiteral') for (const part of node.expressions) parts.add(part);
    if (node.type === 'TaggedTemplateExpression') for (const part of node.quasi.expressions) parts.delete(part);
    if (node.type === 'BinaryExpression' && node.operator === '+' && (isText(node.left) || isText(node.right))) {
      joins.add(node);
      for (const side of [node.left, node.right]) if (!isText(side)) parts.add(side);
    }
  });
  return { joins, parts };
}
