// The sandbox runs the author's source with calls to `guards.ts` written into it, on the author's own lines.
import type { AnyNode, AssignmentExpression, MemberExpression } from 'acorn';
import { full } from 'acorn-walk';
import { GUARDS } from './guards.ts';
import { OPERATORS } from './operators.ts';
import { contains, fixedKey, isNamed, type Syntax } from './syntax.ts';
import { addsOn } from './text-parts.ts';

const MISSES = '$$misses';

interface Marks {
  /** Whether a calculation is guarded against long numbers. */
  guardsNumbers(node: AnyNode): boolean;
  /** What fails if it is `undefined`. */
  readonly required: ReadonlySet<AnyNode>;
  /** The reads that are noted if they give `undefined`. With any, the body gives `{ value, misses }`. */
  readonly watched: readonly MemberExpression[];
}

/** Gives a node's source, with the guards of all that is inside it. */
type Print = (node: AnyNode) => string;

const quote = JSON.stringify;
const isGuarded = (operator: string): boolean => Object.hasOwn(OPERATORS.binary, operator);
const countLines = (text: string): number => text.split('\n').length;
const hasEffect = ({ type }: AnyNode): boolean => /^(Call|New|Assignment|Update|Yield|TaggedTemplate)/.test(type);

const keyOf = ({ property, computed }: MemberExpression, print: Print): string =>
  computed ? print(property) : quote(fixedKey(property, computed));

function guardAssignment({ left, right, operator }: AssignmentExpression, print: Print): string | undefined {
  const sign = operator.slice(0, -1);
  if (!isGuarded(sign)) return undefined;
  if (left.type !== 'MemberExpression' || !contains(left, hasEffect))
    return `${print(left)} = ${GUARDS}[${quote(sign)}](${print(left)}, (${print(right)}))`;
  if (left.property.type === 'PrivateIdentifier' || left.object.type === 'Super') return undefined;
  return `${GUARDS}.assign(${quote(sign)}, (${print(left.object)}), (${keyOf(left, print)}))((${print(right)}))`;
}

/** A replacement starts with a name, since a line that starts with a parenthesis would continue the one before it. */
function guardNumbers(node: AnyNode, print: Print): string | undefined {
  switch (node.type) {
    case 'BinaryExpression':
      if (!isGuarded(node.operator)) return undefined;
      return `${GUARDS}[${quote(addsOn(node) ? 'addOn' : node.operator)}]((${print(node.left)}), (${print(node.right)}))`;
    case 'AssignmentExpression':
      return guardAssignment(node, print);
    case 'UnaryExpression':
      if (!'+-~'.includes(node.operator)) return undefined;
      return `${node.operator}${GUARDS}.operand(${quote(node.operator)}, (${print(node.argument)}))`;
    case 'UpdateExpression':
      if (contains(node.argument, hasEffect)) return undefined;
      return `${GUARDS}.update(${quote(node.operator)}, ${print(node.argument)}, ${print(node)})`;
    case 'CallExpression': {
      const { callee } = node;
      if (callee.type !== 'MemberExpression' || !isNamed(callee.object, 'Math') || node.optional) return undefined;
      const values = node.arguments.map((value) =>
        value.type === 'SpreadElement' ? print(value) : `(${print(value)})`,
      );
      return `${GUARDS}.math(Math, ${keyOf(callee, print)}, [${values.join()}])`;
    }
    default:
      return undefined;
  }
}

export function guardedBody({ source, node: root }: Syntax, { guardsNumbers, required, watched }: Marks): string {
  const indexes = new Map<AnyNode, number>(watched.map((node, index) => [node, index]));
  const replaced = new Map<number, { end: number; text: string }>();

  function print({ start, end }: AnyNode): string {
    let text = '';
    for (let position = start; position < end;) {
      const replacement = replaced.get(position);
      text += replacement?.text ?? source[position];
      position = replacement?.end ?? position + 1;
    }
    return text;
  }

  function replace(node: AnyNode, text: string | undefined): void {
    if (text === undefined) return;
    const lostLines = countLines(source.slice(node.start, node.end)) - countLines(text);
    // Before the last parenthesis, where a line break cannot end a statement.
    replaced.set(node.start, { end: node.end, text: ` ${text.slice(0, -1)}${'\n'.repeat(Math.max(0, lostLines))})` });
  }

  // The walk meets a node after everything inside it.
  full(root, (node) => {
    if (guardsNumbers(node)) replace(node, guardNumbers(node, print));
    if (required.has(node)) replace(node, `${GUARDS}.inText((${print(node)}))`);
    if (node.type === 'MemberExpression' && indexes.has(node)) {
      const miss = `${GUARDS}.miss(${MISSES}, ${indexes.get(node)}, ${print(node.object)}, ${keyOf(node, print)})`;
      replace(node, `(${print(node)} ?? ${miss})`);
    }
  });

  const body = root.type === 'Program' ? print(root) : `return (${print(root)})`;
  if (watched.length === 0) return body;
  return `const ${MISSES} = {}; return { value: (() => {${body}\n})(), misses: ${MISSES} }`;
}
