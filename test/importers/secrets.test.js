import { expect, test } from 'vitest';
import { createSecrets } from '../../src/importers/secrets/secrets.ts';

const random = 'a1B2'.repeat(9);

/** In each, `§` is where the secret stands. */
test.each([
  ['<s:Password Type="x">§</s:Password><Name>Ann</Name>'],
  ['<password>\n<![CDATA[§]]></password>', 'a<b'],
  ['<name>api_key</name><value><string>§</string></value>'],
  ['<login user="ann" password="§"/>'],
  ['<param name="pwd" value="§"/>'],
  ['<field name="securityToken">§</field>'],
  ['Content-Disposition: form-data; name="password"\r\n\r\n§\r\n--x'],
  ['{"name":"password","value":"§"}'],
  ['{"password": "§", "next": 1}', 'a\\"b'],
  ['{"passcode": §}', '123456'],
  [String.raw`"{\"client_secret\":\"§\"}"`],
  ["if (body['token'] !== '§') return"],
  ['user=ann&user%5Bpassword%5D=§&a=1'],
  ['Server=db;Pwd=§;'],
  ['user: ann\npassword: §\n'],
  ['https://maps.test/?q=1&amp;key=§#top'],
  ['postgres://ann:§@db.test/shop'],
  ['Send Bearer § along', random],
  ['Use §.', `ghp_${random}`],
  ['§', `eyJ${random}.eyJ${random}.${random}`],
  ['a § b', '-----BEGIN RSA PRIVATE KEY-----\nabc\n-----END RSA PRIVATE KEY-----'],
  ['(https://hooks.slack.com/§)', 'services/T1/B1/abc'],
  ['https://api.telegram.org/§/getMe?a=1', 'bot1:abc'],
  ['https://chat.googleapis.com/§', 'v1/spaces/A/messages?key=k&token=t'],
  ['https://maker.test/§', `trigger/door/with/key/${random}`],
])('finds the secret in %j', (pattern, secret = 's3cret') => {
  const secrets = createSecrets();
  const masked = secrets.mask(pattern.replace('§', secret));
  expect([masked, secrets.reveal(masked)]).toEqual([
    pattern.replace('§', '__secret_1__'),
    pattern.replace('§', secret),
  ]);
});

test.each([
  '<password>{{ $json.password }}</password><token/>text</a>',
  '{"key": "HELP-1", "nextPageToken": "abc", "author": "Ann", "max_tokens": 100, "token": "{token}"}',
  "const url = base + '?token=' + token + '&a=1', auth = 'Bearer ' + token, kind = a ? 'token' : 'other';",
  "const token = read(), password = `${prefix}x`; if (typeof token === 'string') send({\n  token: data.token\n})",
  'mutation($password: String!) {\n  login(\n    password: $password\n  )\n}',
  `https://docs.test/d/${random}/edit and the sk-learn-documentation-pages`,
  'I forgot my password: can you send a new one?',
])('leaves %j as it is', (text) => expect(createSecrets().mask(text)).toBe(text));
