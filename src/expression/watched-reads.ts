// The sandbox cannot be asked afterwards where an `undefined` came from, so the likely places are watched as it runs.
import type { AnyNode, MemberExpression } from 'acorn';
import { full } from 'acorn-walk';
import { fixedKey } from './syntax.ts';

/** The variable that a path of fixed keys starts from. Such a path can be read a second time without any effect. */
export function variableOf(node: AnyNode): AnyNode | undefined {
  if (node.type === 'Identifier') return node;
  const isFixed = node.type === 'MemberExpression' && fixedKey(node.property, node.computed) !== undefined;
  return isFixed ? variableOf(node.object) : undefined;
}

/** The paths whose value `node` may give as its own. One with `?.` is a chain, and so is not among them. */
export function pathsGivenBy(node: AnyNode | null | undefined): MemberExpression[] {
  if (node?.type === 'ConditionalExpression') return [node.consequent, node.alternate].flatMap(pathsGivenBy);
  if (node?.type === 'LogicalExpression') return pathsGivenBy(node.right);
  return node?.type === 'MemberExpression' && variableOf(node) ? [node] : [];
}

/** The values that `node` puts into data: as fields, as items, or as what a function gives. */
function valuesPutBy(node: AnyNode): (AnyNode | null | undefined)[] {
  switch (node.type) {
    case 'ObjectExpression':
      return node.properties.map((field) => (field.type === 'Property' ? field.value : undefined));
    case 'ArrayExpression':
      return node.elements;
    case 'ReturnStatement':
      return [node.argument];
    case 'CallExpression': {
      const {
        callee,
        arguments: [callback],
      } = node;
      const method = callee.type === 'MemberExpression' ? fixedKey(callee.property, callee.computed) : undefined;
      const isMapping = method === 'map' || method === 'flatMap';
      return isMapping && callback?.type === 'ArrowFunctionExpression' ? [callback.body] : [];
    }
    default:
      return [];
  }
}

/** The paths whose values may go into the result of `root`. */
export function findResultReads(root: AnyNode): MemberExpression[] {
  const reads = [pathsGivenBy(root)];
  full(root, (node) => reads.push(valuesPutBy(node).flatMap(pathsGivenBy)));
  return reads.flat();
}
