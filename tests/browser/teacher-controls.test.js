// The console's controls do what they say, once.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertAccessible, assertNoSidewaysScroll, button, hides, openPage, shows } from './support/browser.js';
import {
  SMALL_LAPTOP, changesOf, confirm, flip, lesson, loseAtSquares, openBoard, openDesk, reports,
} from './support/desk.js';
import { startServer } from './support/server.js';
import { until } from './support/until.js';

const gameField = (desk) => desk.getByRole('textbox', { name: 'Game' });

test('Pair up names the game that the server makes of the field, and plays it', async (t) => {
  const { server, desk } = await lesson(t);
  const students = [await server.join(), await server.join()];
  const matches = { 'chips misere': 'chips 3 4 5 misere', 'CHIPS max=3': 'chips 3 4 5 max=3', chips: 'chips 3 4 5' };
  for (const [typed, match] of Object.entries(matches)) {
    await gameField(desk).fill(typed);
    await button(desk, 'Pair up').click();
    await until(async () => {
      const players = await server.teach('GET', 'players');
      return players.every(({ title, opponent }) => title === match && opponent);
    });
  }
  await shows(desk, '#students', `against ${students[0].name}`);

  const changes = changesOf(desk);
  await gameField(desk).fill('sqaures 21');
  await button(desk, 'Pair up').click();
  await reports(desk, '"sqaures" is not a game');
  assert.equal(await desk.getByRole('dialog').count(), 0);
  assert.deepEqual(changes, []);
});

test('Pair up follows a locked game whose players choose a size', async (t) => {
  const { server, desk } = await lesson(t);
  await server.teach('POST', 'game', { game: 'chips misere', lock: true });
  await shows(desk, '#summary', 'chips misere');
  await button(desk, 'Pair up').click();
  await reports(desk, 'Nobody is here to pair up');
});

test('a game has the spelling that people type, wherever it is named', async (t) => {
  const { server, desk } = await lesson(t);
  const student = await server.join();
  await gameField(desk).fill('chips 1 2 first=computer');
  await button(desk, 'Start now').click();
  await reports(desk, 'started chips 1 2 first=computer.');
  for (const place of ['#summary', '#students']) await shows(desk, place, 'chips 1 2 first=computer');
  assert.equal(await gameField(desk).inputValue(), 'chips 1 2 first=computer');
  student.say('1 1', '2 1');
  await button(desk, 'Finished games').click();
  await shows(desk, '#games', 'chips 1 2 first=computer');
});

test('a double click acts once, on any control', async (t) => {
  const { server, desk } = await lesson(t);
  const changes = changesOf(desk);
  await desk.getByRole('textbox', { name: 'Announcement' }).fill('Pencils down');
  for (const name of ['Announce', 'Start now']) await button(desk, name).dblclick({ delay: 60 });
  await reports(desk, 'Everyone has started');
  await button(desk, 'Pause everyone').dblclick({ delay: 60 });
  await desk.getByRole('switch', { name: 'Close the room' }).dblclick();
  await desk.getByText('Lock the game').dblclick();
  await button(desk, 'Pair up').dblclick();
  await reports(desk, 'Nobody is here');
  const switched = Array(3).fill('PATCH lesson');
  assert.deepEqual(changes, ['POST announce', 'POST game', ...switched, 'POST pair']);
  const { paused, closed, locked } = await server.teach('GET', 'lesson');
  assert.deepEqual([paused, closed, locked], [true, true, true]);
});

test('a control that waits for a slow server ignores another press', async (t) => {
  const { desk } = await lesson(t);
  const changes = changesOf(desk);
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await desk.route('**/announce', (route) => released.then(() => route.continue()));
  await desk.getByRole('textbox', { name: 'Announcement' }).fill('Pencils down');
  await desk.keyboard.press('Enter');
  await desk.keyboard.press('Enter');
  await button(desk, 'Announce').click();
  await button(desk, 'Start now').click();
  release();
  await reports(desk, 'Everyone has started');
  assert.deepEqual(changes, ['POST announce', 'POST game']);
});

test('what the server refuses gets its reason, and what was typed is kept', async (t) => {
  const { server, desk } = await lesson(t);
  const student = await server.join();
  const field = desk.getByRole('textbox', { name: 'Announcement' });
  await server.teach('POST', 'announce', { text: 'Pencils down' });
  for (const [text, reason] of [['   ', 'nothing to read'], ['x'.repeat(201), 'at most 200 characters']]) {
    await field.fill(text);
    await button(desk, 'Announce').click();
    await reports(desk, reason);
    assert.equal(await field.inputValue(), text);
  }
  assert.equal((await server.teach('GET', 'lesson')).announcement, 'Pencils down');

  await desk.getByLabel('Think delay').fill('1e12');
  await button(desk, 'Set').click();
  await reports(desk, 'too long (the most is 365 days)');
  assert.doesNotMatch(await desk.locator('#toast').textContent(), /JSON|column/);

  await button(desk, `Rename ${student.name}`).click();
  await desk.getByRole('textbox', { name: 'Real name' }).fill('x'.repeat(41));
  await confirm(desk, 'Save');
  await shows(desk, '#player-refused', '40 characters');
  await assertAccessible(desk);
});

test('Reset says that the list is reset too', async (t) => {
  const { server, desk } = await lesson(t);
  await loseAtSquares(await server.join());
  await shows(desk, '#student-rows .number', /^1 0 1 0 0$/);
  await button(desk, 'Reset scores').click();
  await shows(desk, 'dialog', 'the scores on show of 1 player');
  await confirm(desk, 'Reset');
  await shows(desk, '#student-rows .number', /^0 0 0 0 0$/);
});

test('mistakes since the last win mark a student, after a reload too', async (t) => {
  const { server, desk } = await lesson(t, '--game', 'squares');
  const student = await server.join();
  student.say('XX', 'XXX');
  await student.hears(/You win!/);
  for (let games = 0; games < 6; games++) await loseAtSquares(student);
  await desk.reload();
  await shows(desk, '#student-rows .stuck', '6 mistakes, no win');
});

test('the console counts those who wait at the door', async (t) => {
  const { server, desk } = await lesson(t);
  await flip(server, desk, 'Close the room', 'closed', true);
  await openPage(server.url);
  await shows(desk, '#summary', '0 here · 1 at the door');
  await flip(server, desk, 'Close the room', 'closed', false);
  await shows(desk, '#summary', /^1 here · chips$/);
});

test('connections that never typed are removed in one step', async (t) => {
  const { server, desk } = await lesson(t);
  const student = await server.join();
  student.say('name Ada');
  for (let joined = 0; joined < 12; joined++) await server.join();
  await shows(desk, '#silent', '12 connections');
  await button(desk, 'Remove the silent').click();
  await reports(desk, 'Removed 12 connections.');
  await hides(desk, '#silent');
  await shows(desk, '#student-rows th', new RegExp(`^Ada ${student.name}$`));
});

test('a removed player can still be renamed', async (t) => {
  const { server, desk } = await lesson(t, '--classroom');
  const student = await server.join();
  student.say('name Something Rude');
  await loseAtSquares(student);
  await button(desk, `Remove ${student.name}`).click();
  await confirm(desk, 'Remove');
  await shows(desk, '#list-note', 'Nobody is here');
  await button(desk, 'Removed 1').click();
  await button(desk, `Rename ${student.name}`).click();
  await desk.getByRole('textbox', { name: 'Real name' }).fill('Grace Hopper');
  await confirm(desk, 'Save');
  await shows(desk, '#student-rows', `Grace Hopper ${student.name} removed`);
  assert.equal(await button(desk, `Remove ${student.name}`).count(), 0);
});

test('a replay that would give the hidden line away asks first', async (t) => {
  const { server, desk } = await lesson(t, '--game', 'squares');
  const student = await server.join();
  const board = await openBoard(server);
  student.say('XX', 'XXX');
  const changes = changesOf(desk);
  const replay = desk.getByRole('button', { name: /^Replay game/ });
  await button(desk, 'Finished games').click();
  await replay.click();
  await shows(desk, 'dialog', 'a winning line that the tree still hides');
  await confirm(desk, 'Cancel');
  await replay.click();
  await confirm(desk, 'Replay');
  await shows(board, '#replay', `${student.name} moves first`);
  assert.deepEqual(changes, ['PUT replay']);
});

test('who plays whom can be read whole on a small screen, beside every control', async (t) => {
  const { server, desk } = await lesson(t, '--room', '7b');
  const names = ['Maria-Fernanda Castellanos Villanueva', 'Wolfgang Amadeus Mozart'];
  for (const name of names) (await server.join()).say(`name ${name}`);
  await shows(desk, '#students', /Maria.*Wolfgang/);
  await server.teach('POST', 'pair');
  await server.teach('POST', 'announce', { text: 'Leave a multiple of four' });
  await shows(desk, '#announcement', 'four');
  for (const size of [SMALL_LAPTOP, { width: 1280, height: 768 }]) {
    await desk.setViewportSize(size);
    for (const name of names) await shows(desk, '#students', `against ${name}`);
    const overflowing = (elements) =>
      elements
        .filter((one) => one.scrollWidth > one.clientWidth || one.scrollHeight > one.clientHeight + 2)
        .map((one) => `${one.className}: ${one.scrollWidth} by ${one.scrollHeight}`);
    assert.deepEqual(await desk.locator('.doing, .controls, .actions').evaluateAll(overflowing), []);
    await assertNoSidewaysScroll(desk);
  }
});

test('a switch that the server never heard of goes back', async (t) => {
  const server = await startServer(t);
  const desk = await openDesk(server.teacherLink, { expected: /net::ERR_/ });
  await server.stop();
  await desk.getByRole('switch', { name: 'Allow hints' }).click();
  await reports(desk, 'The server did not answer.');
  assert.ok(await desk.getByRole('switch', { name: 'Allow hints' }).isChecked());
});
