// The manual's lessons and its example of the API, step by step as they are written.

import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { test } from 'node:test';
import { promisify } from 'node:util';
import { button, hides, shows } from './support/browser.js';
import { download, flip, lesson, openBoard, reports } from './support/desk.js';
import { startServer } from './support/server.js';

const API_PAGE = await readFile(new URL('../../docs/api.md', import.meta.url), 'utf8');

async function start(desk, game) {
  await desk.getByRole('textbox', { name: 'Game' }).fill(game);
  await button(desk, 'Start now').click();
  await reports(desk, `Everyone has started ${game}.`);
}

test('the 50-minute lesson', async (t) => {
  const { server, desk } = await lesson(t, '--classroom', '--room', '7b');
  const ada = await server.join();
  const bo = await server.join();
  const board = await openBoard(server);
  await flip(server, desk, 'Allow hints', 'hints', false);
  await desk.getByRole('textbox', { name: 'Announcement' }).fill('Tap Your name, or type: name Ada Lovelace');
  await button(desk, 'Announce').click();
  await ada.hears(/type: name Ada Lovelace/);
  ada.say('name Ada Lovelace', '2', '1 2');
  bo.say('name Bo');
  await button(desk, 'Clear').click();
  await shows(board, '#tally', 'Computer 1');

  await button(desk, 'Pause everyone').click();
  await button(desk, 'Finished games').click();
  await desk.getByRole('button', { name: /^Replay game/ }).click();
  await shows(board, '#replay', 'moves first');
  await button(desk, 'Unpause everyone').click();
  await start(desk, 'chips 7 first=computer');
  await hides(board, '#replay');

  await start(desk, 'squares');
  await flip(server, desk, 'Lock the game', 'locked', true);
  ada.say('XXX');
  bo.say('XX', 'XXX');
  await shows(board, '#tree', 'lost');
  await bo.hears(/You win!/);
  await button(desk, 'Pause everyone').click();
  await flip(server, desk, 'Reveal the tree', 'reveal', true);
  await shows(board, '#tree', 'WIN');

  await button(desk, 'Unpause everyone').click();
  await start(desk, 'squares 21');
  for (let rounds = 0; rounds < 2; rounds++) {
    await button(desk, 'Pair up').click();
    await ada.hears(/paired up the class[^]*21 squares/);
  }
  await start(desk, 'chips 3 4 5');
  await flip(server, desk, 'Allow hints', 'hints', true);
  assert.match((await download(desk, 'player')).csv, /Ada Lovelace/);
});

test('the second lesson', async (t) => {
  const { server, desk } = await lesson(t, '--classroom', '--room', '7b');
  await server.teach('POST', 'roster', 'Ada\nBo\nCy');
  const { students } = await server.teach('GET', 'roster');
  const ada = await server.join();
  const bo = await server.join();
  [ada, bo].forEach((student, at) => student.say(students[at].code));
  await button(desk, 'New lesson').click();
  await reports(desk, 'A new lesson has begun.');
  await button(desk, 'Not here 1').click();
  await shows(desk, '#student-rows', 'Cy');

  await button(desk, 'Practice').click();
  await desk.getByRole('combobox', { name: 'Skill' }).selectOption('Only multiples');
  await desk.getByLabel('Lock them to it').check();
  await button(desk, 'Start practice').click();
  await ada.hears(/multiples[^]*first or second\?/);
  await shows(desk, '#skills', 'multiples 0 of 3');

  await button(desk, 'Game').click();
  await button(desk, 'learner').click();
  await button(desk, 'Start now').click();
  await ada.hears(/started everyone on squares 16 level=learner/);
  await shows(desk, '#summary', 'level=learner');

  await button(desk, 'Tournament').click();
  await desk.getByRole('textbox', { name: 'Game' }).fill('squares 21');
  await desk.getByLabel('Rounds').fill('3');
  await desk.getByLabel('Fresh positions').check();
  await button(desk, 'Start tournament').click();
  await shows(desk, '#tournament', /Round 1 of 3: squares \d+/);
  await button(desk, 'End tournament').click();
  await reports(desk, 'The tournament is over. No game was won');

  await button(desk, 'Practice').click();
  await desk.getByRole('combobox', { name: 'Skill' }).selectOption('Every skill, in order');
  await desk.getByLabel('Lock them to it').uncheck();
  await button(desk, 'Start practice').click();
  await ada.hears(/mirror[^]*first or second\?/);
  assert.match((await download(desk, 'student')).csv, /multiples_mastered_utc/);
});

test("the API's example runs, and the page names the fields of the answers", async (t) => {
  const server = await startServer(t, '--classroom', '--room', '7b');
  await Promise.all([server.join(), server.join()]);
  const [, example] = /```sh\n([^]*?)```/.exec(API_PAGE);
  await promisify(execFile)('sh', ['-ec', example], { cwd: server.folder });
  assert.match(await readFile(join(server.folder, 'marks.csv'), 'utf8'), /007,Ada Lovelace/);

  const answers = [
    await server.teach('POST', 'tournament'),
    await server.teach('GET', 'lesson'),
    await server.teach('GET', 'game?game=chips'),
    ...(await server.teach('GET', 'players')),
    ...(await server.teach('GET', 'roster?qr=true')).students,
    await (await fetch(`${server.url}/api/board`)).json(),
  ];
  assert.deepEqual(answers.flatMap(Object.keys).filter((field) => !API_PAGE.includes(`\`${field}\``)), []);
});
