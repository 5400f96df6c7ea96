import { text } from 'node:stream/consumers';
import { connectToBridge } from './bridge-api.ts';

export async function printTypes({ server }: { server: string }): Promise<void> {
  const response = await connectToBridge(process.env)(`servers/${encodeURIComponent(server)}/types`);
  process.stdout.write(await text(response));
}
