// Rewrites n8n's JavaScript into Toolspan's, by replacing parts of the author's source and keeping the rest as it is.
import type { AnyNode, CallExpression, Identifier, MemberExpression } from 'acorn';
import type { Json, JsonObject } from '../../core/json.ts';
import { JAVASCRIPT_GLOBALS } from '../../expression/globals.ts';
import { findFreeNames } from '../../expression/references.ts';
import { contains, fixedKey, isNamed, type Syntax } from '../../expression/syntax.ts';
import { Expr, grouped } from './dynamic.ts';
import { DATE_RESULTS, DATE_STEPS, EXTENSIONS, isStandardMethod } from './extensions.ts';
import { Gap, entryOf } from './gap.ts';

/** A node's output as an expression sees it. Each field is JavaScript. */
export interface Source {
  /** The `json` of the item that belongs to the one in hand. */
  readonly json: string;
  readonly items: string;
  readonly known?: JsonObject | undefined;
}

export interface Bindings {
  /** n8n's variables that stand for fixed JavaScript here, such as `$itemIndex`. */
  readonly variables: Readonly<Record<string, string>>;
  /** The output of the node with this name, or the input when there is none. */
  source(name?: string): Source;
  parametersOf(name: string): unknown;
  /** Declares the tool's argument for a `$fromAI` call, and gives the JavaScript that reads it. */
  argument(values: readonly (Json | undefined)[]): string;
}

/** The variables that the rewritten source uses. One that the author declared gets an underscore. */
const RESERVED = /^(?:input|steps|run|current|incoming|as(?:Text|Number|Boolean|Json))$/;
const DATE_HELPER = /^(?:now|addTime|startOf|endOf|formatDate)$/;

const keyOf = (node: MemberExpression): string | undefined => fixedKey(node.property, node.computed);

function childrenOf(node: AnyNode): AnyNode[] {
  const isNode = (value: unknown): value is AnyNode => typeof (value as AnyNode | null)?.type === 'string';
  return Object.values(node)
    .flat()
    .filter(isNode)
    .sort((a, b) => a.start - b.start);
}

function constantOf(node: AnyNode | undefined): Json | undefined {
  if (node?.type === 'Literal') return node.value as Json;
  if (node?.type === 'TemplateLiteral' && node.expressions.length === 0) return fixedKey(node, true);
  if (node?.type === 'UnaryExpression' && node.operator === '-') return -Number(constantOf(node.argument));
  if (node?.type === 'ArrayExpression' && node.elements.length === 0) return [];
  if (node?.type === 'ObjectExpression' && node.properties.length === 0) return {};
  if (node === undefined || isNamed(node, 'undefined')) return undefined;
  throw new Gap('a node or an argument is named by a computed value');
}

/** `.all(1)` and its like ask for a node's second output or an earlier run, and only one list is kept for a node. */
function refuseOtherOutput(indexes: readonly AnyNode[]): void {
  if (indexes.some((index) => constantOf(index))) throw new Gap("it picks one of a node's outputs or runs by number");
}

/** Code in n8n may assign to a name that it never declared. */
const isAssigned = (root: AnyNode, name: string): boolean =>
  contains(
    root,
    (node) =>
      /^(?:AssignmentExpression|For(?:In|Of)Statement)$/.test(node.type) && 'left' in node && isNamed(node.left, name),
  );

export function rewrite({ source, node: root }: Syntax, bindings: Bindings): Expr {
  const isCode = root.type === 'Program';
  const free = new Set<AnyNode>(findFreeNames(root).map(({ node }) => node));
  const undeclared = new Set<string>();
  const is = (node: AnyNode, name: string): boolean => free.has(node) && isNamed(node, name);

  /** The node that `$('Name')` or `$node['Name']` names. */
  function nodeNameOf(node: AnyNode): string | undefined {
    if (node.type === 'CallExpression' && is(node.callee, '$')) return String(constantOf(node.arguments[0]));
    return node.type === 'MemberExpression' && is(node.object, '$node') ? keyOf(node) : undefined;
  }

  function sourceOf(node: AnyNode): Source | undefined {
    const name = nodeNameOf(node);
    return name !== undefined || is(node, '$input') ? bindings.source(name) : undefined;
  }

  /** For `.item`, `.first()` and `.last()`: that item's `json`. */
  function itemOf(node: AnyNode): Pick<Source, 'json' | 'known'> | undefined {
    if (node.type === 'MemberExpression' && is(node.object, '$node')) return sourceOf(node);
    if (node.type === 'MemberExpression') return keyOf(node) === 'item' ? sourceOf(node.object) : undefined;
    if (node.type !== 'CallExpression' || node.callee.type !== 'MemberExpression') return undefined;
    const position = entryOf({ first: '[0]', last: '.at(-1)' }, keyOf(node.callee));
    const from = position && sourceOf(node.callee.object);
    if (!from) return undefined;
    refuseOtherOutput(node.arguments);
    return from.known ? from : { json: `${from.items}${position}${isCode ? '' : '?'}.json` };
  }

  function jsonOf(node: AnyNode): Pick<Source, 'json' | 'known'> | undefined {
    if (is(node, '$json')) return bindings.source();
    return node.type === 'MemberExpression' && keyOf(node) === 'json' ? itemOf(node.object) : undefined;
  }

  function dateOf(node: AnyNode): string | undefined {
    if (is(node, '$now')) return 'now()';
    if (is(node, '$today')) return "startOf(now(), 'day')";
    if (node.type !== 'CallExpression' || node.callee.type !== 'MemberExpression') return undefined;
    const [method, { object }] = [keyOf(node.callee), node.callee];
    if (is(object, 'DateTime') && method === 'now') return 'now()';
    if (is(object, 'DateTime') && method === 'fromISO' && node.arguments.length === 1)
      return operand(node.arguments[0] as AnyNode);
    if (method === 'toDateTime' && node.arguments.length === 0) return operand(object);
    const step = entryOf(DATE_STEPS, method);
    const date = step && dateOf(object);
    return date && step(date, ...node.arguments.map(print));
  }

  /** Whether the rewritten source uses this name for something of its own. */
  const isTaken = (name: string): boolean =>
    RESERVED.test(name) ||
    (name === 'index' && source.includes('$itemIndex')) ||
    (DATE_HELPER.test(name) && /\$now|\$today|DateTime/.test(source));

  function printVariable(node: Identifier): string {
    const { name } = node;
    if (!free.has(node)) return isTaken(name) ? `${name}_` : name;
    const js = entryOf(bindings.variables, name) ?? (JAVASCRIPT_GLOBALS.includes(name) ? name : undefined);
    if (js) return js;
    if (!isCode || !isAssigned(root, name)) throw new Gap(`${name} is not available`);
    const declared = isTaken(name) ? `${name}_` : name;
    undeclared.add(declared);
    return declared;
  }

  function printMember(node: MemberExpression): string {
    const [key, name] = [keyOf(node), nodeNameOf(node.object)];
    if (name !== undefined && (key === 'parameter' || key === 'params'))
      return `(${JSON.stringify(bindings.parametersOf(name))})`;
    if (name !== undefined && key === 'isExecuted') return `(${bindings.source(name).items}.length > 0)`;
    if (is(node.object, '$env') || is(node.object, '$vars'))
      throw new Gap(`expressions cannot read the variable ${key}`);
    if (dateOf(node.object)) throw new Gap(`the date's ${key} is not supported`);
    const known = isCode ? undefined : entryOf(jsonOf(node.object)?.known ?? {}, key);
    if (known !== undefined) return typeof known === 'string' ? JSON.stringify(known) : `(${JSON.stringify(known)})`;
    // In n8n's expressions, a path that leads nowhere gives undefined and no error.
    const isOptional = node.optional || (!isCode && !JAVASCRIPT_GLOBALS.some((global) => is(node.object, global)));
    const property = node.computed ? `[${print(node.property)}]` : key;
    return `${operand(node.object)}${isOptional ? '?.' : node.computed ? '' : '.'}${property}`;
  }

  function printCall(node: CallExpression): string | undefined {
    const { callee } = node;
    const values = (): string[] => node.arguments.map(operand);
    if (['$fromAI', '$fromAi', '$fromai'].some((name) => is(callee, name)))
      return bindings.argument(node.arguments.map(constantOf));
    if (is(callee, '$items')) {
      refuseOtherOutput(node.arguments.slice(1));
      return bindings.source(constantOf(node.arguments[0])?.toString()).items;
    }
    if (is(callee, '$if')) return (([test, yes, no = 'false']) => `(${test} ? ${yes} : ${no})`)(values());
    if (is(callee, '$ifEmpty'))
      return (([value = '', other]) => `(${EXTENSIONS.isEmpty?.(value)} ? ${other} : ${value})`)(values());
    if (callee.type !== 'MemberExpression') return undefined;
    const [method, { object }] = [keyOf(callee), callee];
    if (is(object, 'console')) return 'undefined';
    const all = method === 'all' && sourceOf(object);
    if (all) refuseOtherOutput(node.arguments);
    // A bracket at the start of a line would continue a statement that has no semicolon.
    if (all) return isCode && /^[[(]/.test(all.items) ? `Array.from(${all.items})` : all.items;
    const [date, finish] = [dateOf(object), entryOf(DATE_RESULTS, method)];
    if (date && finish) return finish(date, ...values());
    if (isCode || method === undefined || JAVASCRIPT_GLOBALS.some((global) => is(object, global))) return undefined;
    const extension = node.arguments.length === 0 || method === 'round' ? entryOf(EXTENSIONS, method) : undefined;
    if (!extension && !isStandardMethod(method)) throw new Gap(`the method ${method}() is not supported`);
    return extension?.(operand(object), ...values());
  }

  function replacementOf(node: AnyNode): string | undefined {
    const item = itemOf(node);
    const replaced = jsonOf(node)?.json ?? (item && `({ json: ${item.json} })`) ?? dateOf(node);
    if (replaced) return replaced;
    if (node.type === 'Identifier') return printVariable(node);
    if (node.type === 'MemberExpression') return printMember(node);
    if (node.type === 'CallExpression') return printCall(node);
    if (node.type === 'ThisExpression' && !source.includes('class ')) throw new Gap('this is not available');
    if (node.type !== 'Property' || !node.shorthand) return undefined;
    const [key, value] = [fixedKey(node.key, false), print(node.value)];
    return value === source.slice(node.start, node.end) ? value : `${key}: ${value}`;
  }

  function print(node: AnyNode): string {
    const replacement = replacementOf(node);
    if (replacement !== undefined) return replacement;
    const fixedName = 'key' in node && 'computed' in node && !node.computed ? node.key : undefined;
    let [text, position] = ['', node.start];
    for (const child of childrenOf(node).filter((part) => part !== fixedName)) {
      text += source.slice(position, child.start) + print(child);
      position = child.end;
    }
    return text + source.slice(position, node.end);
  }

  function operand(node: AnyNode): string {
    const isTight = /^(?:Identifier|TemplateLiteral|(?:Member|Call|Array|This)Expression|Super)$/.test(node.type);
    return isTight ? print(node) : grouped(print(node));
  }

  function encodingOf(node: AnyNode): Expr['encodes'] {
    if (node.type !== 'CallExpression') return undefined;
    const {
      callee,
      arguments: [value],
    } = node;
    if (value && is(callee, 'encodeURIComponent')) return { as: 'url', js: print(value) };
    if (callee.type !== 'MemberExpression') return undefined;
    if (value && is(callee.object, 'JSON') && keyOf(callee) === 'stringify') return { as: 'json', js: print(value) };
    const as = entryOf({ toJsonString: 'json', urlEncode: 'url' } as const, keyOf(callee));
    return as && { as, js: print(callee.object) };
  }

  const js = root.type === 'SequenceExpression' ? `(${print(root)})` : print(root);
  return new Expr(undeclared.size > 0 ? `let ${[...undeclared].join(', ')};\n${js}` : js, encodingOf(root));
}
