import { AT, issueResults, KEYWORDS, PROBLEM, QUERY, TEXT, TITLES } from '../samples.js';

export const environment = { GITLAB_TOKEN: 'gitlab-token' };
export const headers = { authorization: 'Bearer gitlab-token' };

const project = 'acme/web/app';
const id = `${project}#7`;
const url = 'https://site.test/acme/web/app/-/issues/7';
const path = '/api/v4/projects/acme%2Fweb%2Fapp/issues';
const issue = (iid, title = 'Title') => ({
  id: 900,
  iid,
  title,
  description: null,
  state: 'opened',
  labels: ['bug'],
  author: { username: 'ana' },
  created_at: AT,
  updated_at: AT,
  web_url: url,
});
const { row, similar, ticket } = issueResults(project, url);
const update = (body, reply) => ({ to: `PUT ${path}/7`, body, reply });
const notes = (query, reply, next) => ({
  to: `GET ${path}/7/notes`,
  query: { sort: 'asc', per_page: '100', ...query },
  reply,
  headers: { 'x-next-page': next },
});
const note = (internal) => ({ to: `POST ${path}/7/notes`, body: { body: `\\${TEXT}`, internal } });
const version = (number) => ({ to: 'GET /api/v4/version', reply: { version: number } });

export const cases = [
  {
    tool: 'list_projects',
    does: 'lists those of a member',
    exchanges: [
      {
        to: 'GET /api/v4/projects',
        query: { membership: 'true', archived: 'false', simple: 'true', order_by: 'last_activity_at', per_page: '100' },
        reply: [{ path_with_namespace: project, description: 'App' }],
      },
    ],
    output: { projects: [{ project, about: 'App' }], more: false },
  },
  {
    tool: 'search_tickets',
    does: 'says when there are more',
    input: { project, query: QUERY, limit: 1 },
    exchanges: [
      {
        to: `GET ${path}`,
        query: { search: QUERY, state: 'opened', order_by: 'updated_at', per_page: '1' },
        reply: [issue(1)],
        headers: { 'x-next-page': '2' },
      },
    ],
    output: { tickets: [row(1)], more: true },
  },
  {
    tool: 'find_similar_tickets',
    does: 'gives the closest first, once',
    input: { project, text: PROBLEM },
    exchanges: KEYWORDS.map((search) => ({
      to: `GET ${path}`,
      query: { search, state: 'all', per_page: '50' },
      reply: TITLES.map((title, iid) => issue(iid, title)),
    })),
    output: similar,
  },
  {
    tool: 'read_ticket',
    does: 'pages past system notes',
    input: { id },
    exchanges: [
      { to: `GET ${path}/7`, reply: issue(7) },
      notes({}, [{ system: true }], '2'),
      notes({ page: '2' }, [{ author: { username: 'bo' }, created_at: AT, internal: true, body: TEXT }], ''),
    ],
    output: ticket([{ from: 'bo', at: AT, internal: true, text: TEXT }]),
  },
  {
    tool: 'create_ticket',
    does: 'runs no quick action',
    input: { project, title: 'Title', text: TEXT },
    exchanges: [{ to: `POST ${path}`, body: { title: 'Title', description: `\\${TEXT}` }, reply: issue(7) }],
    output: { id, url },
  },
  {
    tool: 'set_priority',
    does: 'swaps only the priority label',
    input: { id, priority: 'high' },
    exchanges: [
      update(
        { add_labels: ['priority::high'], remove_labels: ['priority::low', 'priority::normal', 'priority::urgent'] },
        { labels: ['priority::high'] },
      ),
    ],
    output: { id, priority: 'high' },
  },
  {
    tool: 'set_status',
    does: 'changes nothing else',
    input: { id, status: 'closed' },
    exchanges: [update({ state_event: 'close' }, { state: 'closed' })],
    output: { id, status: 'closed' },
  },
  {
    tool: 'change_labels',
    does: 'keeps the others',
    input: { id, add: ['vip'] },
    exchanges: [update({ add_labels: ['vip'], remove_labels: [] }, { labels: ['bug', 'vip'] })],
    output: { id, labels: ['bug', 'vip'] },
  },
  {
    tool: 'change_labels',
    does: 'sees that a label was passed over',
    input: { id, add: ['vip'] },
    exchanges: [update({ add_labels: ['vip'], remove_labels: [] }, { labels: [] })],
    error: 'did not add every label',
  },
  {
    tool: 'add_note',
    does: 'is internal, and runs no quick action',
    input: { id, text: TEXT },
    exchanges: [version('18.7.0-ee'), note(true)],
    output: { id, internal: true },
  },
  {
    tool: 'add_note',
    does: 'posts nothing where it could be public',
    input: { id, text: TEXT },
    exchanges: [version('14.10.5')],
    error: 'nothing was posted',
  },
  {
    tool: 'reply_to_ticket',
    does: 'runs no quick action',
    input: { id, text: TEXT },
    exchanges: [note(false)],
    output: { id, internal: false },
  },
];
