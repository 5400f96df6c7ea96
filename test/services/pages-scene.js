import { startBridge } from '../support/bridge.js';
import { openPage, signIn } from '../support/browser.js';
import { registerClient } from '../support/oauth.js';
import { addPerson } from '../support/people.js';
import { startUpstream } from '../support/upstream.js';

export const MARKUP = '<img src=x onerror=alert(1)>';
export const CRM_TOKEN = 'the-token-of-the-crm';

const text = { type: 'string' };
const takes = (properties) => ({ type: 'object', properties, required: Object.keys(properties) });
const post = (id, path, body, more) => ({ id, http: { connection: 'crm', method: 'POST', path, body }, ...more });

const fileFor = (url) => ({
  connections: {
    crm: { kind: 'http', description: `The CRM ${MARKUP}`, baseUrl: url, auth: { type: 'bearer', token: CRM_TOKEN } },
    billing: { kind: 'http', baseUrl: url, auth: { type: 'bearer', token: 'stale' }, test: { path: '/me' } },
    mail: {
      kind: 'http',
      description: 'Your mailbox',
      baseUrl: url,
      auth: { type: 'bearer' },
      credentials: 'per-user',
    },
  },
  workflows: {
    find_customer: {
      title: `Find a customer ${MARKUP}`,
      description: `Looks up one customer by name. ${MARKUP}`,
      input: takes({ name: text }),
      steps: [
        { id: 'customer', http: { connection: 'crm', path: '/customers', query: { q: '{{ input.name }}' } } },
        { id: 'deals', title: 'Reading the deals', http: { connection: 'crm', path: '/deals' } },
      ],
      output: '{{ steps.customer.body }}',
    },
    tag_customers: {
      title: 'Tag customers',
      description: 'Puts a tag on several customers.',
      confirm: 'approver',
      input: takes({ ids: { type: 'array', items: text }, tag: text }),
      steps: [
        {
          id: 'all',
          each: { in: '{{ input.ids }}', steps: [post('tag', '/tags/{{ item }}', { tag: '{{ input.tag }}' })] },
        },
        post('log', '/log', { text: 'Tagged' }, { title: 'Noting it in the log' }),
      ],
      output: { tagged: '{{ input.ids.length }}' },
    },
    send_invoice: {
      description: 'Sends an invoice, and notes that it did.',
      confirm: 'none',
      input: takes({ number: text }),
      steps: [
        post('send', '/hang-up', { number: '{{ input.number }}' }),
        post('log', '/log', { sent: '{{ input.number }}' }),
      ],
      output: { sent: true },
    },
    choose_discount: {
      title: 'Choose a discount',
      description: 'Asks which discount to give.',
      steps: [
        {
          id: 'regions',
          each: {
            in: ['north', 'south'],
            concurrency: 2,
            steps: [
              {
                id: 'answer',
                ask: { message: 'Which discount in the {{ item }}?', schema: takes({ percent: { type: 'integer' } }) },
              },
            ],
            output: '{{ steps.answer.percent }}',
          },
        },
      ],
      output: { percents: '{{ steps.regions }}' },
    },
    read_mail: {
      description: 'Reads your own mailbox.',
      steps: [{ id: 'mail', http: { connection: 'mail', path: '/mail' } }],
      output: '{{ steps.mail.body }}',
    },
    plan_visit: { draft: true, description: 'Plans a visit to a customer.', steps: [], output: {} },
  },
  servers: { default: { access: { roles: ['editor', 'approver', 'member'] } } },
});

function answerAsCrm({ path, query, headers }, response) {
  if (headers.authorization !== `Bearer ${CRM_TOKEN}`) return { status: 401, body: { message: 'Bad token' } };
  if (path === '/hang-up') return void response.destroy();
  if (query.q === 'Nobody') return { status: 404, body: { message: `No such customer ${MARKUP}` } };
  return { body: { id: 7, name: 'Baltic Freight', note: MARKUP } };
}

/** A bridge with something on every page: people, connections, runs that ended each way, and requests that wait. */
export async function startScene() {
  const crm = await startUpstream(answerAsCrm);
  const bridge = await startBridge({ file: fileFor(crm.url) });
  const administrator = await addPerson(bridge, 'administrator', { name: 'Ada Lovelace', email: 'ada@example.com' });
  const approver = await addPerson(bridge, 'approver', { name: 'Alan Turing', email: 'alan@example.com' });
  const member = await addPerson(bridge, 'member', {
    name: `Mia ${MARKUP}`,
    email: 'mia@example.com',
    groups: ['sales'],
  });
  const invited = (await bridge.api('POST', '/api/v1/users', { email: 'ines@example.com' })).body;
  const assistant = await registerClient(bridge, { client_name: `Helper ${MARKUP}` });
  await assistant.signIn(member);

  const call = async (workflow, input = {}) =>
    (await member.api('POST', `/api/v1/workflows/${workflow}/runs`, input)).body;
  const runs = {
    succeeded: await call('find_customer', { name: 'Baltic Freight' }),
    failed: await call('find_customer', { name: 'Nobody' }),
    unknown: await call('send_invoice', { number: 'FV/7' }),
    waiting: await call('tag_customers', { ids: ['7', '12'], tag: MARKUP }),
    asking: await call('choose_discount'),
    unconnected: await call('read_mail'),
  };

  return {
    bridge,
    crm,
    people: { administrator, approver, member },
    invited,
    assistant,
    runs,
    call,
    stop: () => Promise.all([bridge.stop(), crm.stop()]),
  };
}

/** A browser profile in which `person` is signed in already. */
export async function openAs(browser, bridge, person, options) {
  const opened = await openPage(browser, bridge.url, options);
  if (person) await signIn(opened.page, bridge, person);
  return opened;
}
