import { type ContentBlock, ProtocolError, ProtocolErrorCode, specTypeSchemas } from '@modelcontextprotocol/server';
import { isObject, type Json } from '../../core/json.ts';
import { conform } from '../protocol.ts';
import { type Cut, fitToBudget } from './budget.ts';

const SCHEMAS = {
  text: specTypeSchemas.TextContent,
  image: specTypeSchemas.ImageContent,
  audio: specTypeSchemas.AudioContent,
  resource: specTypeSchemas.EmbeddedResource,
  resource_link: specTypeSchemas.ResourceLink,
};

/** The workflow's author promised content, and its output is something else. */
export const contentError = (problem: string): ProtocolError =>
  new ProtocolError(ProtocolErrorCode.InternalError, `The workflow's output is not usable: ${problem}`);

export const textBlock = (text: string): ContentBlock => ({ type: 'text', text });

export const asList = (output: Json): Json[] => (Array.isArray(output) ? output : [output]);

/** Reads a text, or a block in the protocol's own form, for a client of the given protocol version. */
export function toContentBlock(value: Json | undefined, version: string): ContentBlock {
  if (typeof value === 'string') return textBlock(value);
  const type = isObject(value) ? value.type : undefined;
  if (typeof type !== 'string' || !Object.hasOwn(SCHEMAS, type)) {
    throw contentError(`content is a text, or an object whose type is one of ${Object.keys(SCHEMAS).join(', ')}`);
  }
  const schema = SCHEMAS[type as keyof typeof SCHEMAS];
  const block = conform<ContentBlock>(schema, value, (problem) => contentError(`${type}: ${problem}`));
  // Links came with the version after this one.
  return block.type === 'resource_link' && version === '2025-03-26' ? textBlock(`${block.name}: ${block.uri}`) : block;
}

function textOf(block: ContentBlock): string | undefined {
  if (block.type === 'resource' && 'text' in block.resource) return block.resource.text;
  return block.type === 'text' ? block.text : undefined;
}

function withText(block: ContentBlock, text: string): ContentBlock {
  if (block.type === 'resource' && 'text' in block.resource) return { ...block, resource: { ...block.resource, text } };
  return block.type === 'text' ? { ...block, text } : block;
}

/** Where `get_run` finds the text of one block: it reads the output as data, with anything but an object as `result`. */
function pathOfText(output: Json, index: number): string {
  const item = asList(output)[index];
  const itemPath = Array.isArray(output) ? `/result/${index}` : isObject(output) ? '' : '/result';
  return isObject(item) ? `${itemPath}${item.type === 'resource' ? '/resource' : ''}/text` : itemPath;
}

/** Reads an output as content, whose texts share `bytes`. Images and sounds are given whole, since half of one is none. */
export function fitContent(output: Json, version: string, bytes: number): { content: ContentBlock[]; cuts: Cut[] } {
  const blocks = asList(output).map((item) => toContentBlock(item, version));
  // As an object's fields, the texts each get a share. As a list's items, the first would crowd out the rest.
  const texts = Object.fromEntries(blocks.map((block, index) => [index, textOf(block) ?? '']));
  const { value, cuts } = fitToBudget(texts, bytes);
  if (cuts.length === 0) return { content: blocks, cuts };
  const shown = Object.values(value as Record<string, string>);
  return {
    content: shown.map((text, index) => withText(blocks[index] as ContentBlock, text)),
    cuts: cuts.map((cut) => ({ ...cut, path: cut.path ? pathOfText(output, Number(cut.path.slice(1))) : '/result' })),
  };
}
