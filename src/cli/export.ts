import { text } from 'node:stream/consumers';
import { connectToBridge } from './bridge-api.ts';

export async function printExport({ json }: { json?: true }): Promise<void> {
  const response = await connectToBridge(process.env)('export', { query: { format: json ? 'json' : 'yaml' } });
  process.stdout.write(await text(response));
}
