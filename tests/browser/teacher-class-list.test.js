// The console's preview of a class list, and the choices that it offers.

import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { test } from 'node:test';
import { assertAccessible, button, shows } from './support/browser.js';
import { lesson } from './support/desk.js';

const fixture = (name) => readFile(new URL(`../fixtures/rosters/${name}`, import.meta.url));

async function chooseFile(desk, buffer) {
  const [chooser] = await Promise.all([desk.waitForEvent('filechooser'), button(desk, 'Read a file').click()]);
  await chooser.setFiles({ name: 'class.csv', mimeType: 'text/csv', buffer });
}

async function enrolledNames(server) {
  const { students } = await server.teach('GET', 'roster');
  return students.map(({ real_name }) => real_name);
}

test('a class list is pasted or chosen, in any encoding, and a refusal is shown whole', async (t) => {
  const { server, desk } = await lesson(t, '--room', '7b');
  await button(desk, 'Class list').click();
  assert.ok(await button(desk, 'Slips to print').isDisabled());
  const pasted = desk.getByLabel('Paste one name a line');
  const twice = 'id,name\n7,Ann\n8,Bo\n7,Cy\n8,Di';
  await pasted.fill(twice);
  await button(desk, 'Read this list').click();
  await shows(desk, '#roster-outcome', /^Nobody was added: lines 2 and 4.*lines 3 and 5.*an id of their own$/);
  await assertAccessible(desk);
  await button(desk, 'Back').click();
  assert.equal(await pasted.inputValue(), twice);

  await pasted.fill('Ada Lovelace\nZoë Müller');
  await button(desk, 'Read this list').click();
  await shows(desk, '#roster-summary', /^2 students. Each line is one name.* "Zoë Müller" and "Ada Lovelace"/);
  assert.equal((await server.teach('GET', 'roster')).total, 0);
  await button(desk, 'Add 2 students').click();
  await shows(desk, '#roster-outcome', 'Added 2 students.');
  await chooseFile(desk, Buffer.from('\ufeffZoë Müller\r\n李明\r\n', 'utf16le'));
  await button(desk, 'Add 1 student').click();
  await shows(desk, '#roster-outcome', 'Added 1 student. 1 was already on the list.');
  await chooseFile(desk, Buffer.from('Zoë Müller\nRenée\nAda Lovelace', 'latin1'));
  await shows(desk, '#roster-summary', 'windows-1252');
  await button(desk, 'Add 1 student').click();
  await shows(desk, '#roster-outcome', 'Added 1 student. 2 were already on the list.');
  const { students } = await server.teach('GET', 'roster');
  assert.deepEqual(students.map(({ real_name }) => real_name), ['Ada Lovelace', 'Zoë Müller', '李明', 'Renée']);
});

test('where a list cannot be told, its columns and its encoding are chosen', async (t) => {
  const { server, desk } = await lesson(t, '--room', '7b');
  await button(desk, 'Class list').click();
  await chooseFile(desk, Buffer.from('Cislo;Prijmeni;Jmeno\n7;Novy;Ji\xf8\xed\n', 'latin1'));
  await shows(desk, '#roster-outcome', 'no heading says which holds the name. Choose below');
  assert.ok(await button(desk, 'Add').isDisabled());
  await desk.getByLabel('Name', { exact: true }).selectOption('Jmeno');
  await desk.getByLabel('followed by').selectOption('Prijmeni');
  await desk.getByLabel('Id', { exact: true }).selectOption('Cislo');
  await desk.getByLabel('If names look wrong').selectOption('Central European');
  await shows(desk, '#roster-summary', '"Jiří Novy" (id 7)');
  await assertAccessible(desk);
  await button(desk, 'Add 1 student').click();
  await shows(desk, '#roster-outcome', 'Added 1 student.');

  await chooseFile(desk, Buffer.from('8,Ada\n9,Bo\n'));
  await desk.getByLabel('Name', { exact: true }).selectOption('Ada');
  await desk.getByLabel('Leave out the first row').uncheck();
  await button(desk, 'Add 2 students').click();
  await shows(desk, '#roster-outcome', 'Added 2 students.');
  const { students } = await server.teach('GET', 'roster');
  assert.deepEqual(students.map(({ id, real_name }) => `${id} ${real_name}`), ['7 Jiří Novy', 'null Ada', 'null Bo']);
});

test('a guess lists every name, and only the console or a named encoding accepts it', async (t) => {
  const { server, desk } = await lesson(t, '--room', '7b');
  const list = await fixture('one-column-russian.csv');
  const [address, token] = server.teacherLink.split('#');
  const request = { method: 'POST', body: list, headers: { Authorization: `Bearer ${token}` } };
  const refusal = await fetch(new URL('api/teacher/roster', address), request);
  assert.equal(refusal.status, 400);
  assert.match((await refusal.json()).error, /"Иванова Анна".*add encoding=windows-1251 in the query/);

  await button(desk, 'Class list').click();
  await chooseFile(desk, list);
  await shows(desk, '#roster-summary', 'windows-1251 is a guess');
  await shows(desk, '#roster-students', /^ФИО Иванова Анна Петров Борис$/);
  await desk.getByLabel('Leave out the first row').check();
  await shows(desk, '#roster-students', /^Иванова Анна Петров Борис$/);
  await assertAccessible(desk);
  assert.deepEqual(await enrolledNames(server), []);
  await button(desk, 'Add 2 students').click();
  await shows(desk, '#roster-outcome', 'Added 2 students.');
  assert.deepEqual(await enrolledNames(server), ['Иванова Анна', 'Петров Борис']);
});

test('a workbook asks for its sheet, and half a name for its columns', async (t) => {
  const { server, desk } = await lesson(t, '--room', '7b');
  await button(desk, 'Class list').click();
  await chooseFile(desk, await fixture('two-classes.xlsx'));
  await shows(desk, '#roster-outcome', 'several sheets. Choose below');
  await desk.getByLabel('Sheet').selectOption('7a');
  await button(desk, 'Add 1 student').click();
  await shows(desk, '#roster-outcome', 'Added 1 student.');

  await chooseFile(desk, await fixture('half-a-name.csv'));
  await shows(desk, '#roster-outcome', 'only half of each name. Choose below');
  await desk.getByLabel('Name', { exact: true }).selectOption('Prénoms');
  await desk.getByLabel('followed by').selectOption('Nom de famille');
  await shows(desk, '#roster-students', /^Léa Morel Hugo Morel$/);
  await button(desk, 'Add 2 students').click();
  await shows(desk, '#roster-outcome', 'Added 2 students.');
  assert.deepEqual(await enrolledNames(server), ['Ada Lovel', 'Léa Morel', 'Hugo Morel']);
});

test('a plain list that the guess cannot read is read whole once its encoding is chosen', async (t) => {
  const { desk } = await lesson(t, '--room', '7b');
  await button(desk, 'Class list').click();
  await chooseFile(desk, Buffer.from('Concei\x8d\x8bo, Jo\x8bo\rM\x9fller, Zo\x91\rNo\x91l, In\x90s', 'latin1'));
  await shows(desk, '#roster-outcome', 'does not read as');
  assert.ok(await desk.getByLabel('Name', { exact: true }).isHidden());
  await desk.getByLabel('If names look wrong').selectOption('Western European (Mac)');
  await shows(desk, '#roster-students', /^Conceição, João Müller, Zoë Noël, Inês$/);
});
