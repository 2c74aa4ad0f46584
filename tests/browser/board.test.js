import assert from 'node:assert/strict';
import { connect } from 'node:net';
import { test } from 'node:test';
import { assertFits, openBoard, sees } from './support/board.js';
import { LAPTOP, assertAccessible, hides, openPage, shows } from './support/browser.js';
import { NETWORK_ERRORS, startNetwork, startProxy } from './support/network.js';
import { startServer } from './support/server.js';
import { until } from './support/until.js';

test('the empty board says how to join', async (t) => {
  const host = 'a-rather-long-name.mathematics.example.org';
  const server = await startServer(t, '--public-host', host);
  const board = await openPage(`${server.url}/board`);
  await shows(board, '#nc', `nc ${host} ${server.port}`);
  await shows(board, '#url', `http://${host}:${new URL(server.url).port}`);
  await shows(board, '#tally', 'Computer 0, Class 0');
  await shows(board, '#welcome', 'The last chip wins.');
  await until(() => board.locator('.qr img').evaluate((image) => image.naturalWidth > 0));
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
  await shows(board, '#tree-title', /\b(we|us)\b/);
});

test('the longest names, games and announcement fit', async (t) => {
  const server = await startServer(t, '--show-names', '--game', 'squares 100');
  const board = await openPage(`${server.url}/board`);
  const one = await server.join();
  const other = await server.join();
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
  const one = await server.join();
  const other = await server.join();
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

test('the heading names the game of a round, and Reveal brings the tree back', async (t) => {
  const { server, board } = await openBoard(t, '--game', 'squares');
  const one = await server.join();
  await server.join();
  one.say('XXX');
  await shows(board, '#tree-wins', 'Nobody has won yet');
  await server.teach('POST', 'pair', { game: 'chips 2 5 6 misere' });
  await shows(board, '.about', 'chips 2 5 6 misere A round of matches');
  await server.teach('PATCH', 'lesson', { reveal: true });
  await shows(board, '#tree', 'WIN');
  await shows(board, '#game', /^squares$/);
});

test('a game is spelled as people type it, and the board says which wins count', async (t) => {
  const { server, board } = await openBoard(t, '--game', 'chips 8 max=2 misere first=computer');
  await shows(board, '#game', 'first=computer');
  await shows(board, '#welcome-rules', 'Take 1 to 2 chips from one pile. The last chip loses.');

  (await server.join()).say('squares', 'XX', 'XXX');
  await shows(board, '#wall', 'won');
  assert.equal(await board.locator('#leaders li').count(), 0);

  // The advice stands under the leaders, and so waits for the first.
  await server.teach('POST', 'game', { game: 'squares' });
  (await server.join()).say('XX', 'XXX');
  await shows(board, '#for-a-point', 'beat the computer at squares');

  // The computer cannot lose this one, so the board does not send anyone after it.
  await server.teach('POST', 'game', { game: 'chips 7 max=2 misere first=computer' });
  await shows(board, '#game', 'chips 7');
  await shows(board, '#for-a-point', 'master a skill in practice, or win a match');
});

test('a removed name leaves the wall, the leaders and a replay', async (t) => {
  const { server, board } = await openBoard(t, '--show-names', '--game', 'squares 21');
  const rude = await server.join();
  rude.say('name Rudeness', 'X', 'XXX', 'XXX', 'XXX', 'XXX', 'XXX');
  await shows(board, '#leaders', 'Rudeness');
  await shows(board, '#wall', 'Rudeness');
  const [{ id }] = await server.teach('GET', 'games');
  await server.teach('PUT', 'replay', { id, step: 1 });
  await shows(board, '#replay', 'Rudeness');
  await server.teach('DELETE', `players/${rude.name}`);
  await shows(board, '#here', /^0$/);
  await shows(board, 'body', /^(?!.*Rudeness)/);
});

test('the wall shows the games that are moving', async (t) => {
  const { server, board } = await openBoard(t, '--game', 'stones 1000');
  const players = await Promise.all(Array.from({ length: 40 }, () => server.join()));
  await shows(board, '#here', '40');
  const moving = players.sort((one, other) => one.name.localeCompare(other.name)).slice(-16);
  await until(async () => {
    moving.forEach((player) => player.say('1', 'undo', '1'));
    await sees(board);
    const names = await board.locator('.tile bdi').allInnerTexts();
    return moving.every(({ name }) => names.includes(name));
  });
});

test('a match stays on the wall while one player waits in it', async (t) => {
  const { server, board } = await openBoard(t);
  const network = await startNetwork(t, `tcp://127.0.0.1:${server.port}`);
  const leaver = connect(new URL(network.url).port, '127.0.0.1').on('error', () => {}).resume();
  t.after(() => leaver.destroy());
  leaver.write('match\n');
  await until(async () => (await server.teach('GET', 'players'))[0]?.state === 'waiting');
  const stayer = await server.join();
  stayer.say('match');
  await shows(board, '.tile', stayer.name);
  network.cut();
  await shows(board, '#here', /^1$/);
  await shows(board, '.tile', stayer.name);
});

test('a server that hangs is noticed within three seconds', async (t) => {
  const { board } = await openBoard(t);
  await board.clock.install();
  const held = await new Promise((resolve) => board.route('**/api/board', resolve, { times: 1 }));
  // The pause before that request was the other half second.
  await board.clock.runFor(2500);
  assert.ok(await board.locator('#offline').isVisible());
  await held.continue();
  await hides(board, '#offline');
});

test('after a restart at another address, the board comes back with its QR code', async (t) => {
  const before = await startServer(t, '--public-host', 'old.example.org');
  const network = await startNetwork(t, before.url);
  const board = await openPage(`${network.url}/board`, { ...LAPTOP, expected: NETWORK_ERRORS });
  await shows(board, '#url', 'old.example.org');
  await before.stop();
  network.cut();
  await shows(board, '#offline', 'No connection');

  const after = await startServer(t, '--public-host', 'new.example.org');
  const qrCode = board.waitForResponse(/join\.svg.*new\.example/);
  network.mend(after.url);
  await shows(board, '#url', 'new.example.org');
  await hides(board, '#offline');
  assert.equal(await (await qrCode).text(), await (await fetch(`${after.url}/join.svg`)).text());
});

test('a named room is on the board again after a crash', async (t) => {
  const server = await startServer(t, '--room', 'maths', '--game', 'squares');
  const board = await openPage(`${server.url}/board`, { ...LAPTOP, expected: NETWORK_ERRORS });
  (await server.join()).say('XXX');
  await shows(board, '#tally', 'Computer 1');
  await server.teach('POST', 'announce', { text: 'Count what is left.' });
  // The codes are handed out only once all before them is in the file.
  await server.teach('GET', 'roster');
  await server.stop('SIGKILL');
  await shows(board, '#offline', 'No connection');
  await server.startAgain();
  await hides(board, '#offline');
  await shows(board, 'main', /Computer 1, Class 0 .* Nobody has won yet .* Count what is left/);
});

test('when a leader is removed, those who were there first stay first', async (t) => {
  const { server, board } = await openBoard(t, '--game', 'squares');
  const names = [];
  while (names.length < 12) {
    const player = await server.join();
    player.say('XX', 'XXX');
    await player.hears(/You win/);
    names.push(player.name);
  }
  for (const name of names.slice(0, 5)) await server.teach('DELETE', `players/${name}`);
  await shows(board, '#leaders', names.slice(5).map((name) => `${name} 1`).join(' '));
});

test('the board works in a folder of a larger site', async (t) => {
  const server = await startServer(t);
  const origin = await startProxy(t, { maths: server.url });
  const board = await openPage(`${origin}/maths/board`);
  await shows(board, '#welcome', 'The last chip wins.');
  await until(() => board.locator('.qr img').evaluate((image) => image.naturalWidth > 0));
  await board.close();
});
