import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { AxeBuilder } from '@axe-core/playwright';
import { chromium } from 'playwright-core';

export const SCREENS = { desktop: { width: 1440, height: 900 }, phone: { width: 390, height: 844 } };
const WAIT_MS = 30_000;

function findChromium() {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const found = ['chromium', 'chromium-browser', 'google-chrome']
    .flatMap((name) => folders.map((folder) => join(folder, name)))
    .find(existsSync);
  if (!found) throw new Error('These tests need chromium on PATH');
  return found;
}

export const launchBrowser = () =>
  chromium.launch({ executablePath: findChromium(), args: ['--disable-gpu', '--disable-quic'] });

/**
 * A page in a profile of its own. `faults` gathers what must not happen on any page: an error in the console, an
 * uncaught exception, a script's dialog, and a request to another site.
 */
export async function openPage(browser, baseURL, { viewport = SCREENS.desktop, ...options } = {}) {
  const context = await browser.newContext({ baseURL, viewport, reducedMotion: 'reduce', ...options });
  context.setDefaultTimeout(WAIT_MS);
  const page = await context.newPage();
  const faults = [];
  page.on(
    'console',
    (message) => message.type() === 'error' && faults.push(`${message.text()} ${message.location().url}`),
  );
  page.on('pageerror', (error) => faults.push(error.stack));
  page.on('dialog', (dialog) => {
    if (dialog.type() !== 'beforeunload') faults.push(`A dialog opened: ${dialog.message()}`);
    return dialog.accept();
  });
  page.on('request', (request) => {
    if (/^https?:/.test(request.url()) && !request.url().startsWith(baseURL)) faults.push(`Loaded ${request.url()}`);
  });
  return { page, faults };
}

/** One line for each element that axe finds a serious or critical fault in. */
export async function seriousViolations(page) {
  // Sending and compiling axe again would cost more than running it.
  const axeSource = (await page.evaluate(() => 'axe' in window)) ? ';' : undefined;
  const { violations } = await new AxeBuilder({ page, axeSource })
    .setLegacyMode()
    .options({ resultTypes: ['violations'] })
    .analyze();
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) =>
      nodes.map(({ html, failureSummary }) => `${id}: ${html.slice(0, 200)} ${failureSummary}`),
    );
}

/** Gives the page the session of a person from `addPerson`. */
export function signIn(page, { url }, { cookie }) {
  const cookies = [...cookie.matchAll(/([^\s=;]+)=([^;]*)/g)].map(([, name, value]) => ({ name, value, url }));
  return page.context().addCookies(cookies);
}
