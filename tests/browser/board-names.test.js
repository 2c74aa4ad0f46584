// What the board gives its room to: the scene until there is a leader, and names that can be told apart.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertFits, openBoard, sees } from './support/board.js';
import { PROJECTORS, hides, openPage, shows } from './support/browser.js';
import { startProxy } from './support/network.js';
import { joinAsPupil, legalMoves, playWell } from './support/pupil.js';
import { startServer } from './support/server.js';
import { until } from './support/until.js';

const LOOKALIKES = ['Christopher Williamson-Smythe', 'Christopher Williamson-Jones'];

const widthOf = async (board, selector) => (await board.locator(selector).boundingBox()).width;
const isCutShort = (name) => name.scrollWidth > name.clientWidth + 1 || name.scrollHeight > name.clientHeight + 4;

test("the scene has the leaders' space until there is a leader", async (t) => {
  const { server, board } = await openBoard(t, '--game', 'squares');
  await board.setViewportSize(PROJECTORS[0]);
  await hides(board, '#leaders-title');
  assert.ok((await widthOf(board, '#stage')) > 1200);
  assert.ok((await widthOf(board, '#qr-code')) > 180);

  const winner = await server.join();
  winner.say('XX', 'XXX');
  await shows(board, '#leaders', winner.name);
  assert.ok((await widthOf(board, '#stage')) < 1000);
  await assertFits(board);
});

test('joint winners have the largest names, and names that begin alike can be told apart', async (t) => {
  const { server, board } = await openBoard(t, '--show-names');
  await board.setViewportSize(PROJECTORS[0]);
  const pupils = await Promise.all(Array.from({ length: 5 }, () => joinAsPupil(t, server)));
  const { pairings } = await server.teach('POST', 'tournament', { game: 'chips 1 2', rounds: 1 });
  const winners = pairings.map(({ players }) => pupils.find(({ name }) => name === players[0]));
  winners.forEach((winner, at) => winner.say(`name ${LOOKALIKES[at]}`));
  for (const part of ['#standings', '#wall']) {
    await shows(board, part, 'C. W. Smythe');
    await shows(board, part, 'C. W. Jones');
  }

  for (const pupil of pupils) pupil.plays(winners.includes(pupil) ? playWell : (prompt) => legalMoves(prompt).at(-1));
  for (const name of LOOKALIKES) await shows(board, '#steps .place-1', name);
  const sizeOf = (step) => board.locator(`${step} bdi`).first().evaluate((name) => getComputedStyle(name).fontSize);
  assert.ok(parseFloat(await sizeOf('.place-1')) > parseFloat(await sizeOf('.place-3')));
  for (const name of await board.locator('#steps bdi').all()) assert.equal(await name.evaluate(isCutShort), false);
  await assertFits(board);
});

test('in a pause the revealed tree has the room of the strip of games', async (t) => {
  const { server, board } = await openBoard(t, '--game', 'squares');
  await board.setViewportSize(PROJECTORS[0]);
  (await server.join()).say('XXX');
  await shows(board, '#tree-wins', 'Nobody has won yet');
  await board.locator('#wall.strip .tile').waitFor();
  await server.teach('PATCH', 'lesson', { paused: true, reveal: true });
  await shows(board, '#paused', 'Paused');
  await sees(board);
  assert.equal(await board.locator('#wall').isVisible(), false);
});

test('thirty who play take turns at the tiles', async (t) => {
  const { server, board } = await openBoard(t, '--game', 'chips 9 9');
  const pupils = await Promise.all(Array.from({ length: 30 }, () => joinAsPupil(t, server)));
  const play = () => pupils.forEach((pupil) => pupil.say('chips 9 9', '1 1'));
  const playing = setInterval(play, 5000);
  t.after(() => clearInterval(playing));
  play();
  const seen = new Set();
  await until(async () => {
    for (const name of await board.locator('.tile bdi').allTextContents()) seen.add(name);
    return seen.size === pupils.length;
  });
});

test('a closing slash leads to the page, in a folder too', async (t) => {
  const server = await startServer(t);
  const host = await startProxy(t, { maths: server.url });
  const board = await openPage(`${host}/maths/board/`);
  await shows(board, '#nc', 'nc');
  assert.equal(board.url(), `${host}/maths/board`);
  await shows(await openPage(`${server.url}/teacher/#${server.token}`), '#summary', 'here');
});
