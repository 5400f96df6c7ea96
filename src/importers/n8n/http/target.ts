import type { JsonObject } from '../../../core/json.ts';
import { APPS } from '../apps/apps.ts';
import { basicAuth, bearerAuth, keyAuth, type Define, type Variable } from '../connections.ts';
import { compact } from '../draft.ts';
import { Expr, braces, joinText, partsOf, type Dynamic } from '../dynamic.ts';
import { Gap, entryOf } from '../gap.ts';
import type { Scene } from '../scene.ts';
import { pathTemplate } from './request.ts';
import type { WrittenKeys } from './written-keys.ts';

const LEADING_VARIABLE = /^=\{\{\s*\$(?:env|vars)\.(?!TOOLSPAN_|DATABASE_URL|REDIS_URL)([A-Za-z_]\w*)\s*\}\}/i;
const ORIGIN = /^\s*(https?:\/\/)(?:([^/?#]*)@)?([^/?#\s]+)/i;

const oauth2: Define = (variable) => ({
  type: 'oauth2',
  authorizeUrl: variable('AUTHORIZE_URL'),
  tokenUrl: variable('TOKEN_URL'),
  clientId: variable('CLIENT_ID'),
  clientSecret: variable('CLIENT_SECRET'),
});

/** With what the export does not say, and so has to be guessed. */
const GENERIC_AUTH: Record<string, [Define, guess?: string]> = {
  basic: [basicAuth],
  bearer: [bearerAuth],
  header: [keyAuth('header', 'Authorization'), 'the header Authorization'],
  query: [keyAuth('query', 'api_key'), 'the query parameter api_key'],
  oauth2: [oauth2],
};

function credentialTypeOf({ parameters }: Scene): string {
  const mode = parameters.choice('authentication', 'none');
  if (mode === 'predefinedCredentialType') return parameters.choice('nodeCredentialType');
  return mode === 'genericCredentialType' ? parameters.choice('genericAuthType') : mode;
}

function authOf(scene: Scene, type: string): Define | undefined {
  if (type === 'none' || type === '') return undefined;
  if (/digest|oAuth1|custom|^aws/i.test(type))
    scene.draft.gap(scene.node, `the kind of credential ${type} is not supported`);
  const [define, guess] = entryOf(GENERIC_AUTH, type.replace(/^http|Auth$|Api$/g, '').toLowerCase()) ?? [
    bearerAuth,
    'a bearer token',
  ];
  if (guess)
    scene.draft.note(
      scene.node.name,
      `The export does not say how its ${type} credential is sent; check that ${guess} is right.`,
    );
  return define;
}

/** Splits a node's URL into a connection, which also gets its credentials, and a path. */
export function targetOf(
  scene: Scene,
  readUrl: (raw: string) => Dynamic,
  keys: WrittenKeys,
): { connection: string; path: string | undefined } {
  const { node, draft, parameters } = scene;
  const type = credentialTypeOf(scene);
  const [appName, app] = Object.entries(APPS).find(([name]) => type.startsWith(name)) ?? [];
  const [queryKey, ...otherKeys] = keys.query;
  const credential = app
    ? (variable: Variable) => app.connection(variable, type).auth as JsonObject
    : authOf(scene, type);
  const auth = credential ?? (queryKey ? keyAuth('query', ...queryKey) : undefined);
  if (queryKey && (credential || otherKeys.length > 0))
    draft.gap(
      node,
      `a connection holds one key, so ${keys.query.map(([name]) => name).join(', ')} must be set up anew`,
    );
  const connectionTo = (
    title: string,
    baseUrl: (variable: Variable) => JsonObject | string,
    fallbackAuth?: Define,
  ): string =>
    draft.connections.nameFor(title, node, (variable) =>
      compact({
        baseUrl: baseUrl(variable),
        auth: (auth ?? fallbackAuth)?.(variable),
        headers:
          keys.headers.length > 0
            ? Object.fromEntries(keys.headers.map(([name, value]) => [name, variable(name, value)]))
            : undefined,
      }),
    );

  const raw = String(parameters.raw('url') ?? '');
  const [leading, env] = LEADING_VARIABLE.exec(raw) ?? [];
  if (leading && env) {
    const path = pathTemplate(partsOf(readUrl(`=${raw.slice(leading.length)}`)));
    return {
      connection: connectionTo(env.replace(/_?(?:API_|BASE_)*URL$/i, '').toLowerCase(), () => ({ env })),
      path: path || undefined,
    };
  }
  const parts = partsOf(joinText([readUrl(raw)]));
  const [first = '', ...rest] = parts;
  if (first instanceof Expr) {
    draft.note(
      node.name,
      "Its URL is computed. It is requested only if it lies on its connection's base URL or origins.",
    );
    const connection =
      app && appName
        ? draft.connections.nameFor(appName, node, (variable) => app.connection(variable, type))
        : connectionTo(node.name, (variable) => variable('URL'));
    return { connection, path: braces(`raw(${first.js})`) + pathTemplate(rest) };
  }
  const [start, scheme, user, host] = ORIGIN.exec(first) ?? [];
  if (!start || !host || !URL.canParse(scheme + host))
    throw new Gap(first ? 'its URL does not start with a fixed host' : 'it has no URL');
  if (start === first && rest.length > 0) throw new Gap('the host of its URL is computed');
  const labels = host
    .replace(/:\d+$/, '')
    .split('.')
    .filter((label) => label !== 'api' && label !== 'www');
  const origin = scheme + host;
  const target = first.slice(start.length);
  // A connection has one way to sign in. Beside another, a secret in the address keeps its mark, and so is a gap.
  const split = auth || user ? undefined : draft.secrets.splitAddress(origin, target, keys.headers.length === 0);
  const { secretAddress, rest: path = target } = split ?? {};
  const byAddress: Define = (variable) => ({ type: 'url', value: variable('SECRET_ADDRESS', secretAddress) });
  const ownAuth = secretAddress ? byAddress : user ? basicAuth : undefined;
  const connection = connectionTo(labels.at(-2) ?? labels[0] ?? host, () => origin, ownAuth);
  return { connection, path: pathTemplate([path, ...rest]).trimEnd() || undefined };
}
