import assert from 'node:assert/strict';
import { test } from 'node:test';
import { button, openPage, shows } from './support/browser.js';
import { openPlayer, play } from './support/player.js';
import { startServer } from './support/server.js';

const MARKUP = '<img src=x onerror=alert(1)>';

test('a name that looks like markup stays text on every page', async (t) => {
  const server = await startServer(t, '--show-names', '--game', 'squares 7');
  const { page, name } = await openPlayer(server.url);
  const { page: other } = await openPlayer(server.url);
  const board = await openPage(`${server.url}/board`);
  const desk = await openPage(server.teacherLink);
  const showsAsText = async (screen, selector) => {
    await shows(screen, selector, MARKUP);
    assert.equal(await screen.locator('img[src="x"]').count(), 0, selector);
  };

  await button(page, 'Your name').click();
  await page.getByLabel('Your real name').fill(MARKUP);
  await button(page, 'Save').click();
  await showsAsText(page, '#open-name');
  await showsAsText(page, '#transcript');
  await showsAsText(board, '#wall');
  await showsAsText(desk, '#students');
  await button(other, 'Who is here').click();
  await showsAsText(other, '#roll');

  await play(page, 'Fill 3 squares');
  await shows(page, '#transcript', 'The board is XXXO.');
  await play(page, 'Fill 3 squares');
  await showsAsText(board, '#leaders');
  await button(desk, `Remove ${name}`).click();
  await showsAsText(desk, 'dialog');
  await button(desk, 'Cancel').click();
  await button(desk, 'Finished games').click();
  await showsAsText(desk, '#games');
  await desk.getByRole('button', { name: /^Replay game/ }).click();
  await button(desk.getByRole('dialog'), 'Replay').click();
  await showsAsText(board, '#replay');

  await server.teach('POST', 'announce', { text: MARKUP });
  for (const screen of [page, board, desk]) await showsAsText(screen, '#announcement');
});
