import { isAPIError } from 'better-auth/api';
import { betterAuth } from 'better-auth/minimal';
import { genericOAuth } from 'better-auth/plugins/generic-oauth';
import { commonOptions } from './better-auth.ts';
import type { AuthContext } from './context.ts';
import { forgetCredentials } from './credential-cache.ts';
import { lineSchema } from './fields.ts';
import { MAX_GROUPS } from './person.ts';
import { noteSignIn } from './sessions.ts';
import type { SsoSettings } from './sso.ts';
import { digestOf } from './token.ts';

export interface Redirect {
  readonly url: string;
  readonly cookies: string[];
}

export interface SsoClient {
  begin(nextPath: string): Promise<Redirect>;
  finish(query: string, cookie: string): Promise<Redirect>;
}

type Refusal = { error: string; errorDescription: string };

const groupsIn = (claim: unknown): string[] =>
  [claim]
    .flat()
    .flatMap((group) => lineSchema.safeParse(group).data ?? [])
    .slice(0, MAX_GROUPS);

/**
 * Serves one request. It is apart from the OAuth provider, so that a change of settings counts at once in every
 * process, and an identity provider that is down holds up nobody else.
 */
export function createSsoClient(context: AuthContext, settings: SsoSettings, redirectUri: string): SsoClient {
  const { store, publicUrl } = context;
  const { issuer, clientId, clientSecret, domains, role, scopes, verifiedClaim, groupsClaim } = settings;
  // A subject means something only at its own issuer.
  const providerId = `oidc-${digestOf(issuer)}`;
  const signInPage = `${publicUrl}/sign-in`;
  let claims: Record<string, unknown> | undefined;

  const options = commonOptions(context, async (id) => {
    if (groupsClaim) {
      await store.prisma.user.update({ where: { id }, data: { groups: groupsIn(claims?.[groupsClaim]) } });
      forgetCredentials(store, id);
    }
    await noteSignIn(context, id, 'sso');
  });

  /** Why someone whom the provider sends for the first time may not enter, if so. */
  async function refusalOf(email: string, hasAccount: boolean): Promise<Refusal | undefined> {
    if (String(claims?.[verifiedClaim]) !== 'true')
      return { error: 'unverified', errorDescription: `The provider has not verified ${email}.` };
    // A provider may give a former address to someone new, who must not inherit its account.
    if (await store.prisma.account.findFirst({ where: { providerId, user: { email } } }))
      return { error: 'taken', errorDescription: `Someone else has signed in as ${email}. Ask an administrator.` };
    if (hasAccount || domains.includes(email.slice(email.lastIndexOf('@') + 1))) return undefined;
    return { error: 'not_invited', errorDescription: `${email} has not been invited. Ask an administrator.` };
  }

  const { api, handler } = betterAuth({
    ...options,
    onAPIError: { errorURL: signInPage, throw: true },
    user: {
      additionalFields: { role: { type: 'string', input: false, defaultValue: role } },
      validateUserInfo({ user: { email = '' }, source }) {
        claims = source.oauth?.profile;
        return source.action === 'sign-in' ? undefined : refusalOf(email, source.action === 'link-account');
      },
    },
    // An administrator typed the address on our side. The provider's side is checked above.
    account: {
      updateAccountOnSignIn: false,
      accountLinking: { requireLocalEmailVerified: false, trustedProviders: [providerId] },
    },
    databaseHooks: {
      ...options.databaseHooks,
      account: {
        create: {
          // Only the identity is wanted, so the provider's tokens are not kept.
          before: async () => ({ data: { accessToken: null, refreshToken: null, idToken: null } }),
          // The invitation has been taken up, so its link must not give anyone a password to the account.
          after: async ({ userId }) => void (await store.prisma.passwordLink.deleteMany({ where: { userId } })),
        },
      },
    },
    plugins: [
      genericOAuth({
        config: [
          {
            providerId,
            discoveryUrl: `${issuer.replace(/\/$/, '')}/.well-known/openid-configuration`,
            clientId,
            clientSecret,
            redirectURI: redirectUri,
            scopes: ['openid', 'email', 'profile', ...scopes],
            requireIdTokenVerification: true,
            mapProfileToUser: ({ name, email }) => ({ name: lineSchema.safeParse(name).data ?? email ?? undefined }),
          },
        ],
      }),
    ],
  });

  return {
    async begin(nextPath) {
      const errorCallbackURL = `${signInPage}?${new URLSearchParams({ next: nextPath })}`;
      try {
        const body = { provider: providerId, callbackURL: publicUrl + nextPath, errorCallbackURL };
        const { headers, response } = await api.signInSocial({ body, returnHeaders: true });
        return { url: response.url as string, cookies: headers.getSetCookie() };
      } catch (error) {
        if (!isAPIError(error)) throw error;
        const fault = { error: 'unavailable', error_description: `${issuer} gave no OpenID Connect metadata.` };
        return { url: `${errorCallbackURL}&${new URLSearchParams(fault)}`, cookies: [] };
      }
    },

    async finish(query, cookie) {
      const { headers } = await handler(
        new Request(`${publicUrl}/callback/${providerId}?${query}`, { headers: { cookie } }),
      );
      return { url: headers.get('location') ?? `${signInPage}?error=server_error`, cookies: headers.getSetCookie() };
    },
  };
}
