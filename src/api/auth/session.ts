import type { FastifyReply } from 'fastify';
import { z } from 'zod';
import { emailSchema, lineSchema, newPasswordSchema, passwordSchema } from '../../auth/fields.ts';
import { personSchema } from '../../auth/person.ts';
import { ADMIN_KEY_CALLER } from '../../core/caller.ts';
import { identify } from '../access.ts';
import { type AuthRoutes, NO_CONTENT } from './shapes.ts';

const tags = ['Sign-in'];
const open = { access: 'open' } as const;
const token = z.string().describe("The link's `token`.");

const sessionSchema = z
  .object({
    user: personSchema.nullable().describe('Null if nobody is signed in.'),
    needsSetup: z.boolean().describe('There is no administrator yet.'),
    sso: z.object({ label: z.string() }).nullable(),
  })
  .meta({ id: 'Session' });

const withCookies = (reply: FastifyReply, cookies: string[]): FastifyReply =>
  reply.header('set-cookie', cookies).code(204).send(null);

export const sessionRoutes: AuthRoutes = async (api, { auth }) => {
  const { sessions, links, people, sso } = auth;

  api.get(
    '/api/v1/session',
    {
      config: open,
      schema: {
        operationId: 'getSession',
        tags,
        summary: 'Who is signed in, and the ways to sign in',
        response: { 200: sessionSchema },
      },
    },
    async (request) => {
      const caller = await identify(auth, request);
      const { settings } = await sso.state();
      return {
        user: caller && caller.id !== ADMIN_KEY_CALLER.id ? await people.get(caller.id) : null,
        needsSetup: await links.needsSetup(),
        sso: settings && { label: settings.label },
      };
    },
  );

  api.post(
    '/api/v1/session',
    {
      config: open,
      schema: {
        operationId: 'signIn',
        tags,
        summary: 'Sign in with a password',
        body: z.strictObject({ email: emailSchema, password: passwordSchema }),
        response: NO_CONTENT,
      },
    },
    async ({ body, ip }, reply) => withCookies(reply, await sessions.signIn(body.email, body.password, ip)),
  );

  api.delete(
    '/api/v1/session',
    { config: open, schema: { operationId: 'signOut', tags, summary: 'Sign out', response: NO_CONTENT } },
    async ({ headers }, reply) => withCookies(reply, await sessions.signOut(headers.cookie)),
  );

  api.put(
    '/api/v1/session/password',
    {
      config: { access: 'member', session: true },
      schema: {
        operationId: 'changePassword',
        tags,
        summary: 'Change your password, and end your other sessions',
        body: z.strictObject({ current: passwordSchema, password: newPasswordSchema }),
        response: NO_CONTENT,
      },
    },
    async ({ caller, body, ip }, reply) => withCookies(reply, await sessions.changePassword(caller, body, ip)),
  );

  api.post(
    '/api/v1/setup',
    {
      config: open,
      schema: {
        operationId: 'setUp',
        tags,
        summary: 'Create the first administrator, and sign in',
        body: z.strictObject({ token, name: lineSchema, email: emailSchema, password: newPasswordSchema }),
        response: NO_CONTENT,
      },
    },
    async ({ body, ip }, reply) => {
      await links.setUp(body.token, body);
      return withCookies(reply, await sessions.signIn(body.email, body.password, ip));
    },
  );

  api.get(
    '/api/v1/invitation',
    {
      config: open,
      schema: {
        operationId: 'getInvitation',
        tags,
        summary: 'Whom an invitation or a password link is for',
        querystring: z.object({ token }),
        response: { 200: personSchema.pick({ name: true, email: true, role: true, status: true }) },
      },
    },
    ({ query }) => links.personOf(query.token),
  );

  api.post(
    '/api/v1/invitation',
    {
      config: open,
      schema: {
        operationId: 'acceptInvitation',
        tags,
        summary: 'Choose a password at an invitation or a password link, and sign in',
        body: z.strictObject({ token, name: lineSchema.optional(), password: newPasswordSchema }),
        response: NO_CONTENT,
      },
    },
    async ({ body, ip }, reply) => {
      const { email } = await links.redeem(body.token, body);
      return withCookies(reply, await sessions.signIn(email, body.password, ip));
    },
  );
};
