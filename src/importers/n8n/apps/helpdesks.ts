import { basicAuth, bearerAuth } from '../connections.ts';
import { Expr, joinText, toJs, type Dynamic, type Fields } from '../dynamic.ts';
import { Gap } from '../gap.ts';
import type { App, Operation, Reader } from './app.ts';

function ticketFields(node: Reader, at: string): Fields {
  const custom = Object.entries(node.pairs(`${at}.customFieldsUi.customFieldsValues`, 'id')).map(([id, value]) => ({
    id: Number(id),
    value,
  }));
  return {
    ...node.fields(
      at,
      'subject status type recipient external_id=externalId #group_id=group assignee_email=assigneeEmail',
    ),
    tags: node.list(`${at}.tags`),
    custom_fields: custom.length > 0 ? custom : undefined,
  };
}

function commentOf(node: Reader): Dynamic {
  const [reply, note] = [node.get('updateFields.publicReply'), node.get('updateFields.internalNote')];
  if (reply !== undefined && note !== undefined) throw new Gap('one request cannot add both a reply and a note');
  return note === undefined ? reply && { body: reply, public: true } : { html_body: note, public: false };
}

function ticketSearch(node: Reader): Dynamic {
  const given = node.get('options.query');
  const filters = Object.entries(node.fields('options', 'status group')).flatMap(([name, value]) =>
    value ? [` ${name}:`, value] : [],
  );
  const search = joinText(['type:ticket', given && ' ', given, ...filters]);
  return given instanceof Expr ? new Expr(`raw(${toJs(search)})`) : search;
}

const numberedPages = (field: string): Operation['list'] => ({
  items: `response.body.${field}`,
  next: 'response.body.next_page',
});

export const zendesk: App = {
  connection: (variable, type) => ({
    description: `The address is https://SUBDOMAIN.zendesk.com.${/OAuth/i.test(type) ? '' : ' The user name is EMAIL/token, and the password an API token.'}`,
    baseUrl: variable('URL'),
    auth: /OAuth/i.test(type) ? bearerAuth(variable) : basicAuth(variable),
    escape: { 'query.query': 'search' },
  }),
  defaults: ['ticket'],
  operations: {
    'ticket.get': { request: 'GET /api/v2/tickets/:id', item: 'ticket' },
    'ticket.getAll': {
      request: 'GET /api/v2/search',
      query: (node) => ({
        query: ticketSearch(node),
        ...node.fields('options', 'sort_by=sortBy sort_order=sortOrder'),
        per_page: node.pageSize(),
      }),
      list: numberedPages('results'),
    },
    'ticket.create': {
      request: 'POST /api/v2/tickets',
      body: (node) => ({
        ticket: { comment: { body: node.need('description') }, ...ticketFields(node, 'additionalFields') },
      }),
      item: 'ticket',
    },
    'ticket.update': {
      request: 'PUT /api/v2/tickets/:id',
      body: (node) => ({ ticket: { comment: commentOf(node), ...ticketFields(node, 'updateFields') } }),
      item: 'ticket',
    },
    'user.get': { request: 'GET /api/v2/users/:id', item: 'user' },
    'user.search': {
      request: 'GET /api/v2/users/search',
      query: (node) => ({ query: node.query('filters.query'), ...node.fields('filters', 'external_id') }),
      list: numberedPages('users'),
    },
  },
};

const STATUSES = { open: 2, pending: 3, resolved: 4, closed: 5 };
const PRIORITIES = { low: 1, medium: 2, high: 3, urgent: 4 };
const SOURCES = { email: 1, portal: 2, phone: 3, chat: 7, mobileHelp: 8, feedbackWidget: 9, OutboundEmail: 10 };
const REQUESTERS = {
  requesterId: 'requester_id',
  email: 'email',
  phone: 'phone',
  uniqueExternalId: 'unique_external_id',
};
const FRESHDESK_FIELDS =
  'name type due_by=dueBy #responder_id=agent #group_id=group #company_id=company #product_id=product';

function requesterOf(node: Reader): Fields {
  const field = node.coded('requester', REQUESTERS, 'requesterId');
  if (typeof field !== 'string') throw new Gap('the kind of its requester is not a fixed value');
  return {
    [field]:
      field === 'requester_id'
        ? node.number('requesterIdentificationValue')
        : node.need('requesterIdentificationValue'),
  };
}

export const freshdesk: App = {
  connection: (variable) => ({
    description: 'The address is https://DOMAIN.freshdesk.com.',
    baseUrl: variable('URL'),
    auth: { type: 'basic', username: variable('KEY'), password: 'X' },
  }),
  defaults: ['ticket'],
  operations: {
    'ticket.get': { request: 'GET /api/v2/tickets/:ticketId' },
    'ticket.getAll': {
      request: 'GET /api/v2/tickets',
      query: (node) => ({
        ...node.fields(
          'options',
          'company_id=companyId email=requesterEmail requester_id=requesterId updated_since=updatedSince order_type=order',
        ),
        include: node.commas('options.include'),
        per_page: node.pageSize(),
      }),
      list: { items: 'response.body', next: 'response.links.next', limit: 5 },
    },
    'ticket.create': {
      request: 'POST /api/v2/tickets',
      body: (node) => ({
        ...requesterOf(node),
        status: node.coded('status', STATUSES, 'pending'),
        priority: node.coded('priority', PRIORITIES, 'low'),
        source: node.coded('source', SOURCES, 'portal'),
        ...node.fields('options', `subject description ${FRESHDESK_FIELDS}`),
        tags: node.list('options.tags'),
      }),
    },
    'ticket.update': {
      request: 'PUT /api/v2/tickets/:ticketId',
      body: (node) => ({
        status: node.coded('updateFields.status', STATUSES),
        priority: node.coded('updateFields.priority', PRIORITIES),
        ...node.fields('updateFields', FRESHDESK_FIELDS),
        tags: node.list('updateFields.tags'),
      }),
    },
    'contact.get': { request: 'GET /api/v2/contacts/:contactId' },
    'contact.getAll': {
      request: 'GET /api/v2/contacts',
      query: (node) => node.fields('filters', 'email phone mobile company_id state'),
      list: { items: 'response.body', next: 'undefined' },
    },
  },
};

const INCIDENT_FIELDS =
  'description caller_id impact urgency state category subcategory assigned_to assignment_group contact_type close_code close_notes';

const recordOptions = (node: Reader): Fields => ({
  ...node.fields('options', 'sysparm_display_value sysparm_exclude_reference_link'),
  sysparm_fields: node.commas('options.sysparm_fields'),
});
const getRecord = (table: string): Operation => ({
  request: `GET /api/now/table/${table}/:id`,
  query: recordOptions,
  item: 'result',
});
const listRecords = (table: string): Operation => ({
  request: `GET /api/now/table/${table}`,
  query: (node) => ({
    sysparm_query: node.query('options.sysparm_query'),
    ...recordOptions(node),
    sysparm_limit: node.pageSize(),
  }),
  list: { items: 'response.body.result', next: 'response.links.next', limit: 50 },
});

export const serviceNow: App = {
  connection: (variable, type) => ({
    description: 'The address is https://INSTANCE.service-now.com.',
    baseUrl: variable('URL'),
    auth: /basic/i.test(type) ? basicAuth(variable) : bearerAuth(variable),
    escape: { 'query.sysparm_query': 'servicenow-query' },
  }),
  defaults: ['user', 'user.get', 'incident.get', 'tableRecord.get'],
  operations: {
    'incident.get': getRecord('incident'),
    'incident.getAll': listRecords('incident'),
    'incident.create': {
      request: 'POST /api/now/table/incident',
      body: (node) => ({
        short_description: node.need('short_description'),
        ...node.fields('additionalFields', INCIDENT_FIELDS),
      }),
      item: 'result',
    },
    'incident.update': {
      request: 'PATCH /api/now/table/incident/:id',
      body: (node) => node.fields('updateFields', `${INCIDENT_FIELDS} work_notes hold_reason`),
      item: 'result',
    },
    'tableRecord.get': getRecord(':tableName'),
    'tableRecord.getAll': listRecords(':tableName'),
    'user.getAll': listRecords('sys_user'),
  },
};

export const slack: App = {
  connection: (variable) => ({
    baseUrl: 'https://slack.com/api',
    auth: bearerAuth(variable),
    failWhen: '{{ response.status >= 400 || response.body?.ok === false }}',
    escape: { 'body.text': 'slack' },
  }),
  defaults: ['message', 'message.post'],
  operations: {
    'message.post': {
      request: 'POST /chat.postMessage',
      body: (node) => ({
        channel: node.get('channelId') ?? node.get('user') ?? node.need('channel'),
        text: node.need('text'),
        thread_ts: node.get('otherOptions.thread_ts.replyValues.thread_ts') ?? node.get('otherOptions.thread_ts'),
        ...node.fields('otherOptions', 'mrkdwn link_names unfurl_links unfurl_media'),
      }),
    },
  },
};
