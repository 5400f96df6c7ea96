import { expect, test } from 'vitest';
import { connectionNameFor, nameFor, pathUnder, readAddress } from '../../ui/src/editor/first-tool/first-draft.ts';

test('an address gives its arguments in either spelling, and a key in it is set apart', () => {
  expect(
    readAddress(' https://crm.example.com:8443/v2/{id}/deals?q={{ input.text }}&tag=a%20b&api_key=s3#top'),
  ).toEqual({
    origin: 'https://crm.example.com:8443',
    path: '/v2/{{ input.id }}/deals',
    query: { q: '{{ input.text }}', tag: 'a b' },
    argumentNames: ['id', 'text'],
    key: { name: 'api_key', value: 's3' },
  });
});

test.each(['key', 'appid', 'client_secret', 'password', 'subscription-key'])('%s stays out of the workflow', (name) => {
  const { query, key } = readAddress(`https://example.com/?author=ada&${name}=s3`);
  expect({ query, key }).toEqual({ query: { author: 'ada' }, key: { name, value: 's3' } });
});

test.each([
  ['https://example.com/?key=a&token=b', 'Leave token out'],
  ['crm.example.com/customers', 'whole address'],
  ['https://{tenant}.example.com/', 'host must be fixed'],
  ['https://ada:secret@example.com/', 'user name and password'],
  ['https://example.com/{a b}', 'as {name}'],
  ['https://example.com/?tag=a&tag=b', 'each query field once'],
])('%s is refused with its cause', (text, cause) => {
  expect(() => readAddress(text)).toThrow(cause);
});

test("a connection is reused only for an address under its base URL's own segments", () => {
  const address = readAddress('https://crm.example.com/v2/deals');
  const bases = ['https://crm.example.com/v2/', 'https://crm.example.com/v', 'https://crm.example.co', ''];
  expect(bases.map((base) => pathUnder(base, address))).toEqual(['/deals', undefined, undefined, undefined]);
});

test.each([
  ['Finds a customer by tax number.', 'find_customer'],
  ['Looks up one customer, fast', 'look_up_customer'],
  ["Searches the customer's open deals", 'search_customer_open_deals'],
  ['42 résumés', 'resume'],
  ['', ''],
])('the name follows from "%s"', (description, name) => {
  expect(nameFor(description)).toBe(name);
});

test('a connection is named after its host', () => {
  const origins = ['https://api.acme-crm.com', 'https://shop.co.uk', 'http://127.0.0.1:4010'];
  expect(origins.map(connectionNameFor)).toEqual(['acme-crm', 'shop', 'api']);
});
