import { basicAuth, bearerAuth } from '../connections.ts';
import type { Dynamic, Fields } from '../dynamic.ts';
import type { App, Operation, Reader } from './app.ts';

const linked = (limit: number): Operation['list'] => ({ items: 'response.body', next: 'response.links.next', limit });

const REPOSITORY = '/repos/:owner/:repository/issues';

export const github: App = {
  connection: (variable) => ({ baseUrl: 'https://api.github.com', auth: bearerAuth(variable) }),
  defaults: ['issue', 'repository.getIssues'],
  operations: {
    'issue.get': { request: `GET ${REPOSITORY}/:issueNumber` },
    'issue.create': {
      request: `POST ${REPOSITORY}`,
      body: (node) => ({
        title: node.need('title'),
        body: node.get('body'),
        labels: node.list('labels', 'label'),
        assignees: node.list('assignees', 'assignee'),
      }),
    },
    'issue.createComment': {
      request: `POST ${REPOSITORY}/:issueNumber/comments`,
      body: (node) => ({ body: node.need('body') }),
    },
    'issue.edit': {
      request: `PATCH ${REPOSITORY}/:issueNumber`,
      body: (node) => ({
        ...node.fields('editFields', 'title body state state_reason'),
        labels: node.list('editFields.labels', 'label'),
        assignees: node.list('editFields.assignees', 'assignee'),
      }),
    },
    'repository.getIssues': {
      request: `GET ${REPOSITORY}`,
      query: (node) => ({
        ...node.fields('getRepositoryIssuesFilters', 'assignee creator mentioned labels since state sort direction'),
        per_page: node.pageSize(),
      }),
      list: linked(50),
    },
  },
};

const PROJECT = '/projects/:owner%2F:repository/issues';

export const gitlab: App = {
  connection: (variable) => ({
    baseUrl: 'https://gitlab.com/api/v4',
    auth: bearerAuth(variable),
    escape: { 'body.body': 'gitlab-markdown', 'body.description': 'gitlab-markdown' },
  }),
  defaults: ['issue', 'repository.getIssues'],
  operations: {
    'issue.get': { request: `GET ${PROJECT}/:issueNumber` },
    'issue.create': {
      request: `POST ${PROJECT}`,
      body: (node) => ({
        title: node.need('title'),
        ...node.fields('', 'description=body due_date'),
        labels: node.commas('labels', 'label'),
        assignee_ids: node.list('assignee_ids', 'assignee'),
      }),
    },
    'issue.createComment': {
      request: `POST ${PROJECT}/:issueNumber/notes`,
      body: (node) => ({ body: node.need('body') }),
    },
    'issue.edit': {
      request: `PUT ${PROJECT}/:issueNumber`,
      body: (node) => ({
        ...node.fields('editFields', 'title description due_date'),
        state_event: node.coded('editFields.state', { closed: 'close', open: 'reopen' }),
        labels: node.commas('editFields.labels', 'label'),
        assignee_ids: node.list('editFields.assignee_ids', 'assignee'),
      }),
    },
    'repository.getIssues': {
      request: `GET ${PROJECT}`,
      query: (node) => ({
        ...node.fields(
          'getRepositoryIssuesFilters',
          'assignee_username author_username search labels updated_after state order_by sort',
        ),
        per_page: node.pageSize(),
      }),
      list: linked(20),
    },
  },
};

/** Version 2 of Jira's API takes plain text where version 3 needs a document. */
const ISSUE = '/rest/api/2/issue/:issueKey';

const byId = (id: Dynamic): Dynamic =>
  id === undefined ? undefined : { id: typeof id === 'number' ? String(id) : id };
const offsetPages = (field: string): Operation['list'] => ({
  items: `response.body.${field}`,
  next: 'count < response.body.total ? { startAt: count } : undefined',
  limit: 50,
});

const issueFields = (node: Reader, at: string): Fields => ({
  description: node.get(`${at}.description`),
  labels: node.list(`${at}.labels`),
  priority: byId(node.get(`${at}.priority`)),
  assignee: byId(node.get(`${at}.assignee`)),
  reporter: byId(node.get(`${at}.reporter`)),
  parent: { key: node.get(`${at}.parentIssueKey`) },
});

export const jira: App = {
  connection: (variable, type) => ({
    description:
      'The address is that of your site. Jira Cloud takes an e-mail address as the user name, and an API token as the password.',
    baseUrl: variable('URL'),
    auth: /Pat|OAuth/i.test(type) ? bearerAuth(variable) : basicAuth(variable),
    failWhen: "{{ response.status >= 400 || response.headers['x-seraph-loginreason'] === 'AUTHENTICATED_FAILED' }}",
    escape: { 'query.jql': 'jql' },
  }),
  defaults: ['issue', 'issueComment.add'],
  operations: {
    'issue.get': {
      request: `GET ${ISSUE}`,
      query: (node) => node.fields('additionalFields', 'expand fields fieldsByKeys=fieldsByKey properties'),
    },
    'issue.getAll': {
      request: 'GET /rest/api/2/search/jql',
      // This search refuses a query without any restriction.
      query: (node) => ({
        jql: node.query('options.jql') ?? 'created >= "1970-01-01"',
        fields: node.get('options.fields') ?? '*navigable',
        expand: node.commas('options.expand'),
        maxResults: node.pageSize(),
      }),
      list: { items: 'response.body.issues', next: '{ nextPageToken: response.body.nextPageToken }', limit: 50 },
    },
    'issue.create': {
      request: 'POST /rest/api/2/issue',
      body: (node) => ({
        fields: {
          project: byId(node.need('project')),
          issuetype: byId(node.need('issueType')),
          summary: node.need('summary'),
          ...issueFields(node, 'additionalFields'),
        },
      }),
    },
    'issue.update': {
      request: `PUT ${ISSUE}`,
      body: (node) => ({
        fields: {
          summary: node.get('updateFields.summary'),
          issuetype: byId(node.get('updateFields.issueType')),
          ...issueFields(node, 'updateFields'),
        },
      }),
    },
    'issue.delete': { request: `DELETE ${ISSUE}`, query: (node) => node.fields('', 'deleteSubtasks') },
    'issue.transitions': {
      request: `GET ${ISSUE}/transitions`,
      query: (node) => node.fields('additionalFields', 'expand transitionId'),
      list: { items: 'response.body.transitions', next: 'undefined' },
    },
    'issue.changelog': { request: `GET ${ISSUE}/changelog`, list: offsetPages('values') },
    'issueComment.add': { request: `POST ${ISSUE}/comment`, body: (node) => ({ body: node.need('comment') }) },
    'issueComment.get': { request: `GET ${ISSUE}/comment/:commentId` },
    'issueComment.getAll': {
      request: `GET ${ISSUE}/comment`,
      query: (node) => node.fields('options', 'expand orderBy'),
      list: offsetPages('comments'),
    },
    'issueComment.update': {
      request: `PUT ${ISSUE}/comment/:commentId`,
      body: (node) => ({ body: node.need('comment') }),
    },
    'issueComment.remove': { request: `DELETE ${ISSUE}/comment/:commentId` },
  },
};
