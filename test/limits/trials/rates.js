import { startIdentityProvider } from '../../auth/identity-provider.js';
import { addPerson } from '../../support/people.js';
import { gate } from '../../support/upstream.js';
import { inWaves } from '../crowds.js';
import { until } from '../rig.js';
import { get, list, tally } from '../shapes.js';

const never = () => new Promise(() => {});

/** The stand-in answers only when every call is in flight or has been refused. */
async function callAtOnce(rig, count) {
  const name = await rig.publish({ steps: [get()] });
  const held = gate();
  rig.answer = () => held.then(() => ({}));
  const calls = [];
  const answers = [];
  while (calls.length < count) {
    calls.push(...list(Math.min(64, count - calls.length), async () => answers.push(await rig.call(name))));
    await until(async () => answers.length + (await rig.gauge('toolspan_calls_in_flight')) === calls.length);
  }
  held.open();
  await Promise.all(calls);
  return tally(answers);
}

/** Each caller starts runs that never end, and the bridge counts them before the next share is sent. */
async function queueRuns(rig, shares) {
  const name = await rig.publish({ steps: [get()] });
  rig.answer = never;
  const answers = [];
  for (const { count, key } of shares) {
    answers.push(...(await inWaves(count, () => rig.call(name, {}, { wait: 0, key }))));
    const queued = answers.filter(({ text }) => text.startsWith('202')).length;
    await until(async () => (await rig.gauge('toolspan_jobs')) === queued);
  }
  return tally(answers);
}

/** As a proxy would report it. These addresses are reserved for documentation. */
const from = (n) => ({ key: null, headers: { 'x-forwarded-for': `2001:db8:${n.toString(16)}::1` } });
const signIn = (rig, email, n) => rig.post('/api/v1/session', { email, password: 'wrong' }, from(n));
const tallyOf = async (count, send) => tally(await inWaves(count, send, 4));

export const rates = [
  {
    row: 'Calls in flight for one caller',
    under: [64, /^200 × 64$/],
    over: [320, /^200 × 64, 429 Retry-After × 256$/],
    attempt: callAtOnce,
  },
  {
    row: 'Calls a minute',
    alone: { TOOLSPAN_CALLS_PER_MINUTE: '100' },
    under: [100, /^200 × 100$/],
    over: [2000, /^200 × 100, 429 Retry-After × 1900$/],
    async attempt(rig, count) {
      const [name, { key }] = [await rig.publish({}), await addPerson(rig.bridge, 'editor')];
      return tally(await inWaves(count, () => rig.call(name, {}, { key })));
    },
  },
  {
    row: 'Calls in flight in one process',
    alone: { TOOLSPAN_CALLS_IN_FLIGHT: '100000' },
    under: [4096, /^200 × 4096$/],
    over: [12_000, /^200 × 4096, 503 Retry-After × 7904$/],
    attempt: callAtOnce,
  },
  {
    row: 'Runs queued',
    part: 'one caller',
    alone: {},
    under: [1, /^202 × 1000$/],
    over: [5, /^202 × 1000, 429 Retry-After × 4000$/],
    attempt: (rig, thousands) =>
      queueRuns(
        rig,
        list(thousands, () => ({ count: 1000 })),
      ),
  },
  {
    row: 'Runs queued',
    part: 'in all',
    alone: {},
    under: [10, /^202 × 10000$/],
    over: [20, /^202 × 10000, 503 Retry-After × 10000$/],
    async attempt(rig, thousands) {
      const people = await inWaves(thousands, () => addPerson(rig.bridge, 'editor'), 1);
      return queueRuns(
        rig,
        people.map(({ key }) => ({ count: 1000, key })),
      );
    },
  },
  {
    row: 'Wrong passwords',
    part: 'one address',
    alone: {},
    under: [10, /^401 × 10$/],
    over: [100, /^401 × 10, 429 Retry-After × 90$/],
    attempt: (rig, count) => tallyOf(count, () => signIn(rig, 'a@example.com', 0)),
  },
  {
    row: 'Wrong passwords',
    part: 'anywhere',
    alone: {},
    under: [200, /^401 × 200$/],
    over: [1000, /^401 × 200, 429 Retry-After × 800$/],
    attempt: (rig, count) => tallyOf(count, (n) => signIn(rig, 'a@example.com', n)),
  },
  {
    row: 'From one address',
    part: 'passwords',
    alone: {},
    under: [100, /^401 × 100$/],
    over: [1000, /^401 × 100, 429 Retry-After × 900$/],
    attempt: (rig, count) => tallyOf(count, (n) => signIn(rig, `a${n}@example.com`, 0)),
  },
  {
    row: 'From one address',
    part: 'single sign-on',
    alone: {},
    under: [600, /^302 × 600$/],
    over: [2000, /^302 × 600, 429 Retry-After × 1400$/],
    async attempt(rig, count) {
      const { issuer, clientId, clientSecret } = await rig.service(startIdentityProvider);
      await rig.put('/api/v1/sso', { label: 'Company', issuer, clientId, clientSecret });
      return tallyOf(count, () => rig.get('/api/v1/sso/start', from(0)));
    },
  },
  {
    row: 'Client registrations',
    alone: {},
    under: [100, /^201 × 100$/],
    over: [1000, /^201 × 100, 429 Retry-After × 900$/],
    attempt(rig, count) {
      const client = { redirect_uris: [`${rig.upstream.url}/back`], token_endpoint_auth_method: 'none' };
      return tallyOf(count, () => rig.post('/oauth2/register', client, from(0)));
    },
  },
];
