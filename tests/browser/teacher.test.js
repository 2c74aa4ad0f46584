import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { test } from 'node:test';
import { LAPTOP, assertAccessible, button, hides, openPage, shows } from './support/browser.js';
import { confirm, flip, lesson, loseAtSquares, openBoard, reports } from './support/desk.js';
import { openPlayer, piece, play, showsPiles, type } from './support/player.js';
import { startServer } from './support/server.js';
import { until } from './support/until.js';

test('the token leaves the address bar, and the console survives a reload', async (t) => {
  const { server, desk } = await lesson(t);
  assert.equal(desk.url(), `${server.url}/teacher`);
  await desk.reload();
  await shows(desk, '#summary', '0 here');
  assert.ok(!(await desk.content()).includes(server.token));
});

test('without the token the console is empty, and asks for it', async (t) => {
  const server = await startServer(t);
  const student = await server.join();
  const desk = await openPage(`${server.url}/teacher#wrong`, { ...LAPTOP, expected: /status of 401/ });
  await shows(desk, '#refused', 'refused');
  assert.ok(!(await desk.content()).includes(student.name));
  await assertAccessible(desk);
  await desk.getByLabel('The link, or its token').fill(server.teacherLink);
  await button(desk, 'Open').click();
  await shows(desk, '#students', student.name);
});

test('the think delay, and a pause that loses nothing typed', async (t) => {
  const { server, desk } = await lesson(t, '--game', 'chips 5');
  const { page } = await openPlayer(server.url);
  const board = await openBoard(server);
  await desk.getByLabel('Think delay').fill('600');
  await button(desk, 'Set').click();
  await reports(desk, '600 seconds');

  await button(desk, 'Pause everyone').click();
  await shows(page, '#headline', 'Paused');
  await shows(board, '#paused', 'Paused');
  await type(page, '1 2');
  await showsPiles(page, 5, 5);
  await button(desk, 'Unpause everyone').click();
  await shows(page, '#headline', 'The computer is thinking');
  await showsPiles(page, 3, 5);
  await hides(board, '#paused');
});

test('the game is set at once or from the next, and locked', async (t) => {
  const { server, desk } = await lesson(t);
  const { page } = await openPlayer(server.url);
  const student = await server.join();
  await desk.getByRole('textbox', { name: 'Game' }).fill('checkers');
  await button(desk, 'Start now').click();
  await reports(desk, '"checkers" is not a game');

  await button(desk, 'squares').click();
  await button(desk, 'Start now').click();
  await student.hears(/started everyone on squares/);
  await piece(page, 'Fill 3 squares').waitFor();

  await button(desk, 'chips 3 4 5').click();
  await button(desk, 'From their next').click();
  await shows(page, '#notice', 'next game: chips 3 4 5');
  await play(page, 'Fill 3 squares');
  await button(page, 'Play again').click();
  await showsPiles(page, 3, 4, 5);

  await flip(server, desk, 'Lock the game', 'locked', true);
  student.say('chips 9');
  await student.hears(/has set the game for everyone: chips 3 4 5/);
});

test('a closed room keeps newcomers at the door, and lets a reload back in', async (t) => {
  const { server, desk } = await lesson(t);
  const { page, name } = await openPlayer(server.url);
  await flip(server, desk, 'Close the room', 'closed', true);
  const newcomer = await openPage(server.url);
  await shows(newcomer, '#headline', 'The room is closed');
  await page.reload();
  await shows(page, '#transcript', `Welcome back, ${name}.`);
  await flip(server, desk, 'Close the room', 'closed', false);
  await shows(newcomer, '#headline', 'How many chips');
});

test('pairing puts the class into matches, and the odd one against the computer', async (t) => {
  const { server, desk } = await lesson(t);
  const students = [await server.join(), await server.join(), await server.join()];
  await button(desk, 'squares 21').click();
  await button(desk, 'Pair up').click();
  await reports(desk, /Started 1 match\. \S+ plays the computer\./);
  for (const student of students) await student.hears(/paired up the class[^]*21 squares/);
  await shows(desk, '#students', 'against');
});

test('an announcement reaches everyone, and can be cleared', async (t) => {
  const { server, desk } = await lesson(t);
  const { page } = await openPlayer(server.url);
  const student = await server.join();
  const board = await openBoard(server);
  await desk.getByRole('textbox', { name: 'Announcement' }).fill('Pencils down');
  await button(desk, 'Announce').click();
  await student.hears(/Teacher: Pencils down/);
  for (const screen of [page, board, desk]) await shows(screen, '#announcement', 'Pencils down');
  await button(desk, 'Clear').click();
  for (const screen of [page, board]) await hides(screen, '#announcement');
  await server.teach('POST', 'announce', { text: 'Pencils up' });
  await button(page, 'Dismiss').click();
  await hides(page, '#announcement');
});

test('hints and real names are switched', async (t) => {
  const { server, desk } = await lesson(t, '--game', 'squares');
  const student = await server.join();
  const board = await openBoard(server);
  await flip(server, desk, 'Allow hints', 'hints', false);
  student.say('name Ada Lovelace', 'hint', 'X');
  await student.hears(/Hints are turned off/);
  await shows(desk, '#students', 'Ada Lovelace');
  await shows(board, '#wall', `${student.name} X O`);
  assert.doesNotMatch(await board.content(), /Ada/);

  await flip(server, desk, 'Show real names', 'show_names', true);
  await shows(board, '#wall', 'Ada Lovelace');
  await flip(server, desk, 'Show real names', 'show_names', false);
  await shows(board, '#wall', student.name);
  assert.doesNotMatch(await board.content(), /Ada/);
});

test('the tree hides the winning line until it is revealed, and a reset clears the scores', async (t) => {
  const { server, desk } = await lesson(t, '--game', 'squares');
  const student = await server.join();
  const board = await openBoard(server);
  const endings = () => board.locator('#tree .verdict').allTextContents();
  await loseAtSquares(student);
  student.say('again', 'XX', 'XXX');
  await shows(board, '#tally', 'Computer 1, Class 1');
  await shows(board, '#tree-wins', '1 found a win');
  await shows(board, '#leaders', `${student.name} 1`);
  assert.deepEqual(await endings(), ['lost']);

  await flip(server, desk, 'Reveal the tree', 'reveal', true);
  await shows(board, '#tree-wins', '1 found a winning line');
  assert.deepEqual(await endings(), ['lost', 'lost', 'lost', 'lost', 'lost', 'WIN', 'lost']);

  await button(desk, 'Reset scores').click();
  await confirm(desk, 'Reset');
  await shows(board, '#tally', 'Computer 0, Class 0');
  await hides(board, '#leaders li');
});

test('a finished game is stepped through on the board', async (t) => {
  const { server, desk } = await lesson(t);
  const student = await server.join();
  const board = await openBoard(server);
  await loseAtSquares(student);
  await button(desk, 'Finished games').click();
  await desk.getByRole('button', { name: /^Replay game/ }).click();
  await shows(board, '#replay', `${student.name} moves first`);
  await button(desk, 'Next move').dblclick();
  await shows(board, '#replay', 'Computer plays OOO Computer wins');
  await button(desk, 'Back').click();
  await shows(board, '#replay', 'plays XXX That gives the win away. Playing XX keeps it.');
  await assertAccessible(desk);
  await button(desk, 'End replay').click();
  await hides(board, '#replay');
});

test('a player is renamed, and removed only after a question', async (t) => {
  const { server, desk } = await lesson(t);
  const { page, name } = await openPlayer(server.url);
  await button(desk, `Remove ${name}`).click();
  await confirm(desk, 'Cancel');
  await button(desk, `Rename ${name}`).click();
  await desk.getByRole('textbox', { name: 'Real name' }).fill('Grace Hopper');
  await confirm(desk, 'Save');
  await shows(page, '#open-name', 'Grace Hopper');

  await button(desk, `Remove ${name}`).click();
  await confirm(desk, 'Remove');
  await shows(page, '#detail', 'The teacher has removed you');
  await button(page, 'Join again').waitFor();
  await shows(desk, '#list-note', 'Nobody is here yet');
});

test('the CSV is downloaded', async (t) => {
  const { server, desk } = await lesson(t, '--classroom');
  const student = await server.join();
  await loseAtSquares(student);
  for (const [by, column] of [['player', 'wins'], ['game', 'moves']]) {
    // The records are written in the background.
    await until(async () => {
      const [download] = await Promise.all([desk.waitForEvent('download'), button(desk, `CSV by ${by}`).click()]);
      assert.equal(download.suggestedFilename(), `nimd-run-1-${by}s.csv`);
      const csv = await readFile(await download.path(), 'utf8');
      return csv.includes(column) && csv.includes(student.name);
    });
  }
});

test('a refresh leaves a field that is being edited alone', async (t) => {
  const { server, desk } = await lesson(t);
  const game = desk.getByRole('textbox', { name: 'Game' });
  const delay = desk.getByLabel('Think delay');
  await game.fill('chips 1 3');
  await server.teach('PATCH', 'lesson', { think_delay: 7 });
  await server.teach('POST', 'game', { game: 'squares' });
  await shows(desk, '#summary', 'squares');
  await desk.keyboard.type(' 5');
  assert.equal(await game.inputValue(), 'chips 1 3 5');
  assert.equal(await delay.inputValue(), '7');
});

test('among hundreds of rows, those who are stuck come first', async (t) => {
  const { server, desk } = await lesson(t, '--game', 'squares');
  const fine = await server.join();
  const slipping = await server.join();
  const slow = await server.join();
  fine.say('name Ann');
  slipping.say('name Zoë');
  for (let games = 0; games < 3; games++) await loseAtSquares(slipping);
  await assertAccessible(desk);
  // The server's own clock would take most of a minute to get there.
  await desk.route('**/api/teacher/players?*', async (route) => {
    const stuck = { why: 'no_move', seconds: 75 };
    const trouble = 'no move for 1:15';
    const players = await server.teach('GET', 'players');
    const json = players.map((player) => (player.name === slow.name ? { ...player, stuck, trouble } : player));
    await route.fulfill({ json });
  });
  server.addBots(200, '3s');
  await shows(desk, '#summary', '203 here');
  await shows(desk, '#student-rows tr:nth-child(1)', `${slow.name} no move for 1:15`);
  await shows(desk, '#student-rows tr:nth-child(2)', '3 mistakes, no win');
  await shows(desk, '#student-rows tr:nth-child(3)', 'Ann');

  const rows = desk.locator('#student-rows tr');
  await desk.getByLabel('List 200 bots').uncheck();
  assert.equal(await rows.count(), 3);
  await button(desk, 'Stuck 2').click();
  assert.equal(await rows.count(), 2);
  await desk.getByLabel('Find a name').fill('zoe');
  assert.equal(await rows.count(), 1);
  await desk.unrouteAll({ behavior: 'ignoreErrors' });
});
