// The installed Chromium, and pages that fail their test on any error, alert or CSP violation.

import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { after, afterEach, before } from 'node:test';
import axe from 'axe-core';
import { chromium } from 'playwright-core';
import { PATIENCE_MS, until } from './until.js';

export const PHONE = { viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true };
export const LAPTOP = { viewport: { width: 1366, height: 768 } };
export const PROJECTORS = [{ width: 1280, height: 720 }, { width: 1920, height: 1080 }];

let browser;
let problems = [];

function findChromium() {
  const names = ['chromium', 'chromium-browser', 'google-chrome'];
  const onPath = process.env.PATH.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  const found = process.env.CHROMIUM ?? onPath.find(existsSync);
  assert.ok(found, 'Chromium is not on PATH. Install it, or set CHROMIUM to its path.');
  return found;
}

before(async () => {
  browser = await chromium.launch({ executablePath: findChromium() });
});
afterEach(async () => {
  const seen = problems;
  await Promise.all(browser.contexts().map((context) => context.close()));
  problems = [];
  assert.deepEqual(seen.slice(0, 10), []);
});
after(() => browser?.close());

/** `expected` matches the console errors that the test itself causes. */
export async function openPage(url, { expected, ...device } = LAPTOP) {
  const page = await (await browser.newContext(device)).newPage();
  page.setDefaultTimeout(PATIENCE_MS);
  // Chromium reports a CSP violation, and a file that did not load, as a console error.
  page.on('console', (message) => {
    if (message.type() === 'error' && !expected?.test(message.text())) problems.push(message.text());
  });
  page.on('pageerror', (error) => problems.push(error.stack));
  page.on('dialog', (dialog) => {
    problems.push(`A script opened a dialog: ${dialog.message()}`);
    return dialog.dismiss();
  });
  await page.goto(url);
  return page;
}

export const button = (scope, name) => scope.getByRole('button', { name, exact: true });

function unlessNavigating(error) {
  if (!error.message.includes('Execution context was destroyed')) throw error;
  return null;
}

/** Waits until the visible elements that `selector` names have this text in them. */
export async function shows(page, selector, text) {
  let seen;
  const hasText = async () => {
    // A student's link loads the page a second time, and a look that falls between the two fails.
    seen = await page.locator(selector).filter({ visible: true }).allInnerTexts().catch(unlessNavigating);
    if (seen === null) return false;
    const shown = seen.join(' ').replace(/\s+/g, ' ');
    return typeof text === 'string' ? shown.includes(text) : text.test(shown);
  };
  await until(hasText, () => `${text} in ${selector}, which has ${JSON.stringify(seen)}`);
}

export const hides = (page, selector) => page.locator(selector).waitFor({ state: 'hidden' });

export async function assertAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run());
  assert.deepEqual(violations.map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.target)}`), []);
}

export async function assertNoSidewaysScroll(page) {
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  assert.ok(width <= page.viewportSize().width, `the page is ${width} pixels wide`);
}
