import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { ADMIN_KEY } from '../support/bridge.js';
import { launchBrowser, openPage, seriousViolations } from '../support/browser.js';
import { startClientSite } from '../support/client-site.js';
import { ERAS } from '../support/mcp.js';
import { addPerson, PASSWORD } from '../support/people.js';
import { startBridgeProcess } from '../support/program.js';
import { testEnvironment } from '../support/store.js';
import { beginSignIn } from './sign-in-client.js';

const FILE = `
toolspan: 1
workflows:
  whoami: { title: Who am I, description: Names the caller., steps: [], output: { name: '{{ caller.name }}' } }
servers:
  default: { access: { roles: [member] } }
`;

let browser, site, place, bridge, person;

beforeAll(async () => {
  [browser, site, place] = await Promise.all([launchBrowser(), startClientSite(), testEnvironment()]);
  const file = join(place.dataFolder, 'tools.yaml');
  writeFileSync(file, FILE);
  // A process of its own, since Node reads the site's certificate only at start.
  const environment = { ...place.environment, ...site.environment };
  bridge = await startBridgeProcess({
    dataFolder: place.dataFolder,
    args: ['--config', file],
    key: ADMIN_KEY,
    environment,
  });
  person = await addPerson(bridge, 'member', { name: 'Mia' });
});

afterAll(async () => {
  await Promise.all([browser?.close(), bridge?.stop(), site?.stop()]);
  await place?.remove();
});

async function newPage() {
  const opened = await openPage(browser, bridge.url);
  onTestFinished(() => opened.page.context().close());
  return opened;
}

async function signIn(page) {
  await page.getByLabel('E-mail').fill(person.email);
  await page.getByLabel('Password', { exact: true }).fill(PASSWORD);
  await page.getByRole('button', { name: 'Sign in' }).click();
  await page.getByRole('button', { name: 'Deny' }).waitFor();
}

const WAYS = {
  'dynamic registration': { shown: ['Allow Official', 'Not verified'], documentUrl: () => undefined },
  'a metadata document': {
    shown: ['Allow Documented', 'Published at client.test'],
    documentUrl: () =>
      site.publish('/client.json', (client_id) => ({
        client_id,
        client_name: 'Documented',
        redirect_uris: ['http://127.0.0.1/callback'],
      })),
  },
};

test.for(ERAS.flatMap((era) => Object.keys(WAYS).map((way) => [era, way])))(
  'the official %s client signs in by %s, and calls a tool',
  async ([era, way]) => {
    const { page, faults } = await newPage();
    const client = await beginSignIn(bridge, page, { era, clientMetadataUrl: WAYS[way].documentUrl() });
    await signIn(page);
    const consent = await page.getByRole('main').innerText();
    for (const text of [...WAYS[way].shown, client.redirectUrl, 'Who am I']) expect(consent).toContain(text);
    expect(faults).toEqual([]);

    await page.getByRole('button', { name: 'Allow' }).click();
    const mcp = await client.connect();
    expect((await mcp.callTool({ name: 'whoami' })).structuredContent).toEqual({ name: 'Mia' });
  },
);

test('a client that is denied is told so, and gets no code', async () => {
  const { page } = await newPage();
  const client = await beginSignIn(bridge, page, { era: 'modern' });
  await signIn(page);
  await page.getByRole('button', { name: 'Deny' }).click();
  const answer = await client.answer();
  expect(answer.error).toBe('access_denied');
  expect(answer.code).toBeUndefined();
});

test('the link that the first start prints makes the administrator, and leads to a first tool', async () => {
  const { page, faults } = await newPage();
  await page.goto((await bridge.printed(/http\S+\/setup\?\S+/))[0]);
  await page.getByLabel('E-mail').fill('ada.lovelace@example.com');
  await page.getByLabel('Password', { exact: true }).fill(PASSWORD);
  expect(await seriousViolations(page)).toEqual([]);
  await page.getByRole('button', { name: 'Create account' }).click();
  await page.waitForURL('/workflows/new');
  expect(await page.getByRole('navigation').innerText()).toContain('Ada Lovelace');
  expect(faults).toEqual([]);
});
