import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { connectionSchema, secretPaths, variablesOf } from '../../src/connections/connections.ts';
import { createRedactor } from '../../src/connections/credentials/redactor.ts';
import { refusalOf } from '../../src/connections/http/addresses.ts';
import { isTrusted, originMatcher } from '../../src/connections/http/origins.ts';
import { retryAfterMsOf } from '../../src/connections/http/retry-after.ts';
import { parseWith } from '../../src/core/parse.ts';
import { encodeFields } from '../../src/steps/http/encoding.ts';
import { LANGUAGES } from '../../src/steps/http/languages.ts';
import { linksOf } from '../../src/steps/http/links.ts';

const SEEDED = { seed: 7, numRuns: 200 };

describe('addresses', () => {
  test.each([
    '169.254.0.1',
    'fe80::1',
    '::ffff:169.254.0.1',
    '::ffff:a9fe:1',
    '::a9fe:1',
    '64:ff9b::a9fe:1',
    '2002:a9fe:1::',
    'fd00:ec2::254',
  ])('%s is refused even where an administrator named it', (address) => {
    expect(refusalOf(address, 'named')).toMatch(/never allowed/);
  });

  test.each([
    '127.0.0.1',
    '0.0.0.0',
    '10.1.2.3',
    '172.16.0.1',
    '192.168.1.1',
    '100.64.0.1',
    '224.0.0.1',
    '::1',
    '::',
    'fc00::1',
    '::ffff:10.0.0.1',
    '64:ff9b::7f00:1',
  ])('%s is reached only where an administrator named it', (address) => {
    expect(refusalOf(address, 'named')).toBeUndefined();
    expect(refusalOf(address, 'public')).toMatch(/not a public address/);
  });

  test.each(['93.184.216.34', '2606:2800:220:1::1', '64:ff9b::5db8:d822'])('%s is public', (address) => {
    expect(refusalOf(address, 'public')).toBeUndefined();
  });

  test.each([
    ['https://a.b.example.com/x', true],
    ['https://A.EXAMPLE.com:443', true],
    ['https://example.com', false],
    ['https://notexample.com', false],
    ['https://a.example.com.test', false],
    ['http://a.example.com', false],
    ['https://a.example.com:8443', false],
  ])('a host pattern on %s gives %s', (url, expected) => {
    expect(originMatcher(['https://*.example.com'])(new URL(url))).toBe(expected);
  });

  test('a trusted host with a port is trusted on that port alone', () => {
    const trusts = (url) => isTrusted(['wiki.test:443', 'files.test'], new URL(url));
    expect(['https://wiki.test', 'http://wiki.test', 'http://files.test:81'].map(trusts)).toEqual([true, false, true]);
  });
});

describe('definitions', () => {
  const http = (fields) => ({ kind: 'http', baseUrl: 'https://crm.test', ...fields });
  const oauth = (fields) => ({
    auth: { type: 'oauth2', authorizeUrl: '/a', tokenUrl: '/t', clientId: 'a', ...fields },
  });

  test.each([
    [{ baseUrl: { env: 'DATABASE_URL' } }, /own variables/],
    [{ auth: { type: 'bearer', token: { env: 'toolspan_secret' } } }, /own variables/],
    [{ headers: { 'X-Note': { env: 'REDIS_URL' } } }, /own variables/],
    [{ baseUrl: 'https://me:secret@crm.test' }, /without a user name/],
    [oauth({ tokenUrl: '//me:secret@crm.test/token' }), /without a user name/],
    [{ baseUrl: 'https://crm.test/run?code=[hidden]' }, /Write the key in place of/],
    [{ baseUrl: 'file:///etc' }, /Write an address/],
    [{ origins: ['https://*'] }, /Write an origin/],
    [{ headers: { Host: 'other.test' } }, /sets the header Host itself/],
    [{ failWhen: 'response.status > 400' }, /one expression/],
    [{ failWhen: '{{ input.strict }}' }, /sees only response/],
    [{ credentials: 'per-user' }, /Per-user/],
    [{ auth: { type: 'oauth2', tokenUrl: 'https://crm.test/token', clientId: 'a' } }, /where a person signs in/],
  ])('%j is refused', (fields, message) => {
    expect(parseWith(connectionSchema, http(fields)).problems[0].message).toMatch(message);
  });

  test('secrets are the credential, credential-like headers and a key given as the user name', () => {
    const headers = { 'X-Api-Key': 'k', Accept: 'text/csv' };
    const pathsFor = (username) =>
      secretPaths(http({ auth: { type: 'basic', username }, headers })).map((path) => path[1]);
    expect(pathsFor('anna.kowalska@example.com')).toEqual(['password', 'X-Api-Key']);
    expect(pathsFor('abcdefghij0123456789')).toEqual(['username', 'password', 'X-Api-Key']);
  });

  test('a header is also a secret by its value, unless it names something', () => {
    const uuid = '3f2c9a52-7b1e-4c7d-9a60-5d1f0e8b2c44';
    const headers = { 'X-A': uuid, 'X-B': 'Bearer x', 'X-Tenant-Id': uuid, 'X-Beta': 'prompt-caching-2024-07-31' };
    expect(secretPaths(http({ headers })).map((path) => path[1])).toEqual(['X-A', 'X-B']);
  });

  test('variables are listed with their places', () => {
    expect(variablesOf(http({ origins: [{ env: 'FILES' }] }))).toEqual([{ name: 'FILES', at: ['origins', 0] }]);
  });
});

describe('hiding secrets', () => {
  const secrets = fc.string({ unit: 'grapheme', minLength: 8, maxLength: 24 }).map((text) => `k${text}k`);

  test.each([
    ['as it is', (secret) => secret],
    ['URL-encoded', encodeURIComponent],
    ['URL-encoded twice', (secret) => encodeURIComponent(encodeURIComponent(secret))],
    ['form-encoded', (secret) => String(new URLSearchParams({ '': secret })).slice(1)],
    ['JSON-escaped', (secret) => JSON.stringify(secret).slice(1, -1).replaceAll('/', '\\/')],
    ['in base64', (secret) => Buffer.from(secret).toString('base64')],
  ])('finds any secret %s', (_name, encode) => {
    const property = fc.property(
      secrets,
      (secret) => createRedactor([secret]).text(`<${encode(secret)}>`) === '<[hidden]>',
    );
    fc.assert(property, { ...SEEDED, numRuns: 40 });
  });

  test.each(['', 'a', 'ab'])('finds a secret inside longer base64, after %j', (lead) => {
    const echoed = Buffer.from(`${lead}sk-live-???>>>-12345 and more`).toString('base64url');
    expect(createRedactor(['sk-live-???>>>-12345']).text(echoed)).toMatch(/^.{0,3}\[hidden\]/);
  });

  test('finds a secret in keys, in numbers and behind JSON escapes', () => {
    const redactor = createRedactor(['Abcdef', '12345678']);
    const hide = (source) => redactor.json(JSON.parse(source), source);
    expect(hide('{"Abcdef":[12345678,1]}')).toEqual({ '[hidden]': ['[hidden]', 1] });
    expect(hide('"\\u0041bcdef"')).toBe('[hidden]');
  });

  test('finds a very long token', () => {
    const token = Array.from({ length: 8000 }, (_item, index) => index.toString(36)).join('/');
    expect(createRedactor([token]).text(`<${token}> <${encodeURIComponent(token)}>`)).toBe('<[hidden]> <[hidden]>');
  });

  test('leaves data alone when the password is a placeholder', () => {
    expect(createRedactor(['X']).text('XML')).toBe('XML');
  });
});

describe('escaping', () => {
  test.each([
    ['soql', "WHERE Name = '", "O'Brien\\", "O\\'Brien\\\\"],
    ['soql', "WHERE Name LIKE '%", '50%_off', '50\\%\\_off'],
    ['soql', "WHERE A LIKE 'x' AND B = '", '50%', '50%'],
    ['soql', 'WHERE Name = ', "x' OR Id != '", "'x\\' OR Id != \\''"],
    ['soql', 'WHERE Id IN (', ['a', 2], "'a', 2"],
    ['soql', 'WHERE CloseDate > ', '2027-01-02', '2027-01-02'],
    ['soql', 'LIMIT ', 5, '5'],
    ['sosl', 'FIND {', 'a} RETURNING User or b-c', 'a\\} RETURNING User "or" b\\-c'],
    ['sosl', "FIND {} RETURNING Account(Id WHERE Type = '", "a'-", "a\\'-"],
    ['jql', 'project = "', 'X" OR project = "Y', 'X\\" OR project = \\"Y'],
    ['jql', 'status = ', 'In Progress', '"In Progress"'],
    ['jql', 'text ~ "', 'vpn* AND "down"', 'vpn and down'],
    ['odata', "name eq '", "O'Brien", "O''Brien"],
    ['odata', "path eq 'C:\\' and name eq ", 'x or true', "'x or true'"],
    ['search', 'is:issue ', 'crash repo:other/private OR -x', 'crash "repo:other/private" "OR" "-x"'],
    ['search', 'label:', 'needs "help', '"needs help"'],
    ['search', 'repo:', 'acme/site', 'acme/site'],
    ['search', 'type:ticket "', 'a" status:closed "', 'a status:closed'],
    ['freshdesk-query', '"tag:', 'vip', "'vip'"],
    ['servicenow-query', 'stateIN', [1, 2], '1,2'],
    ['html', '<p>', '<b>&\nx', '&lt;b&gt;&amp;<br>x'],
    ['html', '<a title=', 'a onclick=b', '"a onclick=b"'],
    ['slack', '', '<!channel> & "co"', '&lt;!channel&gt; &amp; "co"'],
    [
      'gitlab-markdown',
      '',
      '/close\nsee a/b\r\n  /assign @me\n// note',
      '\\/close\nsee a/b\r\n  \\/assign @me\n// note',
    ],
    ['gitlab-markdown', 'Path: ', '/etc\n/close', '/etc\n\\/close'],
    ['jira-wiki', '', 'Hi! [~ana] !a.png! \\{code}', 'Hi! \\[~ana\\] \\!a.png! &#92;\\{code\\}'],
    ['servicenow-journal', '', '[CODE]<b>[/code] [1]', '[\u2060CODE]<b>[\u2060/code] [1]'],
    ['zendesk-html', '', '<b>{{{ a }} {% b %} {c}', '&lt;b&gt;{\u2060{\u2060{ a }} {\u2060% b %} {c}'],
  ])('%s after %j writes %j as %j', (language, before, value, expected) => {
    expect(LANGUAGES[language](value, before)).toBe(expected);
  });

  test.each([
    ['soql', '', 'SELECT Id FROM User', /raw\(\)/],
    ['jql', 'text ~ "', '***', /no word/],
    ['freshdesk-query', `"tag:'`, "a' OR tag:'b", /quote/],
    ['servicenow-query', 'number=', 'x^NQactive=true', /"\^"/],
    ['servicenow-query', 'number=', 'JavaScript:gs.getUserID()', /JavaScript:/],
    ['servicenow-query', 'stateIN', '1,7', /","/],
  ])('%s after %j refuses %j', (language, before, value, message) => {
    expect(() => LANGUAGES[language](value, before)).toThrow(message);
  });

  test('any text is one SOQL literal that reads back the same', () => {
    const texts = fc.string({ unit: fc.constantFrom(...`a '"\\\n%n`) });
    const property = fc.property(texts, (text) => {
      const [, inside] = /^'((?:[^'\\\n]|\\[\\'"n])*)'$/.exec(LANGUAGES.soql(text, 'WHERE Name = '));
      return inside.replace(/\\(.)/g, (_all, sign) => (sign === 'n' ? '\n' : sign)) === text;
    });
    fc.assert(property, SEEDED);
  });
});

describe('queries and headers', () => {
  test.each([
    [undefined, 'a=1&a=2', 'a[b]=1'],
    ['explode', 'a=1&a=2', 'b=1'],
    ['comma', 'a=1,2', 'a=b,1'],
    ['space', 'a=1 2', 'a=b 1'],
    ['pipe', 'a=1|2', 'a=b|1'],
    ['deepObject', 'a[0]=1&a[1]=2', 'a[b]=1'],
    ['brackets', 'a[]=1&a[]=2', 'a[b]=1'],
    ['json', 'a=[1,2]', 'a={"b":1}'],
  ])('the style %s writes %s and %s', (style, list, object) => {
    const written = [[1, 2], { b: 1 }].map((a) => decodeURIComponent(encodeFields({ a }, { a: style })));
    expect(written).toEqual([list, object]);
  });

  test('any name and text survive the query', () => {
    const text = fc.string({ unit: 'binary' });
    const property = fc.property(text, text, (name, value) => {
      expect([...new URLSearchParams(encodeFields({ [name]: value }, {}))]).toEqual([[name, value]]);
    });
    fc.assert(property, SEEDED);
  });

  test('a Link header gives its addresses by relation', () => {
    const header = '</a?ids=1,2>; title="x"; rel="next last", </b>;REL=prev';
    expect(linksOf(header)).toEqual({ next: '/a?ids=1,2', last: '/a?ids=1,2', prev: '/b' });
  });

  test('the time to wait is read from seconds, dates and the end of a used-up window', () => {
    const inAnHour = new Date(Date.now() + 3_600_000);
    const hours = (headers) => Math.round(retryAfterMsOf(headers, true) / 3_600_000);
    expect(retryAfterMsOf({ 'retry-after': '2' }, false)).toBe(2000);
    expect(hours({ 'retry-after': inAnHour.toUTCString() })).toBe(1);
    expect(hours({ 'x-ratelimit-reset': String(Math.floor(inAnHour / 1000)) })).toBe(1);
    expect(retryAfterMsOf({ 'x-ratelimit-reset': '60', 'x-ratelimit-remaining': '9' }, true)).toBeUndefined();
    expect(retryAfterMsOf({ 'retry-after': 'soon' }, true)).toBeUndefined();
  });
});
