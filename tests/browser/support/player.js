// A student at the play page.

import { LAPTOP, button, openPage, shows } from './browser.js';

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
