import { expect, onTestFinished } from 'vitest';
import { askToSignIn } from '../auth/official-client.js';
import { STATE } from '../support/oauth.js';
import { startUpstream } from '../support/upstream.js';

/**
 * Has an official client ask to sign in, as a command-line client does: it opens `page` at the bridge, and listens on
 * a loopback port for the answer. Once the person has allowed it, `connect()` gives the connected client.
 */
export async function beginSignIn(bridge, page, options) {
  const listener = await startUpstream(() => ({ body: 'Signed in', headers: { 'content-type': 'text/plain' } }));
  onTestFinished(listener.stop);
  const redirectUrl = `${listener.url}/callback`;
  const { authorizationUrl, connect } = await askToSignIn(new URL('/mcp', bridge.url), { ...options, redirectUrl });
  await page.goto(authorizationUrl);

  async function answer() {
    await page.waitForURL(`${redirectUrl}?*`);
    const { query } = listener.requests.find(({ path }) => path === '/callback');
    expect(query.state).toBe(STATE);
    return query;
  }

  return { redirectUrl, answer, connect: async () => connect(await answer()) };
}
