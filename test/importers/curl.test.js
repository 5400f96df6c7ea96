import fc from 'fast-check';
import { quote } from 'shlex';
import { afterAll, expect, test } from 'vitest';
import { connectionSchema } from '../../src/connections/connections.ts';
import { importCurl } from '../../src/importers/curl/import-curl.ts';
import { writeDocument } from '../../src/workflow/document.ts';
import { startUpstream } from '../support/upstream.js';
import { compileFile, runFile } from '../support/workflow.js';

const upstream = await startUpstream();
const { url } = upstream;
afterAll(upstream.stop);

/** Imports a command, runs its workflow, and gives the request that arrived. Every secret here holds `s3cret`. */
async function send(command, input = {}, environment = {}) {
  const { file, notes, secrets } = importCurl(command, { name: 'shop' });
  expect(writeDocument([file, notes])).not.toContain('s3cret');
  connectionSchema.parse(file.connections.shop);
  const run = await runFile(writeDocument(file), Object.keys(file.workflows)[0], input, {
    environment: { ...secrets, ...environment },
  });
  expect(run.error).toBeUndefined();
  return upstream.requests.at(-1);
}

test("a browser's bash form", async () => {
  const request = await send(String.raw`curl '${url}/notes?tag=a&tag=b%20c' \
    -H 'authorization: Bearer s3cret' \
    -H 'content-type: application/json' -H 'sec-ch-ua-mobile: ?0' -H 'Connection: close' \
    -b 'sid=s3cret2' \
    --data-raw $'{"text":"it\'s {{ 1+1 }}","id":9007199254740993}' --compressed`);
  expect(request).toMatchObject({
    method: 'POST',
    url: '/notes?tag=a&tag=b%20c',
    headers: { authorization: 'Bearer s3cret', cookie: 'sid=s3cret2' },
    text: `{"text":"it's {{ 1+1 }}","id":9007199254740993}`,
  });
  expect(request.headers).not.toHaveProperty('sec-ch-ua-mobile');
});

test("a browser's cmd form", async () => {
  const lines = [
    `curl ^"${url}/notes?a=1^&b=x^%^20y^" ^`,
    '  -H ^"X-Api-Key: s3cret^" ^',
    '  -H "Content-Type: application/json" ^',
    String.raw`  --data-raw ^"^{^\^"text^\^":^\^"it's a ^& b^\^"^}^"`,
  ];
  expect(await send(lines.join('\r\n'))).toMatchObject({
    query: { a: '1', b: 'x y' },
    headers: { 'x-api-key': 's3cret' },
    json: { text: "it's a & b" },
  });
});

test("a vendor's docs: a prompt, placeholders, a form and a pipe", async () => {
  const command = `# Update\n$ curl -sSXPUT ${url}/users/{user_id}/keys/:key \\ \n\u00a0\u00a0-H "Authorization: Token $API_TOKEN" -d role=admin --data-urlencode 'note=a&b' | jq .`;
  expect(await send(command, { user_id: '7', key: 'k' }, { SHOP_AUTHORIZATION: 't' })).toMatchObject({
    method: 'PUT',
    path: '/users/7/keys/k',
    headers: { authorization: 'Token t' },
    text: 'role=admin&note=a%26b',
  });
});

test.each([
  ['ann:s3cret', (user) => `curl -u ${user} ${url}`],
  ['s3cret:', (user) => `curl --user ${user} ${url}`],
  ['ann:s3cret', (user) => `curl ${url.replace('//', `//${user}@`)}`],
])('basic sign-in as %s', async (user, command) => {
  expect((await send(command(user))).headers.authorization).toBe(`Basic ${btoa(user)}`);
});

test('a key in the query goes into the connection, and one in the body becomes an argument', async () => {
  expect((await send(`curl -G ${url}/find -d api_key=s3cret -d q=x`)).query).toEqual({ api_key: 's3cret', q: 'x' });
  const request = await send(`curl ${url} --json '{"login":{"password":"s3cret"}}'`, { password: 'given' });
  expect(request.json).toEqual({ login: { password: 'given' } });
});

test("a webhook's address goes into the connection", async () => {
  const origin = 'https://hooks.slack.com';
  const { file, notes, secrets } = importCurl(`curl ${origin}/services/T1/B1/s3cret --json '{"text":"Hi"}'`);
  expect(writeDocument([file, notes])).not.toContain('s3cret');
  file.connections.slack.baseUrl = url;
  const environment = { SLACK_SECRET_ADDRESS: secrets.SLACK_SECRET_ADDRESS.replace(origin, url) };
  await runFile(writeDocument(file), 'post_slack', {}, { environment });
  expect(upstream.requests.at(-1)).toMatchObject({ path: '/services/T1/B1/s3cret', json: { text: 'Hi' } });
});

test.each([
  ['/bot123456789:AAs3cret-s3cret-s3cret-s3cret-s3cret/sendMessage?chat_id=1', '/sendMessage'],
  ['/v6/0a1b2c3d4e5fs3cret/latest/USD', '/latest/USD'],
  ['/api/webhooks/7/0a1b2c3d4e5fs3cret?wait=true', undefined],
])('the key in the path %s goes into the connection', async (target, path) => {
  expect((await send(`curl '${url}${target}'`)).url).toBe(target);
  expect(Object.values(importCurl(`curl '${url}${target}'`).file.workflows)[0].steps[0].http.path).toBe(path);
});

test('a secret address is sent with the other credentials, and an id stays in the path', async () => {
  const request = await send(`curl -u ann:s3cret ${url}/hook/0a1b2c3d4e5fs3cret`);
  expect(request.headers.authorization).toBe(`Basic ${btoa('ann:s3cret')}`);
  const id = '0a1b2c3d4e5f6a7b8c9d';
  expect(importCurl(`curl ${url}/users/${id}`).secrets).toEqual({});
  expect(Object.values(importCurl(`curl -u a:bc ${url}/user/${id}`).secrets)).toEqual(['bc']);
});

test.each([
  `-H 'Content-Type: text/xml' -d '<Login><wsse:Password Type="text">s3cret</wsse:Password></Login>'`,
  `--json '{"query": "mutation { login(password: \\"s3cret\\") }"}'`,
  `--json '{"fields": [{"name": "password", "value": "s3cret"}]}'`,
  `-d callback=https://discord.com/api/webhooks/1/s3cret`,
  `-H 'Referer: https://shop.test/?token=s3cret'`,
])('a secret that only the workflow could send leaves a gap: %s', (options) => {
  const { file, notes } = importCurl(`curl -X POST ${url}/login ${options}`);
  expect(writeDocument([file, notes])).not.toContain('s3cret');
  expect(compileFile(file).compiled.get('post_login').problems).toContainEqual(
    expect.objectContaining({ severity: 'error', message: expect.stringContaining('__secret_1__ stands for') }),
  );
});

test.each([
  ['/api/b2b-orders-export', '{}'],
  ['/chat', '{"max_token":100,"maxToken":"100"}'],
  ['/users', '{"has_password":"no","email_signature":"Best, Ann"}'],
  ['/scripts', `{"source":"fetch(url, { credentials: 'include' })"}`],
])('%s with %s holds no secret', (path, body) => {
  const { file } = importCurl(`curl https://crm.test${path} --json ${quote(body)}`);
  expect(JSON.stringify(file)).not.toMatch(/__secret_|sensitive|"auth"/);
});

test('a word is put together from any number of quoted pieces', () => {
  const { file } = importCurl(`curl https://crm.test -H X-Note:${`'a'"b"$'c'\\ `.repeat(5000)}.`);
  expect(JSON.stringify(file)).toContain(`"${'abc '.repeat(5000)}."`);
});

test('a file becomes an argument, and is not read', async () => {
  const request = await send(`curl ${url} -F title=Hi -F file=@report.txt`, {
    file: { filename: 'a.txt', text: 'abc' },
  });
  const form = await new Response(request.text, { headers: request.headers }).formData();
  expect([form.get('title'), await form.get('file').text()]).toEqual(['Hi', 'abc']);
  expect(await send(`curl -T report.txt ${url}/up`, { body: btoa('abc') })).toMatchObject({
    method: 'PUT',
    text: 'abc',
  });
});

test('any text in a body arrives as it was', async () => {
  const texts = fc.string({
    unit: fc.constantFrom('{', '}', '{{', '}}', "'", '"', '\\', ' ', '\n', '`', '^', 'é'),
    minLength: 1,
  });
  await fc.assert(
    fc.asyncProperty(texts, async (text) => {
      expect((await send(`curl ${url} -H 'Content-Type: text/plain' --data-raw ${quote(text)}`)).text).toBe(text);
    }),
    { seed: 4, numRuns: 60 },
  );
});

test('names the connection after the host, and says what it left out', () => {
  const { file, notes } = importCurl(
    'curl -k --proxy ann:s3cret@proxy.test https://{subdomain}.zendesk.com/api/v2/tickets.json',
  );
  expect(file.connections).toEqual({ zendesk: { kind: 'http', baseUrl: { env: 'ZENDESK_URL' } } });
  expect(notes.map(({ subject }) => subject)).toEqual(['--insecure', '--proxy', 'zendesk', 'zendesk']);
});

test('a placeholder inside a longer text is pointed out, and a selection of GraphQL is not', () => {
  const { notes } = importCurl(`curl '${url}?q=email:{email}' --json '{"text": "Hi {{name}}", "query": "{me{id}}"}'`);
  expect(notes.map(({ subject }) => subject)).toEqual(['q', 'text']);
});

test('a placeholder for a secret becomes a sensitive argument', () => {
  const [{ input }] = Object.values(importCurl(`curl '${url}/bot<token>/chats/<id>'`).file.workflows);
  expect(input.properties).toEqual({ token: { type: 'string', sensitive: true }, id: { type: 'string' } });
});

test('JSON that is nested without bound becomes an argument', () => {
  const { notes } = importCurl(`curl a.test --json '${'['.repeat(20_000)}${']'.repeat(20_000)}'`);
  expect(notes).toMatchObject([{ subject: 'The body' }]);
});

test.each([
  ['wget example.test', /not a cURL command/],
  ["curl 'example.test", /inside a quote/],
  ['curl example.test -H “Accept: text/csv”', /typographic/],
  ['curl example.test –X PUT', /typographic/],
  [Buffer.from('curl example.test -d name=Zoë', 'latin1'), /not UTF-8/],
  ['curl -s', /no http/],
  ['curl ftp://example.test', /no http/],
  ['curl example.test -H', /--header has no value/],
])('refuses %s', (command, message) => expect(() => importCurl(command)).toThrow(message));
