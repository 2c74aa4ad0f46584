import assert from 'node:assert/strict';
import { test } from 'node:test';
import { LAPTOP, PROJECTORS, assertAccessible, hides, openPage, shows } from './support/browser.js';
import { NETWORK_ERRORS, startNetwork } from './support/network.js';
import { startServer } from './support/server.js';

/** The page hides its overflow, so each part is measured: none may be off the screen or cut short. */
function findMisfits() {
  const isOffScreen = (element) => {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    return Math.min(left, top) < -1 || right > innerWidth + 1 || bottom > innerHeight + 1;
  };
  const overflows = (element) =>
    element.scrollWidth > element.clientWidth + 1 || element.scrollHeight > element.clientHeight + 1;
  const boxes = 'html, body, header, aside, main, .panel, .tile, #banners p';
  return [
    ...[...document.querySelectorAll('body *')].filter(isOffScreen),
    ...[...document.querySelectorAll(boxes)].filter(overflows),
  ].map((element) => `${element.tagName}#${element.id}`);
}

async function assertFits(board) {
  for (const size of PROJECTORS) {
    await board.setViewportSize(size);
    assert.deepEqual(await board.evaluate(findMisfits), [], `at ${size.width}x${size.height}`);
  }
}

test('the empty board says how to join', async (t) => {
  const host = 'a-rather-long-name.mathematics.example.org';
  const server = await startServer(t, '--public-host', host);
  const board = await openPage(`${server.url}/board`);
  await shows(board, '#nc', `nc ${host} ${server.port}`);
  await shows(board, '#url', `http://${host}:${new URL(server.url).port}`);
  await shows(board, '#tally', 'Computer 0, Class 0');
  await shows(board, '#welcome', 'The last chip wins.');
  assert.ok(await board.locator('.qr img').evaluate((image) => image.naturalWidth > 0));
  await assertFits(board);
  await assertAccessible(board);
});

test('a rehearsal with 200 bots fits, and gives way to the first person who scores', async (t) => {
  const server = await startServer(t, '--game', 'chips 3 4 5');
  const board = await openPage(`${server.url}/board`);
  server.addBots(200, '1s');
  await shows(board, '#here', /^200$/);
  await shows(board, '#tally', /Computer \d+, Bots \d+/);
  await board.locator('#leaders li').nth(6).waitFor();
  await shows(board, '#leaders-title', /leading bots/i);
  assert.equal(await board.locator('.tile').count(), 16);
  await assertFits(board);

  for (const game of ['squares', 'squares 9', 'chips 3']) {
    await server.teach('POST', 'game', { game });
    await server.teach('PATCH', 'lesson', { reveal: true });
    await shows(board, '#game', new RegExp(`^${game}$`));
    await shows(board, '#tree-title', 'bots');
    await assertFits(board);
  }

  (await server.join()).say('squares', 'XXX');
  await shows(board, '#tally', 'Computer 1, Class 0');
  await hides(board, '#leaders li:first-child');
});

test('the longest names, games and announcement fit', async (t) => {
  const server = await startServer(t, '--show-names', '--game', 'squares 100');
  const board = await openPage(`${server.url}/board`);
  const [one, other] = [await server.join(), await server.join()];
  one.say(`name ${'W'.repeat(40)}`, 'XX');
  other.say(`name ${'M'.repeat(40)}`, `chips${' 1000'.repeat(9)} misere`, '1 1', 'resign');
  await shows(board, '#tally', 'Computer 1');
  await shows(board, '#wall', 'WWW');
  await assertFits(board);

  const [{ id }] = (await server.teach('GET', 'games')).filter((game) => game.reason === 'resigned');
  await server.teach('PUT', 'replay', { id, step: 1 });
  await server.teach('PATCH', 'lesson', { paused: true, closed: true });
  await server.teach('POST', 'announce', { text: 'Which move lost it? '.repeat(10) });
  await shows(board, '#announcement', 'Which move');
  await shows(board, '#replay', 'takes 1 from pile 1');
  await shows(board, '#closed', 'Closed to newcomers');
  await assertFits(board);
});

test('a round of matches takes the place of the tree', async (t) => {
  const server = await startServer(t, '--game', 'squares');
  const board = await openPage(`${server.url}/board`);
  const [one, other] = [await server.join(), await server.join()];
  one.say('XXX');
  await shows(board, '#tree-wins', 'Nobody has won yet');
  await server.teach('POST', 'pair', {});
  await hides(board, '#tree');
  for (const { name } of [one, other]) await shows(board, '.tile', name);
});

test('the board says when the server is out of reach, and recovers', async (t) => {
  const server = await startServer(t);
  const network = await startNetwork(t, server.url);
  const board = await openPage(`${network.url}/board`, { ...LAPTOP, expected: NETWORK_ERRORS });
  await shows(board, '#nc', 'nc');
  network.cut();
  await shows(board, '#offline', 'No connection');
  await server.join();
  network.mend();
  await shows(board, '#here', '1');
  await hides(board, '#offline');
});
