// A student at the play page.

import assert from 'node:assert/strict';
import { LAPTOP, PHONE, button, openPage, shows } from './browser.js';

export async function openPlayer(url, device = LAPTOP) {
  const page = await openPage(url, device);
  await shows(page, '#name', /^[a-z]+-[a-z]+$/);
  return { page, name: await page.locator('#name').innerText() };
}

export async function type(page, line) {
  await page.getByLabel('Type a move or a command').fill(line);
  await page.keyboard.press('Enter');
}

export const piece = (page, move) => page.getByRole('radio', { name: move, exact: true });

/** Chooses a move and plays it. The button waits for the player's turn. */
export async function play(page, move, gesture = 'click') {
  await piece(page, move)[gesture]();
  await button(page, move)[gesture]();
}

export async function showsPiles(page, ...piles) {
  await shows(page, '.pile strong', new RegExp(`^${piles.join(' ')}$`));
}

/** What the page has sent, as its transcript shows it. */
export const linesSent = (page) => page.locator('#transcript > * > kbd').allInnerTexts();

/** Once this is answered, so is every line before it. */
export async function settle(page) {
  await type(page, 'echo settled');
  await shows(page, '#transcript .info', 'settled');
}

export const SMALL_PHONE = { ...PHONE, viewport: { width: 320, height: 568 } };

export async function assertInSight(page, selector) {
  const { y, height } = await page.locator(selector).boundingBox();
  assert.ok(y >= 0 && y + height <= page.viewportSize().height + 1, `${selector} is from ${y} to ${y + height}`);
}
