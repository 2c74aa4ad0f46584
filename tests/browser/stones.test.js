// One pile that is counted down, and rules that list the counts, on every page.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertFits, openBoard } from './support/board.js';
import { PHONE, assertAccessible, assertNoSidewaysScroll, button, shows } from './support/browser.js';
import { lesson, reports } from './support/desk.js';
import { SMALL_PHONE, assertInSight, linesSent, openPlayer, piece, play } from './support/player.js';
import { joinAsPupil, legalMoves } from './support/pupil.js';
import { startServer } from './support/server.js';
import { until } from './support/until.js';

/** Waits until exactly these moves can be chosen. */
async function offers(page, ...moves) {
  const offered = () => page.getByRole('radio').evaluateAll((all) => all.map((one) => one.ariaLabel));
  await until(async () => String(await offered()) === String(moves), () => `the moves ${moves}`);
}

test('a game of stones offers only its legal counts, and is won by tapping', async (t) => {
  const server = await startServer(t, '--game', 'stones 10 take=1,3,4');
  const { page } = await openPlayer(server.url, SMALL_PHONE);
  await shows(page, '#detail', 'Take 1, 3 or 4 stones each turn. The last stone wins.');
  await offers(page, 'Take 1 stone', 'Take 3 stones', 'Take 4 stones');
  await assertAccessible(page);
  await page.locator('.heap circle').nth(7).tap();
  assert.equal(await page.locator('.heap circle.chosen').count(), 3);
  await button(page, 'Take 3 stones').tap();
  await shows(page, '#detail', /The computer took [134] stones?\./);
  await page.reload();
  await shows(page, '.heap', /^[346] stones left/);
  const left = Number(await page.locator('.heap strong').innerText());
  await play(page, `Take ${Math.min(left, 4)} stones`, 'tap');
  if (left === 6) {
    await shows(page, '.heap', /^1 stone left/);
    await offers(page, 'Take 1 stone');
    await play(page, 'Take 1 stone', 'tap');
  }
  await shows(page, '#headline', 'You win!');
});

test('a thousand stones fit a phone, where up to half of them can be taken', async (t) => {
  const server = await startServer(t, '--game', 'stones 1000 take=half');
  const { page } = await openPlayer(server.url, PHONE);
  const field = page.getByLabel('Stones to take');
  await field.fill('501');
  await field.press('Enter');
  await shows(page, '#move', 'The most is 500');
  assert.equal(await page.locator('.heap circle').count(), 1000);
  await assertInSight(page, '.heap');
  await assertNoSidewaysScroll(page);
  await assertAccessible(page);
  await field.fill('233');
  await field.press('Enter');
  await shows(page, '#detail', 'The computer took');
  assert.deepEqual(await linesSent(page), ['233']);
});

test('in chips, a pile that is too small offers nothing, and a field names the legal counts', async (t) => {
  const server = await startServer(t, '--game', 'chips 1 6 take=2,5');
  const { page } = await openPlayer(server.url);
  await offers(page, 'Take 5 from pile 2', 'Take 2 from pile 2');
  await play(page, 'Take 5 from pile 2');
  await shows(page, '.game', /You win! .*Whoever cannot move loses/);

  await server.teach('POST', 'game', { game: 'chips 40 3 take=2,5' });
  await page.getByLabel('Chips to take from pile 1').fill('3');
  await shows(page, '#move', 'You may take 2 or 5');
  await page.locator('.track input').first().fill('36');
  await shows(page, '#move', 'Take 2 from pile 1');
  assert.equal(await piece(page, 'Take 2 from pile 2').count(), 0);
});

test('the board draws stones on the wall, in the tree and in a replay', async (t) => {
  const { server, board } = await openBoard(t, '--game', 'stones 1000');
  await board.getByRole('img', { name: '1000 left of 1000' }).waitFor();
  await assertFits(board);
  const student = await server.join();
  student.say('1');
  await board.locator('.tile').getByRole('img', { name: '996 left of 1000' }).waitFor();

  await server.teach('POST', 'game', { game: 'stones 5' });
  await student.hears(/5 stones/);
  student.say('2');
  await shows(board, '#tree', '2 stones 0 1 lost');
  await assertFits(board);
  const [{ id }] = await server.teach('GET', 'games');
  await server.teach('PUT', 'replay', { id, step: 1 });
  await shows(board, '#replay-move', `${student.name} takes 2 stones`);
  await board.locator('#replay').getByRole('img', { name: '3 left of 5' }).waitFor();
  await assertAccessible(board);
});

test("the learner's hopeless cups for 1, 3, 4 stand in two columns", async (t) => {
  const { server, board } = await openBoard(t, '--game', 'stones 15 take=1,3,4 level=learner');
  await shows(board, '#cups-title', 'A cup for each number of stones left');
  const win = (prompt) => legalMoves(prompt).find(([, count]) => [0, 2].includes((prompt.piles[0] - count) % 7));
  const anyMove = (prompt) => legalMoves(prompt)[Math.floor(Math.random() * legalMoves(prompt).length)];
  const hopeless = () => board.locator('.hopeless .left').allTextContents();
  // A class takes turns, since one player alone may not train it faster than a person plays.
  await until(async () => {
    const pupil = await joinAsPupil(t, server);
    let games = 0;
    pupil.plays((prompt) => win(prompt) ?? anyMove(prompt), () => (++games < 5 ? 'again' : 'quit'));
    await pupil.hears({ type: 'goodbye' });
    return (await hopeless()).length === 4;
  });
  assert.deepEqual(await hopeless(), ['2', '7', '9', '14']);
  const [two, seven, nine, fourteen] = await board.locator('.cup.hopeless').evaluateAll(
    (cups) => cups.map((cup) => Math.round(cup.getBoundingClientRect().x)),
  );
  assert.deepEqual([nine, fourteen], [two, seven]);
  await assertFits(board);
});

test('the console says how it reads a game before it is started', async (t) => {
  const { server, desk } = await lesson(t);
  const student = await server.join();
  await desk.getByRole('textbox', { name: 'Game' }).fill('chips take=2,3 misere');
  await shows(desk, '#game-rules', /misère|misere/i);
  await button(desk, 'stones take=1,3,4').click();
  await shows(desk, '#game-rules', 'Take 1, 3 or 4 stones each turn. The last stone wins.');
  await button(desk, 'Start now').click();
  await reports(desk, 'Everyone has started stones take=1,3,4.');
  await student.hears(/21 stones/);
});
