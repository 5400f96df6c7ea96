import { expect, it } from 'vitest';
import { indexTools } from '../../src/mcp/tools/tool-index.ts';

const tool = (title, description = '', properties = {}) => ({
  name: title.toLowerCase().replaceAll(' ', '_'),
  title,
  description,
  inputSchema: { type: 'object', properties },
  annotations: { readOnlyHint: /^(Get|List|Count|Search)/.test(title) },
});

// Each wanted tool stands after its rivals, so none wins a tie.
const search = indexTools([
  tool('Create invoice reminder template', 'Creates a template for reminders of an invoice.'),
  tool('Delete invoice'),
  tool('Create invoice'),
  tool('List invoices'),
  tool('Count invoices'),
  tool('Update shipment address'),
  tool('Update shipment carrier', '', { speed: { enum: ['overnight', 'economy'] } }),
  tool('Get user'),
  tool('Get current user'),
  tool('Create organization'),
  tool('Search organizations'),
  tool('Follow supplier'),
  tool('Unfollow supplier'),
  tool('Approve expense'),
  tool('List purchase orders'),
  tool('Approve purchase order'),
  { name: 'reconcile', description: 'Matches bank statements to the ledger.', inputSchema: { type: 'object' } },
]);

it.each([
  ['the plainer of two tools', 'create invoice', 'create_invoice'],
  ['an everyday verb', 'could you please raise an invoice for Acme', 'create_invoice'],
  ['a verb in a later clause', 'that invoice is wrong, get rid of it', 'delete_invoice'],
  ['a tool that reads, for a question', 'which invoices are overdue?', 'list_invoices'],
  ['a phrase', 'how many invoices are there?', 'count_invoices'],
  ['a synonym', 'look for a company', 'search_organizations'],
  ['the caller', 'show my account', 'get_current_user'],
  ['the undoing of a verb', 'stop following this supplier', 'unfollow_supplier'],
  ['initials', 'sign off the PO', 'approve_purchase_order'],
  ['a shortened word', 'recon', 'reconcile'],
  ['a misspelt word', 'approve the purchse', 'approve_purchase_order'],
  ["an argument's choice", 'make the shipment overnight', 'update_shipment_carrier'],
  ['another form of a word in a description', 'matching a statement', 'reconcile'],
  ['past words in quotes', 'get the invoices with "reminder template"', 'list_invoices'],
  ['past an address', 'look up reminder@template.example', 'get_user'],
  ['an exact name', 'create_invoice_reminder_template', 'create_invoice_reminder_template'],
])('finds %s', (_what, request, wanted) => {
  expect(search(request)[0].name).toBe(wanted);
});

const needing = (definition, ...required) => ({ ...definition, inputSchema: { ...definition.inputSchema, required } });
const described = (description) => ({ description });

// In each case the last tool is the wanted one.
it.each([
  [
    "an argument's description",
    'what is the tracking code?',
    [tool('Get order'), tool('Get parcel', '', { id: described('The tracking code.') })],
  ],
  ['a list, for a plural', 'what are the rates?', [tool('Get rate'), tool('List rates')]],
  ['one thing, for a singular', 'search the rate', [tool('Get rates'), tool('Get rate')]],
  [
    'the tool that takes what a number identifies',
    'add a note to order 12',
    [
      tool('Add note', 'Keeps a draft. It may name an order.'),
      needing(tool('Create note', '', { orderId: {} }), 'orderId'),
    ],
  ],
  [
    'the tool with more options',
    'change the order',
    [tool('Update order address'), tool('Update order details', '', { due: {}, owner: {} })],
  ],
  ['the tool that is not deprecated', 'list orders', [tool('List orders', 'Deprecated.'), tool('List all orders')]],
  ['a write, for an unknown verb', 'expedite order 12', [tool('Get order'), tool('Update order')]],
  ['a read, for "can"', 'can Anna change the order?', [tool('Update order'), tool('Get order')]],
  ['a compound', 'list the time sheets', [tool('List time zones'), tool('List timesheets')]],
  ['the plural of an acronym', 'list our SKUs', [tool('List orders'), tool('List SKU prices')]],
  ['a bare name', 'what orders does jdoe have?', [tool('List shop orders'), tool('List user orders')]],
  [
    'past the name of a thing',
    'delete the task of the budget project',
    ['Delete budget', 'Delete task'].map((title) => needing(tool(title, '', { project: {} }), 'project')),
  ],
  [
    'a route by its method',
    'create an order',
    [tool('Create order note'), { ...tool('POST /api/v2/orders'), name: 'post_api_v2_orders' }],
  ],
  [
    "a system's own word, from how its arguments are described",
    'delete the product',
    [
      ...['Price', 'Stock', 'Weight'].map((fact) =>
        tool(`Get ${fact}`, '', { sku: described(`${fact} of this product`) }),
      ),
      tool('Delete order'),
      tool('Delete SKU'),
    ],
  ],
])('prefers %s', (_what, request, tools) => {
  expect(indexTools(tools)(request)[0].name).toBe(tools.at(-1).name);
});

it.each(['what is the weather?', 'weather forecast', 'constructor', '', '?'])('finds nothing for "%s"', (request) => {
  expect(search(request)).toEqual([]);
});
