// A room with a class list, and the tabs of one browser.

import { button } from './browser.js';
import { startServer } from './server.js';

export async function withStudents(t) {
  const server = await startServer(t, '--room', 'maths', '--game', 'chips 5');
  await server.teach('POST', 'roster', 'Ada\nBo');
  const [ada, bo] = (await server.teach('GET', 'roster')).students;
  return { server, ada, bo };
}

export const namesIn = async (server) => (await server.teach('GET', 'players')).map(({ name }) => name);

/** Opens another tab in the browser that `page` is in. */
export async function openTab(page, url) {
  const tab = await page.context().newPage();
  await tab.goto(url);
  return tab;
}

/** Closes the tab, and opens a new one. */
export async function reopen(page, url) {
  const tab = await page.context().newPage();
  await page.close();
  await tab.goto(url);
  return tab;
}

export async function enterCode(page, code, opener = 'I have a code') {
  await button(page, opener).click();
  await page.locator('#other-code').fill(code);
  await button(page, 'Use it').click();
}
