import { messageOf, ToolspanError } from '../core/errors.ts';
import { stringifyJson, type ValueObject } from '../core/json.ts';
import { hasErrors } from '../core/problem.ts';
import type { CurlOptions } from '../importers/curl/import-curl.ts';
import type { ImportResult } from '../importers/import-result.ts';
import { readDocument, writeDocument } from '../workflow/document.ts';
import { MAX_YAML_BYTES } from '../workflow/document/reading.ts';
import { type Input, readInput } from './input.ts';
import { count, reportProblems } from './report.ts';

const DOWNLOAD_TIMEOUT_MS = 60_000;

interface ImportOptions extends CurlOptions {
  readonly filter?: string[];
  readonly publish?: true;
  readonly json?: true;
}

export async function fromOpenApi(source: string, options: ImportOptions): Promise<void> {
  const { importOpenApi } = await import('../importers/openapi/import-openapi.ts');
  const { name, filter } = options;
  const sourceUrl = isAddress(source) ? source : undefined;
  print(await importDocument(source, (value) => importOpenApi(value, { name, filter, sourceUrl })), options);
}

export async function fromCurl(source: string, options: ImportOptions): Promise<void> {
  const { importCurl } = await import('../importers/curl/import-curl.ts');
  const { bytes } = await readSource(source);
  print(importCurl(bytes, options), options);
}

export async function fromN8n(source: string, options: ImportOptions): Promise<void> {
  const { importN8n } = await import('../importers/n8n/import-n8n.ts');
  print(await importDocument(source, importN8n), options);
}

const isAddress = (source: string): boolean => /^https?:\/\//i.test(source);

/** The person at the terminal chose the address, so the bridge's rules of reach do not apply to it. */
async function readSource(source: string): Promise<Input> {
  if (!isAddress(source)) return readInput(source);
  try {
    const response = await fetch(source, { signal: AbortSignal.timeout(DOWNLOAD_TIMEOUT_MS) });
    if (!response.ok) throw new Error(`it answered ${response.status}`);
    return { name: source, bytes: new Uint8Array(await response.arrayBuffer()) };
  } catch (error) {
    const reason = messageOf((error as Error).cause ?? error);
    throw new ToolspanError('unavailable', `Cannot download ${source}: ${reason}`, { cause: error });
  }
}

async function importDocument(source: string, convert: (value: unknown) => ImportResult): Promise<ImportResult> {
  const { name, bytes } = await readSource(source);
  const { value, problems, locate } = readDocument(bytes);
  try {
    if (hasErrors(problems)) throw new ToolspanError('invalid', `${name} cannot be read`, { problems });
    return convert(value);
  } catch (error) {
    if (error instanceof ToolspanError) reportProblems(name, locate(error.problems));
    throw error;
  }
}

/** One with a `todo` step cannot be published, and would have the whole file refused. */
const isFinished = ({ steps }: ValueObject): boolean => !(steps as ValueObject[]).some((step) => 'todo' in step);

function print({ file, notes }: ImportResult, { json, publish }: ImportOptions): void {
  if (publish) for (const workflow of Object.values(file.workflows).filter(isFinished)) delete workflow.draft;
  const text = json ? `${stringifyJson(file)}\n` : writeDocument(file);
  process.stdout.write(text);
  for (const { subject, message } of notes) console.error(`${subject}: ${message}`);
  if (!json && Buffer.byteLength(text) > MAX_YAML_BYTES) {
    console.error('warning: This is too large to apply as YAML. Import less, or add --json');
  }
  const [workflows, connections] = [Object.keys(file.workflows), Object.keys(file.connections)];
  const drafts = Object.values(file.workflows).filter(({ draft }) => draft).length;
  if (drafts > 0) console.error(`${count(drafts, 'workflow')} will stay unpublished until \`draft: true\` is removed`);
  console.error(`Imported ${count(workflows.length, 'workflow')} and ${count(connections.length, 'connection')}`);
}
