import { bearerAuth, keyAuth } from '../connections.ts';
import { isFields, type Dynamic, type Fields } from '../dynamic.ts';
import type { App, Operation, Reader } from './app.ts';

const OBJECTS = '/crm/objects/2026-03';

const entriesOf = (value: Dynamic): Fields[] => (Array.isArray(value) ? value.filter(isFields) : []);

function filterGroupsOf(node: Reader): Dynamic {
  return entriesOf(node.get('filterGroupsUi.filterGroupsValues')).map(({ filtersUi }) => ({
    filters: entriesOf(isFields(filtersUi) ? filtersUi.filterValues : undefined).map(
      ({ propertyName, operator = 'EQ', value }) => ({
        // n8n's picker keeps the property's type after a bar.
        propertyName: typeof propertyName === 'string' ? propertyName.split('|')[0] : propertyName,
        operator,
        value,
      }),
    ),
  }));
}

const searchObjects = (type: string): Operation => ({
  request: `POST ${OBJECTS}/${type}/search`,
  isRead: true,
  body: (node) => ({
    query: node.get('additionalFields.query'),
    filterGroups: filterGroupsOf(node),
    properties: node.list('additionalFields.properties'),
    limit: node.pageSize(),
  }),
  list: { items: 'response.body.results', next: '{ after: response.body.paging?.next?.after }', into: 'body' },
});

const ticketProperties = (node: Reader, at: string): Fields =>
  node.fields(
    at,
    'content=description hs_ticket_priority=priority hs_ticket_category=category hubspot_owner_id=ticketOwnerId',
  );

export const hubspot: App = {
  connection: (variable) => ({ baseUrl: 'https://api.hubapi.com', auth: bearerAuth(variable) }),
  defaults: ['contact', 'contact.upsert'],
  operations: {
    'contact.get': { request: `GET ${OBJECTS}/contacts/:contactId` },
    'contact.search': searchObjects('contacts'),
    'contact.upsert': {
      request: `POST ${OBJECTS}/contacts/batch/upsert`,
      body(node) {
        const properties = node.fields(
          'additionalFields',
          'firstname=firstName lastname=lastName company=companyName jobtitle=jobTitle phone=phoneNumber city country',
        );
        return {
          inputs: [
            { idProperty: 'email', id: node.need('email'), properties: { email: node.need('email'), ...properties } },
          ],
        };
      },
      item: 'results[0]',
    },
    'company.get': { request: `GET ${OBJECTS}/companies/:companyId` },
    'deal.get': { request: `GET ${OBJECTS}/0-3/:dealId` },
    'deal.search': searchObjects('0-3'),
    'ticket.get': {
      request: `GET ${OBJECTS}/tickets/:ticketId`,
      query: (node) => ({ properties: node.commas('additionalFields.properties') }),
    },
    'ticket.create': {
      request: `POST ${OBJECTS}/tickets`,
      body: (node) => ({
        properties: {
          subject: node.need('ticketName'),
          hs_pipeline: node.need('pipelineId'),
          hs_pipeline_stage: node.need('stageId'),
          ...ticketProperties(node, 'additionalFields'),
        },
      }),
    },
    'ticket.update': {
      request: `PATCH ${OBJECTS}/tickets/:ticketId`,
      body: (node) => ({
        properties: {
          ...node.fields('updateFields', 'subject=ticketName hs_pipeline=pipelineId hs_pipeline_stage=stageId'),
          ...ticketProperties(node, 'updateFields'),
        },
      }),
    },
  },
};

const CURSOR = '{ cursor: response.body.additional_data?.next_cursor }';
const DEAL_FIELDS = 'currency status lost_reason #value #probability #stage_id #owner_id=user_id';

const record = (request: string, body?: Operation['body']): Operation => ({ request, body, item: 'data' });
const records = (path: string, filters: (node: Reader) => Fields): Operation => ({
  request: `GET /api/v2/${path}`,
  query: (node) => ({ ...filters(node), limit: node.pageSize() }),
  list: { items: 'response.body.data', next: CURSOR },
});
const search = (path: string): Operation => ({
  ...records(`${path}/search`, (node) => ({
    term: node.need('term'),
    exact_match: node.get('exactMatch') ?? node.get('additionalFields.exactMatch'),
    fields: node.commas('additionalFields.fields'),
    ...node.fields('additionalFields', 'organization_id=organizationId person_id=personId status'),
  })),
  list: { items: 'response.body.data.items.map((hit) => hit.item)', next: CURSOR },
});
/** The first of the node's own field and the same among its additional ones. */
const either = (node: Reader, name: string): Dynamic => node.number(name) ?? node.number(`additionalFields.${name}`);
const contacts = (values: Dynamic): Dynamic =>
  Array.isArray(values) ? values.map((value) => ({ value })) : values && [{ value: values }];

/** Notes and leads exist only in version 1 of Pipedrive's API, and the rest only in version 2. */
export const pipedrive: App = {
  connection: (variable, type) => ({
    baseUrl: 'https://api.pipedrive.com',
    auth: /OAuth/i.test(type) ? bearerAuth(variable) : keyAuth('header', 'x-api-token')(variable),
  }),
  defaults: ['deal', 'dealActivity.getAll', 'product.getAll', 'dealProduct.add'],
  operations: {
    'deal.get': record('GET /api/v2/deals/:dealId'),
    'deal.getAll': records('deals', (node) => node.fields('filters', 'filter_id stage_id status owner_id=user_id')),
    'deal.search': search('deals'),
    'deal.create': record('POST /api/v2/deals', (node) => ({
      title: node.need('title'),
      org_id: either(node, 'org_id'),
      person_id: either(node, 'person_id'),
      ...node.fields('additionalFields', DEAL_FIELDS),
    })),
    'deal.update': record('PATCH /api/v2/deals/:dealId', (node) =>
      node.fields('updateFields', `title #org_id #person_id ${DEAL_FIELDS}`),
    ),
    'dealActivity.getAll': records('activities', (node) => ({ deal_id: node.need('dealId') })),
    'person.get': record('GET /api/v2/persons/:personId'),
    'person.getAll': records('persons', (node) => node.fields('additionalFields', 'filter_id=filterId')),
    'person.search': search('persons'),
    'person.create': record('POST /api/v2/persons', (node) => ({
      name: node.need('name'),
      emails: contacts(node.get('additionalFields.email')),
      phones: contacts(node.get('additionalFields.phone')),
      ...node.fields('additionalFields', '#org_id #owner_id'),
    })),
    'organization.get': record('GET /api/v2/organizations/:organizationId'),
    'organization.getAll': records('organizations', (node) => node.fields('filters', 'filter_id=filterId')),
    'organization.search': search('organizations'),
    'organization.create': record('POST /api/v2/organizations', (node) => ({ name: node.need('name') })),
    'activity.get': record('GET /api/v2/activities/:activityId'),
    'activity.getAll': records('activities', (node) =>
      node.fields('additionalFields', 'filter_id=filterId owner_id=user_id'),
    ),
    'activity.create': record('POST /api/v2/activities', (node) => {
      const person = node.number('additionalFields.person_id');
      return {
        ...node.fields('', 'subject type'),
        done: node.coded('done', { 0: false, 1: true }),
        ...node.fields('additionalFields', 'due_date note #deal_id #org_id #owner_id=user_id'),
        participants: person && [{ person_id: person, primary: true }],
        ...node.pairs('additionalFields.customProperties.property', 'name'),
      };
    }),
    'lead.get': record('GET /v1/leads/:leadId'),
    'lead.create': record('POST /v1/leads', (node) => ({
      title: node.need('title'),
      person_id: either(node, 'person_id'),
      organization_id: either(node, 'organization_id'),
      ...node.fields('additionalFields', 'label_ids expected_close_date #owner_id'),
    })),
    'note.get': record('GET /v1/notes/:noteId'),
    'note.getAll': {
      request: 'GET /v1/notes',
      query: (node) => ({
        ...node.fields('additionalFields', 'deal_id lead_id org_id person_id'),
        limit: node.pageSize(),
      }),
      list: { items: 'response.body.data', next: '{ start: response.body.additional_data?.pagination?.next_start }' },
    },
    'note.create': record('POST /v1/notes', (node) => ({
      content: node.need('content'),
      ...node.fields('additionalFields', 'lead_id #deal_id #org_id #person_id'),
    })),
  },
};

const DATA = '/services/data/v66.0';
const CASE_FIELDS =
  'Subject=subject Description=description Status=status Priority=priority Origin=origin Reason=reason AccountId=accountId ContactId=contactId OwnerId=owner';

const getObject = (type: string, id: string): Operation => ({ request: `GET ${DATA}/sobjects/${type}/:${id}` });
const addNote = (id: string): Operation => ({
  request: `POST ${DATA}/sobjects/Note`,
  body: (node) => ({
    ParentId: node.need(id),
    Title: node.need('title'),
    ...node.fields('options', 'Body=body IsPrivate=isPrivate'),
  }),
});

export const salesforce: App = {
  connection: (variable) => ({
    description:
      'The address is your My Domain, such as https://acme.my.salesforce.com. The token URL is /services/oauth2/token there.',
    baseUrl: variable('URL'),
    auth: {
      type: 'oauth2',
      grant: 'client_credentials',
      tokenUrl: variable('TOKEN_URL'),
      clientId: variable('CLIENT_ID'),
      clientSecret: variable('CLIENT_SECRET'),
    },
    escape: { 'query.q': 'soql' },
  }),
  defaults: ['lead', 'search.query'],
  operations: {
    'search.query': {
      request: `GET ${DATA}/query`,
      query: (node) => ({ q: node.query('query') ?? node.need('query') }),
      list: { items: 'response.body.records', next: 'response.body.nextRecordsUrl', limit: 2000 },
    },
    'account.get': getObject('Account', 'accountId'),
    'contact.get': getObject('Contact', 'contactId'),
    'lead.get': getObject('Lead', 'leadId'),
    'opportunity.get': getObject('Opportunity', 'opportunityId'),
    'case.get': getObject('Case', 'caseId'),
    'account.addNote': addNote('accountId'),
    'contact.addNote': addNote('contactId'),
    'lead.addNote': addNote('leadId'),
    'opportunity.addNote': addNote('opportunityId'),
    'case.create': {
      request: `POST ${DATA}/sobjects/Case`,
      body: (node) => ({ Type: node.need('type'), ...node.fields('additionalFields', CASE_FIELDS) }),
    },
    'case.update': {
      request: `PATCH ${DATA}/sobjects/Case/:caseId`,
      body: (node) => node.fields('updateFields', `Type=type ${CASE_FIELDS}`),
    },
    'case.addComment': {
      request: `POST ${DATA}/sobjects/CaseComment`,
      body: (node) => ({
        ParentId: node.need('caseId'),
        ...node.fields('options', 'CommentBody=commentBody IsPublished=isPublished'),
      }),
    },
  },
};
