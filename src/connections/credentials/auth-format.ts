import { z } from 'zod';
import type { Path } from '../../core/problem.ts';
import { isSecretField } from '../../core/secret-field.ts';
import { advanced } from '../common-fields.ts';
import { headerNameSchema, parseWebAddress, WEB_ADDRESS_HINT, webAddressSchema } from '../http/syntax.ts';
import { secretField, type Setting, settingField } from '../variables.ts';
import { HIDDEN } from './redactor.ts';

export const isCredentialHeader = (name: string): boolean =>
  /auth|token|secret|pass(w|code|phrase)|credential|cookie|session|signature|key|pwd|jwt|hmac|assertion|\b(pass|pin)\b/i.test(
    name,
  );

export const MIN_KEY_LENGTH = 16;

/** Such a field names something. Its value may look like a key, but also occurs in the system's data. */
const NAME_OF_SOMETHING =
  /(id|tenant|account|company|customer|org|organi[sz]ation|project|workspace|version|agent|audience|resource|scope)$/i;
const SCHEME_OR_UUID = /^(bearer|basic|token) |[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/i;

const isRandom = (word: string): boolean => word.length >= MIN_KEY_LENGTH && /\d/.test(word) && /\D/.test(word);

/** For a key under a name that does not give it away, such as Azure's `code`. */
const looksLikeKey = (name: string, value: string): boolean =>
  !NAME_OF_SOMETHING.test(name) && (SCHEME_OR_UUID.test(value) || value.split(/[^a-z\d]/i).some(isRandom));

/** Of a header, or a parameter for a token. */
export const isCredential = (name: string, value: Setting): boolean =>
  isCredentialHeader(name) || (typeof value === 'string' && looksLikeKey(name, value));

/** A request for a token is where secrets go, so there any parameter counts as one but these. */
export const isPlainTokenParam = (name: string): boolean =>
  /^(audience|resource|scope|expires_in|access_type|grant_type|client_assertion_type)$/.test(name);

/** Lets a path be read as an address. */
const ANY_ORIGIN = 'https://origin.invalid';

/** The parameters of an address or a path that hold a key. */
export const keysIn = (address: string): [name: string, value: string][] =>
  [...(URL.parse(address, ANY_ORIGIN)?.searchParams ?? [])].filter(
    ([name, value]) => isSecretField(name) || looksLikeKey(name, value),
  );

/** Where a connection may have an address or a path. */
export const ADDRESS_PATHS: Path[] = [
  ['baseUrl'],
  ['url'],
  ['auth', 'tokenUrl'],
  ['auth', 'authorizeUrl'],
  ['test', 'path'],
];

/** An address as it is shown to editors and exported. */
export const withKeysHidden = (address: string): string =>
  address
    .replace(/(?<=^(?:https?:)?\/\/)[^/?#]+(?=@)/i, HIDDEN)
    .replace(/(?<=[?&])([^?&#=]*)=[^&#]+/g, (pair, name) =>
      keysIn(`?${pair}`).length > 0 ? `${name}=${HIDDEN}` : pair,
    );

/** A stored address is put back before this looks, so one that is still hidden was changed, or is another bridge's. */
const withItsKeys = (address: z.ZodString): z.ZodString =>
  address.refine((text) => !text.includes(HIDDEN), `Write the key in place of ${HIDDEN}`);

/** Where a connection's requests go. */
export const addressField = settingField(withItsKeys(webAddressSchema));

export const testPathSchema = withItsKeys(z.string());

const endpointField = settingField(
  withItsKeys(
    z
      .string()
      .refine(
        (text) => parseWebAddress(text, text.startsWith('/') ? ANY_ORIGIN : undefined),
        `${WEB_ADDRESS_HINT}, or a path`,
      ),
  ),
);
const parametersField = z.record(z.string(), settingField(z.string())).optional();
const ENDPOINT_HINT = "An address, or a path from the root of the base URL's host.";

const oauth2Schema = z
  .strictObject({
    type: z.literal('oauth2'),
    grant: z.enum(['authorization_code', 'client_credentials']).optional().meta({
      title: 'Grant',
      description: 'A person signs in (authorization_code, the default), or the client acts as itself.',
    }),
    authorizeUrl: endpointField.optional().meta({ title: 'Authorization URL', description: ENDPOINT_HINT }),
    tokenUrl: endpointField.meta({ title: 'Token URL', description: ENDPOINT_HINT }),
    clientId: settingField().meta({ title: 'Client ID' }),
    clientSecret: secretField('Client secret', 'Leave it out for a public client.'),
    scopes: z.array(z.string().min(1)).optional().meta({ title: 'Scopes' }),
    scopeSeparator: z.enum([' ', ',']).optional().meta(advanced('Scope separator', 'A space by default.')),
    clientAuth: z
      .enum(['body', 'basic'])
      .optional()
      .meta(advanced('Client authentication', 'Where the client ID and secret go: the body (default), or HTTP Basic.')),
    authorizeParams: parametersField.meta(
      advanced('Authorization parameters', 'Added to the address where a person signs in, and so seen by them.'),
    ),
    tokenParams: parametersField.meta(
      advanced(
        'Token parameters',
        'Added to every request for a token. All but the likes of audience are kept as secrets.',
      ),
    ),
    tokenFrom: z
      .string()
      .optional()
      .meta(advanced('Token field', 'The field of the token reply that holds the tokens, such as authed_user.')),
    originFrom: z
      .string()
      .optional()
      .meta(
        advanced(
          'Origin field',
          'The field of the token reply that names the host to use, such as instance_url. It must match the origins.',
        ),
      ),
  })
  .refine((auth) => auth.grant === 'client_credentials' || auth.authorizeUrl !== undefined, {
    path: ['authorizeUrl'],
    error: 'Give the address where a person signs in, or set grant to client_credentials',
  })
  .meta({ title: 'OAuth 2' });

const authSchema = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('none') }).meta({ title: 'None' }),
  z.strictObject({ type: z.literal('bearer'), token: secretField('Token') }).meta({ title: 'Bearer token' }),
  z
    .strictObject({
      type: z.literal('basic'),
      username: secretField('User name'),
      password: secretField('Password'),
    })
    .meta({ title: 'User name and password' }),
  z
    .strictObject({
      type: z.literal('header'),
      name: headerNameSchema.meta({ title: 'Header name' }),
      prefix: z.string().optional().meta(advanced('Prefix', 'Text in front of the value, such as "Token ".')),
      value: secretField('Value'),
    })
    .meta({ title: 'Key in a header' }),
  z
    .strictObject({
      type: z.literal('query'),
      name: z.string().min(1).meta({ title: 'Parameter name' }),
      value: secretField('Value'),
    })
    .meta({ title: 'Key in the query' }),
  z
    .strictObject({
      type: z.literal('url'),
      value: secretField('Secret address', "Such as a webhook's. It stands in for the base URL, on the same origin."),
    })
    .meta({ title: 'Secret address' }),
  oauth2Schema,
]);

export type Auth = z.infer<typeof authSchema>;
export type OAuth2 = z.infer<typeof oauth2Schema>;

/** The fields of any kind of connection that signs in over HTTP. */
export const credentialFields = {
  auth: authSchema.optional().meta({ title: 'Authentication' }),
  credentials: z.enum(['shared', 'per-user']).optional().meta({
    title: 'Credentials',
    description: 'One account for everyone (shared, the default), or each person connects their own (per-user).',
  }),
  headers: z
    .record(headerNameSchema, settingField(z.string()))
    .optional()
    .meta(advanced('Headers', 'Sent with every request. One that looks like a credential is kept as a secret.')),
};

export type CredentialFields = z.infer<z.ZodObject<typeof credentialFields>>;

const SECRET_FIELDS = {
  none: [],
  bearer: ['token'],
  basic: ['password'],
  header: ['value'],
  query: ['value'],
  url: ['value'],
  oauth2: ['clientSecret'],
} as const satisfies Record<Auth['type'], readonly string[]>;

/** Freshdesk, Stripe and others take their key as the user name. A person's name must stay readable in replies. */
export const isKeyAsUsername = (username: string): boolean =>
  username.length >= MIN_KEY_LENGTH && !username.includes('@');

function pathsIn(at: Path, fields: Record<string, Setting> | undefined, isSecret: typeof isCredential): Path[] {
  return Object.entries(fields ?? {}).flatMap(([name, value]) => (isSecret(name, value) ? [[...at, name]] : []));
}

export function credentialPaths({ auth, headers }: CredentialFields): Path[] {
  const oauth = auth?.type === 'oauth2' ? auth : undefined;
  const mayHoldKey = auth?.type === 'basic' && (typeof auth.username !== 'string' || isKeyAsUsername(auth.username));
  return [
    ...(mayHoldKey ? [['auth', 'username']] : []),
    ...SECRET_FIELDS[auth?.type ?? 'none'].map((field) => ['auth', field]),
    ...pathsIn(['auth', 'tokenParams'], oauth?.tokenParams, (name) => !isPlainTokenParam(name)),
    ...pathsIn(['auth', 'authorizeParams'], oauth?.authorizeParams, isSecretField),
    ...pathsIn(['headers'], headers, isCredential),
  ];
}

/** Whether a connection, of any kind, works only once a person has connected an account to it. */
export const needsAccount = ({ auth, credentials }: CredentialFields & { kind: string }): boolean =>
  credentials === 'per-user' || (auth?.type === 'oauth2' && auth.grant !== 'client_credentials');

export function checkCredentials({ auth, credentials }: CredentialFields, context: z.RefinementCtx): void {
  const isOwnable = auth && auth.type !== 'none' && !(auth.type === 'oauth2' && auth.grant === 'client_credentials');
  if (credentials !== 'per-user' || isOwnable) return;
  const message = 'Per-user credentials need an auth type with something that a person can supply';
  context.addIssue({ code: 'custom', path: ['credentials'], message });
}
