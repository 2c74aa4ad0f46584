// Practice, the tournament and the learner, from the console.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertAccessible, button, hides, shows } from './support/browser.js';
import { changesOf, confirm, lesson, openDesk, reports } from './support/desk.js';
import { joinAsPupil } from './support/pupil.js';
import { startServer } from './support/server.js';
import { until } from './support/until.js';

async function joinAs(server, ...names) {
  const students = [];
  for (const name of names) {
    const student = await server.join();
    student.say(`name ${name}`);
    await student.hears(new RegExp(name));
    students.push(student);
  }
  return students;
}

/** Solves a puzzle of two piles by the theory, or else chooses the wrong order and resigns. */
async function playMirror(student, isRight) {
  student.say('practice mirror');
  const piles = (await student.hears(/The piles are (\d+) (\d+)/)).slice(1).map(Number);
  const isFirst = (piles[0] !== piles[1]) === isRight;
  student.say(isFirst ? 'first' : 'second', ...(isRight ? [] : ['resign']));
  while (isRight && piles[0] + piles[1] > 0) {
    if (piles[0] === piles[1]) {
      const [, count, pile] = await student.hears(/will take (\d+) chips? from pile (\d)/);
      piles[pile - 1] -= count;
    }
    student.say(`${piles[0] > piles[1] ? 1 : 2} ${Math.abs(piles[0] - piles[1])}`);
    piles.fill(Math.min(...piles));
  }
  await student.hears(isRight ? /Solved|mastered/ : /You resigned/);
}

/** Until somebody moves, a tournament's game holds nothing that could be lost. Either may be the one to start. */
async function moveInMatch(pair, round = 1) {
  for (const player of pair) await player.hears(new RegExp(`Round ${round} of`));
  for (const player of pair) player.say('3 1');
  await pair[0].hears(/Pile 3: O{4}\r?\n/);
}

test('one control starts everyone on a skill and locks them to it', async (t) => {
  const { server, desk } = await lesson(t);
  const [ada] = await joinAs(server, 'Ada');
  await button(desk, 'Practice').click();
  await desk.getByRole('combobox', { name: 'Skill' }).selectOption('nimsum');
  await desk.getByLabel('Lock them to it').check();
  await button(desk, 'Start practice').click();
  await ada.hears(/nimsum[^]*first or second\?/);
  await shows(desk, '#summary', 'practice nimsum');
  assert.ok(await desk.getByRole('switch', { name: 'Lock to practice' }).isChecked());
  await button(desk, 'Everyone 1').click();
  await shows(desk, '#students', 'practice nimsum');

  await desk.reload();
  assert.equal(await desk.getByRole('combobox', { name: 'Skill' }).inputValue(), 'nimsum');
  await desk.getByRole('combobox', { name: 'Skill' }).selectOption('');
  await desk.getByLabel('Lock them to it').uncheck();
  await button(desk, 'Start practice').click();
  await ada.hears(/mirror[^]*first or second\?/);
  const { practice, locked } = await server.teach('GET', 'lesson');
  assert.deepEqual([practice, locked], [{ skill: null }, false]);
});

test('each student is shown by skill', async (t) => {
  const { server, desk } = await lesson(t);
  const [ada, bo, cy] = await joinAs(server, 'Ada', 'Bo', 'Cy', 'Di');
  assert.equal(await button(desk, 'Skills').count(), 0);
  for (const [student, puzzles, isRight] of [[ada, 3, true], [bo, 4, false], [cy, 1, true]]) {
    for (let played = 0; played < puzzles; played++) await playMirror(student, isRight);
  }
  await button(desk, 'Skills').click();
  const rest = '(not begun ?){3}';
  const rows = `^Bo \\S+ stuck ${rest}Ada \\S+ mastered ${rest}Cy \\S+ trying ${rest}Di \\S+ not begun ${rest}$`;
  await shows(desk, '#skill-rows', new RegExp(rows));
  await shows(desk, '#skill-headings', 'mirror 1 of 4 multiples 0 of 4');
  await assertAccessible(desk);
  await button(desk, 'Stuck 1').click();
  await shows(desk, '#students', 'stuck on mirror');
});

test('a tournament is started, hurried past its stragglers, and ended', async (t) => {
  const { server, desk } = await lesson(t);
  const students = await joinAs(server, 'Ada', 'Bo', 'Cy', 'Di', 'Ed');
  await button(desk, 'Tournament').click();
  await desk.getByPlaceholder('3 suggested').waitFor();
  await desk.getByRole('textbox', { name: 'Game' }).fill('chips misere');
  await assertAccessible(desk);
  await button(desk, 'Start tournament').click();
  await reports(desk, '5 players will play 3 rounds.');
  await shows(desk, '#tournament', 'Round 1 of 3: chips 3 4 5 misere 2 of 2 pairs still playing.');
  await shows(desk, '#standing-rows tr:first-child', /^1 .* Bye 1 0$/);

  const [loser, winner] = (await server.teach('GET', 'tournament')).pairings[0].players;
  for (const games of [1, 2]) {
    students.find(({ name }) => name === loser).say('resign');
    await until(async () => (await server.teach('GET', 'tournament')).pairings[0].wins[1] === games);
  }
  await shows(desk, '#standing-rows tr:first-child', new RegExp(`^1 \\w+ ${winner} Played \\w+, 2–0 2`));
  await assertAccessible(desk);
  const [, stragglers] = (await server.teach('GET', 'tournament')).pairings;
  await moveInMatch(students.filter(({ name }) => stragglers.players.includes(name)));
  await button(desk, 'Next round now').click();
  await shows(desk, 'dialog', 'stop 1 tournament game');
  await confirm(desk, 'Next round');
  await shows(desk, '#summary', 'round 2 of 3');

  await desk.reload();
  await button(desk, 'End tournament').click();
  await confirm(desk, 'End it');
  await shows(desk, '#tournament', 'Ended in round 2 of 3');
  await button(desk, 'Put the podium away').click();
  await button(desk, 'Start now').waitFor();
  assert.equal((await server.teach('GET', 'lesson')).tournament, null);

  await button(desk, 'Standings').click();
  await shows(desk, '#standing-rows tr:first-child', winner);
  await button(desk, 'Tournament').click();
  await button(desk, 'Show the last podium').click();
  await shows(desk, '#tournament', 'The board shows the podium.');
});

test('the table says who is away, and they forfeit when the teacher goes on', async (t) => {
  const { server, desk } = await lesson(t);
  const waiting = await joinAsPupil(t, server);
  const away = await joinAsPupil(t, server);
  await server.teach('POST', 'tournament', { rounds: 2 });
  await button(desk, 'Standings').click();
  for (const pupil of [waiting, away]) pupil.say('1 1');
  await away.hears({ type: 'move' });
  away.leave();
  await shows(desk, '#standing-rows', `${away.name} is away`);
  await button(desk, 'End tournament').click();
  await shows(desk, 'dialog', 'Whoever is away forfeits');
  await confirm(desk, 'End it');
  await shows(desk, '#standing-rows tr:first-child', new RegExp(`^1 ${waiting.name} Played ${away.name}, 2–0 2`));
});

test("in a Pair up, the heading names the round's game", async (t) => {
  const { server, desk } = await lesson(t);
  await joinAs(server, 'Ada', 'Bo');
  await server.teach('POST', 'pair', { game: 'squares 21' });
  await shows(desk, '#summary', '2 here · matches of squares 21');
});

test('nothing ends a tournament unasked, and a late yes does not skip a second round', async (t) => {
  const { server, desk } = await lesson(t);
  const pair = await joinAs(server, 'Ada', 'Bo');
  await server.teach('POST', 'tournament', { rounds: 5 });
  await moveInMatch(pair);
  const changes = changesOf(desk);
  await button(desk, 'Next round now').click();
  await shows(desk, 'dialog', 'stragglers');
  await server.teach('POST', 'tournament/next');
  await confirm(desk, 'Next round');
  await reports(desk, 'by itself meanwhile');
  await moveInMatch(pair, 2);

  const starts = [['Game', 'Start now'], ['Game', 'Pair up'], ['Practice', 'Start practice']];
  for (const [panel, start] of starts) {
    await button(desk, panel).click();
    await button(desk, start).click();
    await shows(desk, 'dialog', /ends? the tournament/i);
    await confirm(desk, 'Cancel');
  }
  assert.deepEqual(changes, []);
  await button(desk, 'Start practice').click();
  await confirm(desk, 'Start');
  await shows(desk, '#summary', 'practice');
});

test('bots play a tournament of fresh positions, and too few people are refused', async (t) => {
  const server = await startServer(t);
  const desk = await openDesk(server.teacherLink, { expected: /status of 409/ });
  server.addBots(4, '10ms');
  await shows(desk, '#count-bots', '4 bots');
  await button(desk, 'Tournament').click();
  await button(desk, 'Start tournament').click();
  await reports(desk, 'needs two people');

  await desk.getByLabel('Who plays').selectOption('Bots');
  await desk.getByPlaceholder('3 suggested').fill('2');
  await desk.getByLabel('Fresh positions').check();
  await button(desk, 'Start tournament').click();
  await shows(desk, '#tournament', 'Ended in round 2 of 2');
  assert.equal(await desk.locator('#standing-rows tr').count(), 4);
  const { who, fresh } = await server.teach('GET', 'tournament');
  assert.deepEqual([who, fresh], ['bots', true]);
});

test('the learner is started, and made to forget', async (t) => {
  const { server, desk } = await lesson(t);
  const student = await server.join();
  await button(desk, 'learner').click();
  await button(desk, 'Start now').click();
  await student.hears(/started everyone on squares 16 level=learner/);
  assert.equal(await button(desk, 'Make the learner forget').count(), 0);
  student.say('squares 1 level=learner', 'X');
  await button(desk, 'Make the learner forget').click();
  await confirm(desk, 'Forget');
  await hides(desk, '#forget');
  assert.equal((await server.teach('GET', 'lesson')).learners, 0);
});

test('a classic server offers none of them', async (t) => {
  const { desk } = await lesson(t, '--classic');
  await shows(desk, '#activity-tabs', /^Game$/);
  assert.ok(await button(desk, 'Pair up').isDisabled());
});
