import { AT, issueResults, TEXT, TITLES } from '../samples.js';

export const id = 'acme/app#7';
export const labels = (...names) => names.map((name) => ({ id: name.length, name }));
const url = 'https://site.test/acme/app/issues/7';
const results = issueResults('acme/app', url);

export const issue = (number, title = 'Title') => ({
  number,
  title,
  body: null,
  state: 'open',
  labels: labels('bug'),
  user: { login: 'ana' },
  created_at: AT,
  updated_at: AT,
  html_url: url,
});
export const { row, similar } = results;
export const candidates = TITLES.map((title, index) => issue(index, title));

/** The cases that GitHub and Gitea share, since their APIs agree. */
export function forgeCases({ api, projectsQuery, commentsQuery }) {
  const path = `${api}/repos/acme/app/issues`;
  return [
    {
      tool: 'list_projects',
      does: 'leaves out those without issues',
      exchanges: [
        {
          to: `GET ${api}/user/repos`,
          query: projectsQuery,
          reply: [
            { full_name: 'acme/app', has_issues: true, description: null },
            { full_name: 'acme/fork', has_issues: false },
          ],
        },
      ],
      output: { projects: [{ project: 'acme/app', about: null }], more: false },
    },
    {
      tool: 'read_ticket',
      does: 'gives the comments',
      input: { id },
      exchanges: [
        { to: `GET ${path}/7`, reply: issue(7) },
        { to: `GET ${path}/7/comments`, query: commentsQuery, reply: [{ user: null, created_at: AT, body: TEXT }] },
      ],
      output: results.ticket([{ at: AT, text: TEXT }]),
    },
    {
      tool: 'read_ticket',
      does: 'cannot climb out of the repositories',
      input: { id: '../..#7' },
      exchanges: [],
      error: 'may not be ".."',
    },
    {
      tool: 'create_ticket',
      does: 'sends the text as it is',
      input: { project: 'acme/app', title: 'Title', text: TEXT },
      exchanges: [{ to: `POST ${path}`, body: { title: 'Title', body: TEXT }, reply: issue(7) }],
      output: { id, url },
    },
    {
      tool: 'set_status',
      does: 'changes nothing else',
      input: { id, status: 'closed' },
      exchanges: [{ to: `PATCH ${path}/7`, body: { state: 'closed' }, reply: { state: 'closed' } }],
      output: { id, status: 'closed' },
    },
    { tool: 'change_labels', does: 'needs a label', input: { id }, exchanges: [], error: 'Name a label' },
    {
      tool: 'reply_to_ticket',
      does: 'sends the text as it is',
      input: { id, text: TEXT },
      exchanges: [{ to: `POST ${path}/7/comments`, body: { body: TEXT }, reply: { html_url: url } }],
      output: { id, url },
    },
  ];
}
