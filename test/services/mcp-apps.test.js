import { chromium } from 'playwright-core';
import { build } from 'rolldown';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { packageFile } from '../../src/core/package-files.ts';
import { startBridge } from '../support/bridge.js';
import { connectMcp, fileWithCrm } from '../support/mcp.js';
import { startUpstream } from '../support/upstream.js';

const MARKUP = '<img src=x onerror=document.body.remove()>';
const FILE = fileWithCrm(`
workflows:
  deals:
    title: Deals </script><b>
    description: Lists deals.
    view: { as: table, fields: [name, amount] }
    steps: []
    output: { deals: [{ id: 1, name: '${MARKUP}', amount: 5 }, { id: 2, name: Acme, amount: 0 }] }
  report:
    description: Waits for a report.
    view: { as: card }
    steps:
      - id: report
        title: Adding up
        http: { connection: crm, path: /report }
        repeat: { until: '{{ steps.report.body.percent === 100 }}', percent: '{{ steps.report.body.percent }}', every: 100ms, timeout: 2m }
    output: { total: 42 }
  broken:
    description: Fails.
    view: { as: progress }
    steps:
      - fail: '${MARKUP}'
`);

let percent = 40;
let crm, bridge, client, browser, hostScript;

beforeAll(async () => {
  crm = await startUpstream(() => ({ body: { percent } }));
  bridge = await startBridge({ file: FILE, environment: { CRM_URL: crm.url, TOOLSPAN_CALL_WAIT: '1' } });
  client = await connectMcp(bridge);
  browser = await chromium.launch({ executablePath: '/usr/bin/chromium' });
  const input = packageFile('test', 'fixtures', 'app-host.js');
  hostScript = (await build({ input, write: false, output: { format: 'iife' } })).output[0].code;
});

afterAll(async () => {
  await browser?.close();
  await client?.close();
  await bridge?.stop();
  await crm?.stop();
});

/** Does what a host does: calls the tool, reads the page that it names, and shows the one in the other. */
async function show(name) {
  const tool = (await client.listTools()).tools.find((listed) => listed.name === name);
  const [{ text, mimeType }] = (await client.readResource({ uri: tool._meta.ui.resourceUri })).contents;
  expect(mimeType).toBe('text/html;profile=mcp-app');

  const page = await browser.newPage({ offline: true });
  onTestFinished(() => page.close());
  await page.exposeFunction('callTool', (params) => client.callTool(params));
  await page.addScriptTag({ content: hostScript });
  await page.evaluate(([html, result]) => window.showApp(html, result), [text, await client.call(name)]);
  return page.frameLocator('iframe');
}

it('shows a list as a table, and its texts as text', async () => {
  const app = await show('deals');
  await expect.poll(() => app.getByRole('cell').allTextContents()).toEqual([MARKUP, '5', 'Acme', '0']);
  expect(await app.getByRole('columnheader').allTextContents()).toEqual(['name', 'amount']);
  expect(await app.getByRole('heading').textContent()).toBe('Deals </script><b>');
  expect(await app.locator('img, b').count()).toBe(0);
});

it("shows a long run's progress, and then its result as a card", async () => {
  const app = await show('report');
  await app.getByText('Adding up').waitFor();
  const shown = async () => Number(await app.getByRole('progressbar').getAttribute('value'));
  const before = await shown();
  percent = 80;
  await expect.poll(shown).toBeGreaterThan(before);
  percent = 100;
  await expect.poll(() => app.locator('dt, dd').allTextContents()).toEqual(['total', '42']);
});

it('shows a failure', async () => {
  expect(await (await show('broken')).getByRole('alert').textContent()).toContain(MARKUP);
});
