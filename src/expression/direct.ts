import type { AnyNode, ArrayExpression, BinaryExpression, MemberExpression, ObjectExpression } from 'acorn';
import { emptyExtent, excessOf, type Extent, measure } from '../core/extent.ts';
import { asOperand, readOwn, writeOwn } from './data.ts';
import { OPERATORS, type Operator } from './operators.ts';
import { fixedKey } from './syntax.ts';
import { addsOn, findTexts, type Texts } from './text-parts.ts';
import type { Scope } from './types.ts';

export type Evaluate = (scope: Scope) => unknown;

/** `node` gave nothing where a value is needed. */
export class MissingValue extends TypeError {
  readonly node: AnyNode;

  constructor(node: AnyNode, message: string) {
    super(message);
    this.node = node;
  }
}

// Operands are data of any type, and JavaScript's own coercions are the meaning wanted; `number` only quiets tsc.
const UNARY: Record<string, (a: unknown) => unknown> = {
  '!': (a) => !a,
  '-': (a) => -(OPERATORS.operand('-', a) as number),
  '+': (a) => +(OPERATORS.operand('+', a) as number),
  '~': (a) => ~(OPERATORS.operand('~', a) as number),
  typeof: (a) => typeof a,
  void: () => undefined,
};

const BINARY: Record<string, Operator> = {
  ...OPERATORS.binary,
  '===': (a, b) => a === b,
  '!==': (a, b) => a !== b,
  // oxlint-disable-next-line eqeqeq
  '==': (a, b) => a == b,
  // oxlint-disable-next-line eqeqeq
  '!=': (a, b) => a != b,
};

const join: Operator = (a, b) => (a as string) + (b as string);

function operatorOf(node: BinaryExpression, { joins }: Texts): Operator | undefined {
  if (joins.has(node)) return join;
  return addsOn(node) ? OPERATORS.addOn : BINARY[node.operator];
}

/** Whether a logical operator gives its left side. */
export const KEEPS_LEFT = {
  '&&': (left: unknown): boolean => !left,
  '||': (left: unknown): boolean => Boolean(left),
  '??': (left: unknown): boolean => left !== undefined && left !== null,
};

const CONSTANTS: Record<string, unknown> = { undefined, NaN, Infinity };
/** Travels up a chain of members from the `?.` that met nothing. */
const CHAIN_ENDED = Symbol('chain ended');
const NEEDS_SANDBOX = new Error('needs the sandbox');

export const isConstantName = (name: string): boolean => Object.hasOwn(CONSTANTS, name);

/** Values are shared and texts are joined lazily, so only measuring shows what the next operator would have to write. */
function admit<T>(value: T, total: Extent): T {
  const excess = excessOf(measure(value, total));
  if (excess) throw new RangeError(excess);
  return value;
}

function compileMember(node: MemberExpression, texts: Texts): Evaluate {
  const holderOf = compile(node.object, texts);
  const fixed = fixedKey(node.property, node.computed);
  const keyOf = fixed === undefined ? compile(node.property, texts) : () => fixed;
  return (scope) => {
    const holder = holderOf(scope);
    if (holder === CHAIN_ENDED) return holder;
    if (holder !== undefined && holder !== null) return readOwn(holder, String(keyOf(scope)));
    if (node.optional) return CHAIN_ENDED;
    throw new MissingValue(node.object, `cannot read "${String(keyOf(scope))}"`);
  };
}

function compileArray({ elements }: ArrayExpression, texts: Texts): Evaluate {
  const parts = elements.map((element): ((scope: Scope, total: Extent) => unknown[] | string) => {
    if (element === null) throw NEEDS_SANDBOX;
    const valueOf = compile(element.type === 'SpreadElement' ? element.argument : element, texts);
    if (element.type !== 'SpreadElement') return (scope, total) => [admit(valueOf(scope), total)];
    return (scope, total) => {
      const items = asOperand(valueOf(scope));
      // Each character becomes a text, with its quotes, a comma and a place in the list.
      if (typeof items === 'string') total.overhead += 5 * items.length;
      if (Array.isArray(items) || typeof items === 'string') return admit(items, total);
      throw new TypeError('only a list can be spread into a list');
    };
  });
  return (scope) => {
    const total = emptyExtent();
    const list: unknown[] = [];
    for (const items of parts.map((part) => part(scope, total))) for (const item of items) list.push(item);
    return list;
  };
}

function compileObject({ properties }: ObjectExpression, texts: Texts): Evaluate {
  const writers = properties.map(
    (property): ((scope: Scope, object: Record<string, unknown>, total: Extent) => void) => {
      if (property.type === 'SpreadElement') {
        const fieldsOf = compile(property.argument, texts);
        return (scope, object, total) => {
          const fields = admit(fieldsOf(scope), total);
          // QuickJS does not spread a text's characters into an object, so neither does this.
          if (typeof fields !== 'object' || fields === null) return;
          for (const [key, value] of Object.entries(fields)) writeOwn(object, key, value);
        };
      }
      const fixed = fixedKey(property.key, property.computed);
      if (fixed === '__proto__') throw NEEDS_SANDBOX;
      const keyOf = fixed === undefined ? compile(property.key, texts) : () => fixed;
      const valueOf = compile(property.value, texts);
      return (scope, object, total) =>
        writeOwn(object, admit(String(keyOf(scope)), total), admit(valueOf(scope), total));
    },
  );
  return (scope) => {
    const object = {};
    const total = emptyExtent();
    for (const write of writers) write(scope, object, total);
    return object;
  };
}

function compileSyntax(node: AnyNode, texts: Texts): Evaluate {
  switch (node.type) {
    case 'Literal':
      if (node.regex || node.bigint) throw NEEDS_SANDBOX;
      return () => node.value;
    case 'Identifier': {
      const holder = isConstantName(node.name) ? CONSTANTS : undefined;
      return (scope) => readOwn(holder ?? scope, node.name);
    }
    case 'MemberExpression':
      return compileMember(node, texts);
    case 'ChainExpression': {
      const chain = compile(node.expression, texts);
      return (scope) => {
        const value = chain(scope);
        return value === CHAIN_ENDED ? undefined : value;
      };
    }
    case 'ArrayExpression':
      return compileArray(node, texts);
    case 'ObjectExpression':
      return compileObject(node, texts);
    case 'TemplateLiteral': {
      const values = node.expressions.map((part) => compile(part, texts));
      const [first = '', ...words] = node.quasis.map((quasi) => quasi.value.cooked ?? '');
      return (scope) => {
        const total = emptyExtent();
        const parts = values.map((valueOf) => admit(valueOf(scope), total));
        return parts.reduce((text, part, index) => `${text}${part}${words[index]}`, first);
      };
    }
    case 'UnaryExpression': {
      const [operate, operand] = [UNARY[node.operator], compile(node.argument, texts)];
      if (!operate) throw NEEDS_SANDBOX;
      return (scope) => operate(asOperand(operand(scope)));
    }
    case 'BinaryExpression': {
      const [operate, left, right] = [operatorOf(node, texts), compile(node.left, texts), compile(node.right, texts)];
      if (!operate) throw NEEDS_SANDBOX;
      if (node.operator !== '+') return (scope) => operate(asOperand(left(scope)), asOperand(right(scope)));
      return (scope) => {
        const total = emptyExtent();
        return operate(admit(asOperand(left(scope)), total), admit(asOperand(right(scope)), total));
      };
    }
    case 'LogicalExpression': {
      const [keepsLeft, left, right] = [
        KEEPS_LEFT[node.operator],
        compile(node.left, texts),
        compile(node.right, texts),
      ];
      return (scope) => {
        const value = left(scope);
        return keepsLeft(value) ? value : right(scope);
      };
    }
    case 'ConditionalExpression': {
      const [test, consequent, alternate] = [
        compile(node.test, texts),
        compile(node.consequent, texts),
        compile(node.alternate, texts),
      ];
      return (scope) => (test(scope) ? consequent(scope) : alternate(scope));
    }
    default:
      throw NEEDS_SANDBOX;
  }
}

function compile(node: AnyNode, texts: Texts): Evaluate {
  const evaluate = compileSyntax(node, texts);
  if (!texts.parts.has(node)) return evaluate;
  return (scope) => {
    const value = evaluate(scope);
    if (value === undefined) throw new MissingValue(node, 'a text needs a value');
    return value;
  };
}

/**
 * Compiles paths, literals and operators, which can neither loop nor call. Gives nothing for any other syntax.
 * With `checksTexts`, it fails where `undefined` would go into a text.
 */
export function compileDirect(node: AnyNode, { checksTexts = false } = {}): Evaluate | undefined {
  const { joins, parts } = findTexts(node);
  try {
    return compile(node, { joins, parts: checksTexts ? parts : new Set() });
  } catch (error) {
    if (error === NEEDS_SANDBOX) return undefined;
    throw error;
  }
}
