// The three pages in the engines of Firefox and Safari. Every other test uses Chromium.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { startFirefox, startWebKit } from './support/engines.js';
import { findMisfits } from './support/misfits.js';
import { startServer } from './support/server.js';
import { until } from './support/until.js';

function readText(selector) {
  const visible = [...document.querySelectorAll(selector)].filter((element) => element.getClientRects().length);
  return visible.map((element) => element.innerText).join(' ').replace(/\s+/g, ' ');
}

/** The middle of the control of that name, once it can be pressed. */
function findControl(selector, name) {
  const control = [...document.querySelectorAll(selector)].find((element) => {
    const isUsable = element.getClientRects().length && !element.matches(':disabled, [aria-disabled="true"]');
    return isUsable && (element.getAttribute('aria-label') ?? element.textContent).trim().startsWith(name);
  });
  if (!control) return null;
  control.scrollIntoView({ block: 'nearest' });
  const { x, y, width, height } = control.getBoundingClientRect();
  return { x: Math.round(x + width / 2), y: Math.round(y + height / 2) };
}

function verbsOf(browser) {
  let seen;
  const read = async (selector) => (seen = await browser.evaluate(readText, selector));
  const shows = (selector, pattern) =>
    until(async () => pattern.test(await read(selector)), () => `${pattern} in ${selector}, which has "${seen}"`);
  async function press(selector, name) {
    await browser.click(await until(() => browser.evaluate(findControl, selector, name), () => `"${name}"`));
  }
  async function play(move) {
    // The page ignores a tap that follows a change of screen too closely.
    await until(async () => {
      await press('[type="radio"], [role="radio"]', move);
      return browser.evaluate(findControl, 'button:not([role="radio"])', move);
    });
    await press('button:not([role="radio"])', move);
  }
  return { read, shows, press, play };
}

for (const [engine, start] of Object.entries({ Firefox: startFirefox, WebKit: startWebKit })) {
  test(`${engine} plays a game across a reload, and shows the board and the console`, async (t) => {
    const server = await startServer(t, '--game', 'squares');
    const browser = await start(t);
    t.diagnostic(`${engine} ${browser.version}`);
    const { read, shows, press, play } = verbsOf(browser);

    await browser.open(server.url);
    await shows('#name', /^[a-z]+-[a-z]+$/);
    const name = await read('#name');
    await play('Fill 2 squares');
    await shows('#transcript', /The board is XXO\./);
    await browser.reload();
    await shows('#name', new RegExp(`^${name}$`));
    await play('Fill 3 squares');
    await shows('main', /You win/);

    (await server.join()).say('XXX');
    await browser.open(server.teacherLink);
    await shows('#students', new RegExp(name));
    await press('label', 'Reveal');
    await until(async () => (await server.teach('GET', 'lesson')).reveal);

    await browser.open(`${server.url}/board`);
    await shows('#tally', /Computer 1, Class 1/);
    await shows('#tree-wins', /1 found a winning line/);
    await shows('#leaders', new RegExp(name));
    await until(() => browser.evaluate(() => document.querySelector('.qr img').naturalWidth > 0));
    assert.deepEqual(await browser.evaluate(findMisfits), []);
  });
}
