// A named room's class list, codes and records, from the console.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertAccessible, button, hides, shows } from './support/browser.js';
import { confirm, download, lesson, loseAtSquares, openDesk, reports } from './support/desk.js';
import { startServer } from './support/server.js';

async function enrol(server, list) {
  await server.teach('POST', 'roster', list);
  return (await server.teach('GET', 'roster?qr=true')).students;
}

async function arrive(server, { code, name }) {
  const student = await server.join();
  student.say(`resume ${code}`);
  await student.hears(new RegExp(name));
  return student;
}

async function chooseFile(desk, buffer) {
  const [chooser] = await Promise.all([desk.waitForEvent('filechooser'), button(desk, 'Read a file').click()]);
  await chooser.setFiles({ name: 'class.csv', mimeType: 'text/csv', buffer });
}

test('without a named room, nothing of one is on show', async (t) => {
  const { desk } = await lesson(t, '--classroom');
  for (const name of ['Class list', 'New lesson', 'CSV by student']) assert.equal(await button(desk, name).count(), 0);
  await shows(desk, '#views', /^Everyone 0 Stuck 0 Finished games$/);
});

test('a list says who was removed, and a student is deleted for good', async (t) => {
  const { server, desk } = await lesson(t, '--room', '7b');
  const [ada, bo] = await enrol(server, 'Ada\nBo\nCy');
  await server.teach('DELETE', `players/${bo.name}`);
  await button(desk, 'Class list').click();
  await chooseFile(desk, Buffer.from('Ada\nBo'));
  await shows(desk, '#roster-summary', /1 was already on the list. 1 was removed earlier.*"Bo" was removed/);
  await button(desk, 'Close').click();

  await button(desk, `Edit ${ada.name}`).click();
  await button(desk, 'Delete for good').click();
  await confirm(desk, 'Delete');
  await reports(desk, 'Deleted Ada');
  assert.doesNotMatch((await download(desk, 'student')).csv, /Ada/);
});

test('a long list has its slips a hundred at a time', async (t) => {
  const { server, desk } = await lesson(t, '--room', '7b');
  await server.teach('POST', 'roster', Array.from({ length: 130 }, (_, at) => `Pupil ${100 + at}`).join('\n'));
  await button(desk, 'Class list').click();
  await button(desk, 'Slips to print').click();
  await shows(desk, '#slips-title', 'Slips 1 to 100 of 130');
  await button(desk, 'Next slips').click();
  await shows(desk, '#slips-title', 'Slips 101 to 130 of 130');
  await shows(desk, '#slip-list li:first-child', 'Pupil 200');
  assert.equal(await button(desk, 'Next slips').count(), 0);
  await button(desk, 'Previous slips').click();
  await shows(desk, '#slip-list li:first-child', 'Pupil 100');
});

test('a file that is too large is refused by its size', async (t) => {
  const server = await startServer(t, '--room', '7b');
  const desk = await openDesk(server.teacherLink, { expected: /status of 413/ });
  await button(desk, 'Class list').click();
  await chooseFile(desk, Buffer.alloc(20_000_000, 'Ada\n'));
  await shows(desk, '#roster-outcome', /Nobody was added: .*at most/);
});

test('slips have the address, the code and its QR code, and print ten to a page', async (t) => {
  const { server, desk } = await lesson(t, '--room', '7b');
  const names = Array.from({ length: 29 }, (_, at) => `${at},Pupil ${at}`);
  const students = await enrol(server, ['id,name', '007,<b>Ada</b>', ...names].join('\n'));
  const [ada] = students;
  await shows(desk, '#students', '<b>Ada</b>');
  assert.ok(!(await desk.content()).includes(ada.code));
  await button(desk, 'Class list').click();
  await button(desk, 'Slips to print').click();
  const first = '#slip-list li:first-child';
  for (const text of ['<b>Ada</b> 007', server.url, ada.code, `${server.port}`]) await shows(desk, first, text);
  const drawn = await desk.locator(`${first} path`).evaluate((path, { length }) => {
    const along = (spell) => Array.from({ length }, (_, at) => spell(at + 0.5));
    return along((y) => along((x) => Number(path.isPointInFill(new DOMPoint(x, y)))).join(''));
  }, ada.qr);
  assert.deepEqual(drawn, ada.qr);
  await assertAccessible(desk);

  for (const format of ['A4', 'Letter']) {
    const pdf = await desk.pdf({ format });
    assert.equal(pdf.toString('latin1').match(/\/Type \/Page\b/g).length, 3, format);
  }
  await button(desk, 'Back to the console').click();
  await shows(desk, '#students', 'Pupil 1');
  assert.ok(!(await desk.content()).includes(ada.code));
});

test('the console shows who has not come', async (t) => {
  const { server, desk } = await lesson(t, '--room', '7b');
  const [ada, bo, cy] = await enrol(server, 'Ada\nBo\nCy');
  await arrive(server, ada);
  (await arrive(server, bo)).say('quit');
  await server.join();
  await shows(desk, '#students', 'has left');
  await shows(desk, '#summary', '7b · 2 here');
  await button(desk, 'Not here 2').click();
  await shows(desk, '#student-rows', new RegExp(`^Bo ${bo.name} has left .* Cy ${cy.name} has not come`));
});

test('a code is replaced, and a removed student is let back with a new one', async (t) => {
  const { server, desk } = await lesson(t, '--room', '7b');
  const [ada] = await enrol(server, 'Ada\nBo');
  const showsNewSlip = async (old) => {
    await shows(desk, '#slips-title', '1 slip');
    const code = await desk.locator('#slips .code').innerText();
    assert.notEqual(code, old);
    await button(desk, 'Back to the console').click();
    await arrive(server, { ...ada, code });
    return code;
  };
  await button(desk, `Edit ${ada.name}`).click();
  await button(desk, 'Show their slip').click();
  await shows(desk, '#slips .code', new RegExp(`^${ada.code}$`));
  await button(desk, 'Back to the console').click();

  await button(desk, `Edit ${ada.name}`).click();
  await button(desk, 'Replace their code').click();
  await confirm(desk, 'Replace');
  const second = await showsNewSlip(ada.code);

  await button(desk, `Remove ${ada.name}`).click();
  await confirm(desk, 'Remove');
  await button(desk, 'Removed 1').click();
  await button(desk, `Edit ${ada.name}`).click();
  await button(desk, 'Let them back with a new code').click();
  await showsNewSlip(second);
});

test('a guest is merged into a student, who gets their games', async (t) => {
  const { server, desk } = await lesson(t, '--room', '7b');
  const [, bo] = await enrol(server, 'Ada\nBo');
  const guest = await server.join();
  await loseAtSquares(guest);
  await shows(desk, '#students', `${guest.name} guest`);
  await button(desk, `Edit ${guest.name}`).click();
  await desk.getByLabel('Or they are this student').selectOption(bo.name);
  await assertAccessible(desk);
  await button(desk, 'Merge').click();
  await shows(desk, 'dialog', `Merge ${guest.name} into Bo`);
  await confirm(desk, 'Merge');
  await reports(desk, `${guest.name} is now Bo`);
  await hides(desk, `#student-rows tr:has-text("${guest.name}")`);
  const { name, csv } = await download(desk, 'student');
  assert.equal(name, 'nimd-7b-students.csv');
  assert.match(csv, new RegExp(`,Bo,${bo.name},1,0,`));
  assert.match(csv, /,Ada,[a-z-]+,0,0,/);
});

test('a merge lists ids and who is here, and refuses to throw a student off', async (t) => {
  const server = await startServer(t, '--room', '7b');
  const desk = await openDesk(server.teacherLink, { expected: /status of 409/ });
  const [first, second] = await enrol(server, 'id,name\n007,Sam Lee\n008,Sam Lee');
  await arrive(server, second);
  const guest = await server.join();
  await shows(desk, '#summary', '2 here');
  await button(desk, `Edit ${guest.name}`).click();
  const choices = await desk.locator('#merge-into option[value*="-"]').allTextContents();
  const expected = [`Sam Lee (${first.name}), id ${first.id}`, `Sam Lee (${second.name}), id ${second.id}, here now`];
  assert.deepEqual(choices.sort(), expected.sort());
  await desk.getByLabel('Or they are this student').selectOption(second.name);
  await button(desk, 'Merge').click();
  await shows(desk, '#player-refused', 'both connected');
});

test('one step clears out the guests and their scores, and leaves the students', async (t) => {
  const { server, desk } = await lesson(t, '--room', '7b');
  await arrive(server, (await enrol(server, 'Ada'))[0]);
  for (let guests = 0; guests < 3; guests++) await loseAtSquares(await server.join());
  await button(desk, 'Clear out guests').click();
  await shows(desk, 'dialog', 'remove 3 guests');
  await assertAccessible(desk);
  await confirm(desk, 'Clear out');
  await reports(desk, 'Cleared out 3 guests, and closed the room.');
  await shows(desk, '#summary', '1 here');
  assert.ok(await desk.getByRole('switch', { name: 'Close the room' }).isChecked());
  assert.equal((await (await fetch(`${server.url}/api/board`)).json()).people.computer, 0);
});

test('a new lesson resets the switches and the scores, and keeps the class', async (t) => {
  const { server, desk } = await lesson(t, '--room', '7b');
  await loseAtSquares(await arrive(server, (await enrol(server, 'Ada'))[0]));
  await server.teach('POST', 'game', { game: 'squares 9', lock: true });
  await shows(desk, '#student-rows .number', /^1 0 1/);
  await button(desk, 'New lesson').click();
  await confirm(desk, 'Begin');
  await shows(desk, '#summary', /^7b · 1 here · chips$/);
  assert.equal(await desk.getByRole('switch', { name: 'Lock the game' }).isChecked(), false);
  await shows(desk, '#student-rows', /^Ada .* 0 0 0 0 0/);
  assert.match((await download(desk, 'game')).csv, /Ada/);
});

test('after a restart the console says that there is nothing, and offers the earlier run', async (t) => {
  const server = await startServer(t, '--classroom');
  const student = await server.join();
  await loseAtSquares(student);
  await server.stop();
  await server.startAgain();
  const desk = await openDesk(server.teacherLink);
  await shows(desk, '#selected', 'This run');
  await button(desk, 'CSV by game').click();
  await reports(desk, 'There is no game to download');
  await desk.getByLabel('Run', { exact: true }).selectOption('1');
  await shows(desk, '#selection', /Run 1.*1: .*, 1 game/);
  await assertAccessible(desk);
  const { name, csv } = await download(desk, 'game');
  assert.equal(name, 'nimd-run-1-games.csv');
  assert.match(csv, new RegExp(student.name));
});

test("dates are the teacher's own days, wherever the teacher is", async (t) => {
  const server = await startServer(t, '--room', '7b');
  await loseAtSquares(await server.join());
  // At any hour, one of these is on another day than UTC.
  for (const timezoneId of ['Pacific/Kiritimati', 'Etc/GMT+12']) {
    const desk = await openDesk(server.teacherLink, { timezoneId });
    const [, ended] = (await download(desk, 'game')).csv.match(/\d{4}-\d\d-\d\d [\d:]+/g);
    const choose = async (daysLater) => {
      const moment = new Date(Date.parse(`${ended}Z`) + daysLater * 86_400_000);
      const day = moment.toLocaleDateString('sv', { timeZone: timezoneId });
      for (const label of ['From', 'To']) await desk.getByLabel(label, { exact: true }).fill(day);
    };
    await desk.locator('#selected').click();
    await choose(0);
    assert.match((await download(desk, 'game')).csv, /squares/);
    await choose(1);
    await button(desk, 'CSV by game').click();
    await reports(desk, 'There is no game to download');
  }
});

test('the console says how many games are not saved, and why', async (t) => {
  const { server, desk } = await lesson(t, '--classroom', '--records-per-player', '1');
  const student = await server.join();
  for (let games = 0; games < 3; games++) await loseAtSquares(student);
  await shows(desk, '#unsaved', '2 games are not saved.');
  await shows(desk, '#unsaved', (await server.teach('GET', 'lesson')).records.why);
  await download(desk, 'game');
  await reports(desk, '2 games of this run could not be saved');

  await button(desk, 'Dismiss').click();
  await hides(desk, '#unsaved');
  await desk.reload();
  await shows(desk, '#summary', '1 here');
  assert.equal(await desk.locator('#unsaved').isVisible(), false);
  await loseAtSquares(student);
  await shows(desk, '#unsaved', '3 games are not saved.');
});
