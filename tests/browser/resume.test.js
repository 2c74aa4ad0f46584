import assert from 'node:assert/strict';
import { test } from 'node:test';
import { LAPTOP, button, hides, shows } from './support/browser.js';
import { NETWORK_ERRORS, startNetwork } from './support/network.js';
import { openPlayer, piece, play, showsPiles, type } from './support/player.js';
import { startServer } from './support/server.js';
import { until } from './support/until.js';

async function inMidGame(t) {
  const server = await startServer(t, '--game', 'chips 5');
  const network = await startNetwork(t, server.url);
  const { page, name } = await openPlayer(network.url, { ...LAPTOP, expected: NETWORK_ERRORS });
  await play(page, 'Take 1 from pile 1');
  await showsPiles(page, 4, 4);
  return { server, network, page, name };
}

async function assertResumed({ server, page, name }) {
  await shows(page, '#transcript', `Welcome back, ${name}.`);
  await hides(page, '#offline');
  await showsPiles(page, 4, 4);
  await play(page, 'Take 2 from pile 2');
  await showsPiles(page, 2, 2);
  assert.deepEqual((await server.teach('GET', 'players')).map((player) => player.name), [name]);
}

test('a reload in mid-game resumes it', async (t) => {
  const game = await inMidGame(t);
  await type(game.page, 'name Ada');
  await shows(game.page, '#open-name', 'Ada');
  await game.page.reload();
  await assertResumed(game);
  await shows(game.page, '#open-name', 'Ada');
});

test('a network that drops is retried until it is back, and a typed line waits', async (t) => {
  const game = await inMidGame(t);
  game.network.cut();
  await shows(game.page, '#offline', 'Reconnecting');
  await type(game.page, 'rules');
  await until(() => game.network.turnedAway() >= 2);
  game.network.mend();
  await assertResumed(game);
  assert.equal(await game.page.locator('#line').inputValue(), 'rules');
});

test('a network that only goes quiet is noticed too', async (t) => {
  const game = await inMidGame(t);
  game.network.goQuiet();
  await assertResumed(game);
});

test('after the server restarts, the page joins as a new player', async (t) => {
  const { server, network, page } = await inMidGame(t);
  await server.stop();
  await shows(page, '#transcript', 'The server is shutting down.');
  network.mend((await startServer(t, '--game', 'chips 6')).url);
  await showsPiles(page, 6, 6);
  await shows(page, '#notice', 'could not be resumed');
});

test('a player taken over elsewhere comes back only when asked', async (t) => {
  const game = await inMidGame(t);
  const elsewhere = await game.server.join();
  elsewhere.say(`resume ${await game.page.evaluate(() => JSON.parse(sessionStorage.getItem('playing')).code)}`);
  await shows(game.page, '#detail', 'resumed on another connection');
  await button(game.page, 'Play here instead').click();
  await elsewhere.hears(/resumed on another connection/);
  await assertResumed(game);
});

test('after quit, joining again is a new player', async (t) => {
  const { page, name } = await inMidGame(t);
  await type(page, 'quit');
  await button(page, 'Join again').click();
  await showsPiles(page, 5, 5);
  assert.notEqual(await page.locator('#name').innerText(), name);
  await hides(page, '#notice');
});

test('a move during an outage is not lost without a word', async (t) => {
  const { network, page } = await inMidGame(t);
  await piece(page, 'Take 2 from pile 2').click();
  network.cut();
  await shows(page, '#offline', 'Reconnecting');
  await piece(page, 'Take 2 from pile 2').click();
  await shows(page, '#notice', '“Take 2 from pile 2” was not sent');
  network.mend();
  await shows(page, '#notice', '“Take 2 from pile 2” did not get through');

  await button(page, 'Take 2 from pile 2').click({ trial: true });
  network.goQuiet();
  await button(page, 'Take 2 from pile 2').click();
  await hides(page, '#notice');
  await shows(page, '#notice', '“Take 2 from pile 2” did not get through');
  await showsPiles(page, 4, 4);
});

test('an offer that a reload ends is told of, and can be made again', async (t) => {
  const { page } = await inMidGame(t);
  await type(page, 'match squares 21');
  await shows(page, '#detail', 'The game is squares 21.');
  await page.reload();
  await shows(page, '#notice', 'no longer waiting for a match of squares 21');
  await button(page, 'Wait again').click();
  await shows(page, '#detail', 'The game is squares 21.');
});

test('a resume shows what happened meanwhile', async (t) => {
  const { server, network, page, name } = await inMidGame(t);
  const { page: rival, name: rivalName } = await openPlayer(server.url);
  await server.teach('POST', 'announce', { text: 'Pencils down' });
  await type(rival, `challenge ${name} chips 3 4 5`);
  await button(page, 'Accept').click();
  await showsPiles(page, 3, 4, 5);
  network.cut();
  await shows(rival, '#absence', `${name} lost their connection`);
  await play(rival, 'Take 2 from pile 3');
  await showsPiles(rival, 3, 4, 3);
  await rival.close();
  await until(async () => (await server.teach('GET', 'players')).every(({ state }) => state === 'dropped'));
  await server.teach('PATCH', `players/${name}`, { real_name: 'Grace' });
  await server.teach('POST', 'announce', { text: '' });
  network.mend();
  await shows(page, '#detail', `${rivalName} took 2 chips from pile 3.`);
  await shows(page, '#absence', `${rivalName} lost their connection`);
  await shows(page, '#open-name', 'Grace');
  await hides(page, '#announced');
});
