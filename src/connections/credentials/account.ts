import type { Caller } from '../../core/caller.ts';
import { StepError, ToolspanError } from '../../core/errors.ts';
import type { MaybePromise } from '../../expression/types.ts';
import type { Store } from '../../store/store.ts';
import { readWebAddress } from '../http/syntax.ts';
import type { ConnectionServices } from '../services.ts';
import { readEach } from '../variables.ts';
import type { CredentialFields } from './auth-format.ts';
import { type Authorization, beginAuthorization, CALLBACK_PATH } from './authorizations.ts';
import type { Login } from './credential.ts';
import type { CredentialHolder } from './credentials.ts';
import { issueTicket } from './tickets.ts';
import { scopeOf, type TokenEndpoint } from './token-endpoint.ts';
import type { Vault } from './vault.ts';

/** The owner of an account that everyone acts through. No person has this id. */
const SHARED = '*';

/** The account that a caller acts through on one connection: their own, or the shared one. */
export interface Account {
  /** How it is connected. */
  readonly method: 'oauth' | 'token' | 'password';
  readonly isShared: boolean;
  /** Where its login is sent. */
  readonly origin: string;
  /** Fails as a request would when it is not connected. */
  check(caller: Caller): MaybePromise<unknown>;
  isConnected(caller: Caller): Promise<boolean>;
  /** The page where this caller can connect it, if they can. */
  linkFor(caller: Caller): string | undefined;
  save(caller: Caller, login: Pick<Login, 'token' | 'username'>): Promise<void>;
  /** Gives the address where the caller signs in to the other system. */
  authorize(caller: Caller): Promise<string>;
  finishAuthorization(caller: Caller, authorization: Authorization, code: string): Promise<void>;
  disconnect(caller: Caller): Promise<void>;
}

interface Parts {
  readonly holder: CredentialHolder;
  readonly vault: Vault;
  readonly endpoint: TokenEndpoint | undefined;
  readonly audience: string;
  readonly store: Store;
}

export const ownerOf = ({ credentials }: CredentialFields, caller: Caller): string =>
  credentials === 'per-user' ? caller.id : SHARED;

export function notConnected(
  { name }: CredentialHolder,
  account: Pick<Account, 'isShared' | 'linkFor'> | undefined,
  caller: Caller,
): StepError {
  if (!account) return new StepError(`The connection ${name} needs an account, which only a running bridge can keep.`);
  const url = account.linkFor(caller);
  if (url) return new StepError(`Connect your ${name} account first, then try again: ${url}`, { url });
  if (account.isShared) return new StepError(`An administrator has to connect an account to ${name} first.`);
  return new StepError(`The connection ${name} acts as the person who calls, and this call names no person.`);
}

export function createAccount(
  { holder, vault, endpoint, audience, store }: Parts,
  { read, publicUrl }: ConnectionServices,
): Omit<Account, 'check'> {
  const { name, definition } = holder;
  const { auth } = definition;
  const isShared = definition.credentials !== 'per-user';
  const method = endpoint ? 'oauth' : auth?.type === 'basic' ? 'password' : 'token';
  const redirectUri = publicUrl + CALLBACK_PATH;

  // Under the lock, so that a refresh under way cannot write the old account back.
  function replace(caller: Caller, login: Login | undefined): Promise<void> {
    const owner = ownerOf(definition, caller);
    return vault.exclusive(owner, () => (login ? vault.write(owner, login) : vault.remove(owner)));
  }

  return {
    method,
    isShared,
    origin: holder.origins[0] as string,
    async isConnected(caller) {
      const login = await vault.read(ownerOf(definition, caller));
      return login !== undefined && (login.refreshToken !== undefined || Date.now() < (login.expiresAt ?? Infinity));
    },
    linkFor(caller) {
      const isPerson = caller.credential !== 'none' && caller.credential !== 'admin-key';
      if (!isPerson || (isShared && caller.role !== 'administrator')) return undefined;
      return `${publicUrl}/connect/${issueTicket(store, name, caller)}`;
    },
    async save(caller, { token, username }) {
      if (method === 'oauth')
        throw new ToolspanError('invalid', `${name} is connected by signing in, not with a token.`);
      if (method === 'password' ? !username : !token || username) {
        const wanted = method === 'password' ? 'a username and a password' : 'a token';
        throw new ToolspanError('invalid', `${name} is connected with ${wanted}.`);
      }
      await replace(caller, { token, username });
    },
    async authorize(caller) {
      if (auth?.type !== 'oauth2') throw new ToolspanError('invalid', `${name} is connected with a ${method}.`);
      const url = readWebAddress(read, auth.authorizeUrl, 'auth.authorizeUrl', holder.origins[0]);
      const { state, challenge } = await beginAuthorization(store, { connection: name, audience }, caller);
      const parameters = {
        ...scopeOf(auth),
        ...readEach(read, auth.authorizeParams, 'auth.authorizeParams'),
        response_type: 'code',
        client_id: read(auth.clientId, 'auth.clientId'),
        redirect_uri: redirectUri,
        state,
        code_challenge: challenge,
        code_challenge_method: 'S256',
      };
      for (const [key, value] of Object.entries(parameters)) url.searchParams.set(key, value);
      return url.href;
    },
    async finishAuthorization(caller, authorization, code) {
      if (!endpoint || authorization.audience !== audience) {
        throw new ToolspanError('conflict', `The connection ${name} was changed during the sign-in. Start again.`);
      }
      const grant = {
        grant_type: 'authorization_code',
        code,
        redirect_uri: redirectUri,
        code_verifier: authorization.verifier,
      };
      await replace(caller, await endpoint.request(grant));
    },
    disconnect: (caller) => replace(caller, undefined),
  };
}
