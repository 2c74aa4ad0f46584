// A step that destroys something names and counts it first. One that loses nothing asks nothing.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertAccessible, button, hides, shows } from './support/browser.js';
import { changesOf, confirm, flip, lesson, loseAtSquares, openDesk, reports } from './support/desk.js';
import { NETWORK_ERRORS } from './support/network.js';
import { joinAsPupil } from './support/pupil.js';
import { startServer } from './support/server.js';
import { until } from './support/until.js';

async function withClassList(t, list) {
  const { server, desk } = await lesson(t, '--room', 'maths', '--game', 'squares');
  await server.teach('POST', 'roster', list);
  const { students } = await server.teach('GET', 'roster');
  return { server, desk, students };
}

test('deleting a student names them and counts their wins, and Cancel changes nothing', async (t) => {
  const { server, desk, students: [ada] } = await withClassList(t, 'Ada\nBo');
  const player = await server.join();
  player.say(ada.code, 'squares', 'XX', 'XXX');
  await player.hears(/You win!/);
  const changes = changesOf(desk);
  await button(desk, `Edit ${ada.name}`).click();
  await button(desk, 'Delete for good').click();
  await shows(desk, 'dialog:not([id])', /1 student .*Ada.* 1 game, 1 win and 1 point/);
  await confirm(desk, 'Cancel');
  assert.deepEqual(changes, []);
});

test('clearing out counts guests who have dropped, and those who come while the teacher reads', async (t) => {
  const { server, desk } = await lesson(t, '--game', 'squares');
  const dropped = await joinAsPupil(t, server);
  dropped.say('XX', 'XXX');
  await dropped.hears({ type: 'result' });
  dropped.leave();
  await shows(desk, '#summary', '0 here');
  await button(desk, 'Clear out guests').click();
  await shows(desk, '#guests-losses', new RegExp(`1 guest .*${dropped.name}.* 1 win`));
  await assertAccessible(desk);

  const changes = changesOf(desk);
  await server.join();
  await confirm(desk, 'Clear out');
  await shows(desk, '#guests-dialog', /2 guests .* More guests have come/);
  assert.deepEqual(changes, []);
  await confirm(desk, 'Clear out');
  await reports(desk, 'Cleared out 2 guests');
});

test('Reset asks only when there are scores to lose', async (t) => {
  const { server, desk } = await lesson(t);
  await button(desk, 'Reset scores').click();
  await reports(desk, 'The scores are reset.');
  await loseAtSquares(await server.join());
  await button(desk, 'Reset scores').click();
  await shows(desk, 'dialog', '1 game');
});

test("with a class list, students are listed by real name in the list's order, and guests after them", async (t) => {
  const { server, desk, students } = await withClassList(t, 'Zoe\nAda\nMax');
  const guest = await server.join();
  const ada = await server.join();
  ada.say(students.find(({ real_name }) => real_name === 'Ada').code);
  await shows(desk, '#student-rows bdi', new RegExp(`^Zoe Ada Max ${guest.name}$`));
});

test("the browser's Back button leads from the slips to the console", async (t) => {
  const { desk, students: [ada] } = await withClassList(t, 'Ada');
  for (const goBack of [() => button(desk, 'Back to the console').click(), () => desk.goBack()]) {
    await button(desk, 'Class list').click();
    await button(desk, 'Slips to print').click();
    await shows(desk, '#slip-list', ada.code);
    await goBack();
    await shows(desk, '#student-rows', 'Ada');
    assert.ok(!(await desk.content()).includes(ada.code));
  }
});

test('the list of runs follows a restart', async (t) => {
  const server = await startServer(t, '--room', 'maths');
  const desk = await openDesk(server.teacherLink, { expected: NETWORK_ERRORS });
  await desk.locator('#selected').click();
  const countRuns = () => desk.locator('#run option', { hasText: /^\d+:/ }).count();
  await until(async () => (await countRuns()) === 1);
  await server.stop();
  await shows(desk, '#offline', 'No connection');
  await server.startAgain();
  await hides(desk, '#offline');
  await until(async () => (await countRuns()) === 2);
});

test('flipping the lock keeps the skill that the teacher has chosen', async (t) => {
  const { server, desk } = await lesson(t);
  await server.teach('POST', 'practice', { skill: 'mirror' });
  await shows(desk, '#summary', 'practice mirror');
  await desk.locator('#skill').selectOption('nimsum');
  await flip(server, desk, 'Lock to practice', 'locked', true);
  await until(() => desk.locator('#practice-lock').isChecked());
  assert.equal(await desk.locator('#skill').inputValue(), 'nimsum');
});
