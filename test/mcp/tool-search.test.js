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

it.each(['what is the weather?', 'constructor', '', '?'])('finds nothing for "%s"', (request) => {
  expect(search(request)).toEqual([]);
});
