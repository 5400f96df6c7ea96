import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { Client as LegacyClient } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport as LegacyTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { expect, onTestFinished } from 'vitest';
import { registrationOf, STATE } from '../support/oauth.js';

const SDKS = {
  modern: [Client, StreamableHTTPClientTransport, { versionNegotiation: { mode: 'auto' } }],
  legacy: [LegacyClient, LegacyTransport, {}],
};

/**
 * Has an official client ask the server at `url` to sign in. Gives the `authorizationUrl` that it would open, and
 * `connect`, which takes the query that came back to `redirectUrl` and gives the connected client.
 */
export async function askToSignIn(url, { era, redirectUrl, clientMetadataUrl }) {
  const [McpClient, Transport, options] = SDKS[era];
  const kept = {};
  const keep = (name) => (value) => void (kept[name] = value);
  const authProvider = {
    redirectUrl,
    clientMetadataUrl,
    clientMetadata: registrationOf('Official', redirectUrl),
    state: () => STATE,
    clientInformation: () => kept.client,
    saveClientInformation: keep('client'),
    tokens: () => kept.tokens,
    saveTokens: keep('tokens'),
    codeVerifier: () => kept.verifier,
    saveCodeVerifier: keep('verifier'),
    discoveryState: () => kept.discovery,
    saveDiscoveryState: keep('discovery'),
    redirectToAuthorization: keep('page'),
  };
  const newTransport = () => new Transport(url, { authProvider });
  const newClient = () => new McpClient({ name: 'test', version: '1' }, options);

  const first = newTransport();
  await expect(newClient().connect(first)).rejects.toThrow(/Unauthorized/);
  return {
    authorizationUrl: kept.page.href,
    async connect({ code, iss }) {
      await first.finishAuth(code, iss);
      const mcp = newClient();
      await mcp.connect(newTransport());
      onTestFinished(() => mcp.close());
      return mcp;
    },
  };
}
