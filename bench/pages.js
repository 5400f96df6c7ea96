import { HOUR_MS } from '../src/runs/tallies.ts';
import { launchBrowser, openPage, signIn } from '../test/support/browser.js';
import { addPerson, apiWith } from '../test/support/people.js';
import { fillLog, manyTools } from './scale.js';
import { median, round, timed } from './scene.js';

const TYPED = 'Twenty more letters.';

const times = (length, make) => Array.from({ length }, (_, index) => make(index));

/** Each step reads the one before it, so that the canvas is as tall as it can be. */
const chain = (length) => ({
  description: 'For the benchmark',
  steps: times(length, (n) => ({ id: `step_${n}`, set: n === 0 ? 0 : `{{ steps.step_${n - 1} + 1 }}` })),
  output: `{{ steps.step_${length - 1} }}`,
});

const fileAt = (size, baseUrl) => ({
  connections: Object.fromEntries(times(10 * size, (n) => [`system_${n}`, { kind: 'http', baseUrl }])),
  workflows: {
    ...manyTools(100 * size).workflows,
    short_chain: chain(30 * size),
    long_chain: chain(100 * size),
    asking: { description: 'Waits', dedupe: false, steps: [{ approve: { message: 'May it go on?' } }], output: {} },
  },
});

/** The overview reads counts by the hour and by band of duration, and not the log. */
const fillTallies = ({ app }, tools) =>
  app.store.pool.query(
    `INSERT INTO run_tally (hour, workflow, band, calls, errors)
     SELECT $1::int - age, 'tool_' || tool, band, 50, 1
     FROM generate_series(0, 23) AS age, generate_series(1, $2::int) AS tool, generate_series(20, 39) AS band`,
    [Math.floor(Date.now() / HOUR_MS), tools],
  );

/** A bridge with something on every page, and the administrator who looks at it. */
async function filledBridge(scene, size) {
  const crm = await scene.crm();
  let person;
  const install = await scene.install(crm, async (bridge) => {
    await bridge.apply(fileAt(size, crm.url));
    await fillLog(bridge, 20_000 * size);
    await fillTallies(bridge, 10 * size);
    person = await addPerson(bridge, 'administrator');
  });
  const bridge = await scene.toolspan(install);

  async function post(path, body, status) {
    const { body: run } = await apiWith(bridge, { cookie: person.cookie })('POST', `/api/v1/workflows/${path}`, body);
    if (run.status !== status) throw new Error(`${path}: ${JSON.stringify(run).slice(0, 300)}`);
    return run;
  }
  for (let count = 0; count < 10 * size; count++) await post('asking/runs', {}, 'awaiting_approval');
  await post('long_chain/tests', { source: chain(100 * size), input: {} }, 'succeeded');
  return { bridge, person, run: await post('short_chain/runs', {}, 'succeeded') };
}

/** Runs in the page. Both figures count from the start of its loading. */
function figuresOnceShown(text) {
  if (!document.querySelector('main')?.textContent.includes(text)) return undefined;
  const files = performance.getEntries().filter(({ name }) => !name.includes('/api/'));
  return { ms: performance.now(), bytes: files.reduce((sum, { encodedBodySize = 0 }) => sum + encodedBodySize, 0) };
}

const timeTyping = (page) =>
  timed(async () => {
    await page.getByRole('textbox', { name: 'Title' }).pressSequentially(TYPED);
    await page.evaluate(() => new Promise(requestAnimationFrame));
  });

/** Each page's figures at `size` times its smaller size, always in a new profile, with nothing cached. */
async function measureAt(scene, browser, size, rounds) {
  const { bridge, person, run } = await filledBridge(scene, size);
  const visits = {
    'Overview, 10 busy tools': ['/', 'Time to answer'],
    'Workflows, 100': ['/workflows', 'Looks up records'],
    'Runs, 20,000': ['/runs', 'short_chain'],
    'A run of 30 steps': [`/runs/${run.id}`, `step_${30 * size - 1}`],
    'Approvals, 10': ['/approvals', 'May it go on?'],
    'Connections, 10': ['/connections', 'system_1'],
    // The definition comes with the compiler's answer, which also settles the layout.
    'The editor, 100 steps': ['/workflows/long_chain', '"inputSchema"', timeTyping],
  };

  async function visit(path, text, type) {
    const { page, faults } = await openPage(browser, bridge.url);
    await signIn(page, bridge, person);
    await page.goto(path, { waitUntil: 'commit' });
    const loaded = await (await page.waitForFunction(figuresOnceShown, text)).jsonValue();
    const typingMs = await type?.(page);
    if (faults.length > 0) throw new Error(faults.join('\n'));
    await page.context().close();
    return { ...loaded, typingMs };
  }

  const results = {};
  for (const [name, how] of Object.entries(visits)) {
    const samples = [];
    for (let turn = 0; turn < rounds; turn++) samples.push(await visit(...how));
    results[name] = { ms: median(samples.map(({ ms }) => ms)), bytes: samples[0].bytes };
    if (samples[0].typingMs) results['20 keys typed in it'] = { ms: median(samples.map(({ typingMs }) => typingMs)) };
  }
  await bridge.stop();
  return results;
}

/** The time until each main page of the UI shows its data, and the gzipped files that it has loaded by then. */
export async function pages(scene, { rounds }) {
  const browser = await launchBrowser();
  scene.defer(() => browser.close());
  const [small, large] = [await measureAt(scene, browser, 1, rounds), await measureAt(scene, browser, 10, rounds)];
  return Object.entries(small).map(([page, { ms, bytes }]) => ({
    page,
    ms: round(ms),
    'ms at 10 times the size': round(large[page].ms),
    ...(bytes && { 'KB gzipped': round(bytes / 1000) }),
  }));
}
