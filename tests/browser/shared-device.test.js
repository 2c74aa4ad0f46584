// A student's code lasts, so it must stay with them: off the screen, and out of a device that is not theirs.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { LAPTOP, PHONE, assertAccessible, button, hides, openPage, shows } from './support/browser.js';
import { NETWORK_ERRORS, startNetwork } from './support/network.js';
import { linesSent, openPlayer, play, settle, showsPiles, type } from './support/player.js';
import { enterCode, namesIn, openTab, reopen, withStudents } from './support/students.js';
import { until } from './support/until.js';

const MASK = '••••-••••-••••';

const keptInBrowser = (page) => page.evaluate(() => JSON.stringify({ ...localStorage }));
const keptInTab = (page) => page.evaluate(() => JSON.stringify({ ...sessionStorage }));
const confirm = (page, verb) => button(page.getByRole('dialog'), verb).click();

async function signIn(server, student, device = LAPTOP) {
  const page = await openPage(`${server.url}/#${student.code}`, device);
  await shows(page, '#open-name', student.real_name);
  return page;
}

async function leave(page, how) {
  await page.locator('#identity').click();
  await confirm(page, 'Leave');
  await confirm(page, how);
  await shows(page, '#headline', 'Thanks for playing');
}

/** Looks in the text, the attributes and the fields, hidden ones too, for two groups of the code. */
async function assertNotOnPage(page, code) {
  const fields = await page.locator('input').evaluateAll((all) => all.map(({ value }) => value));
  const everything = `${await page.content()} ${fields}`.toLowerCase().replace(/[- ]/g, '');
  assert.ok(!everything.includes(code.replaceAll('-', '').slice(0, 8)));
}

test("a student's code survives a reload, is never shown, and goes with the tab", async (t) => {
  const { server, ada } = await withStudents(t);
  const page = await signIn(server, ada, PHONE);
  await shows(page, '#device-question', 'Is this your own device?');
  await assertAccessible(page);
  await page.reload();
  await shows(page, '#open-name', 'Ada');
  await page.locator('#identity').tap();
  await shows(page, '#identity-dialog', 'You are Ada');
  await assertAccessible(page);
  await assertNotOnPage(page, ada.code);
  assert.equal(await keptInBrowser(page), '{}');

  const next = await reopen(page, server.url);
  await shows(next, '#open-name', 'Your name');
});

test('a tab that is brought back later is not still the student', async (t) => {
  const { server, ada } = await withStudents(t);
  const page = await signIn(server, ada);
  await page.goto(`${server.url}/board`);
  // The page tells a reload from a return by a second or more in between.
  await setTimeout(1500);
  await page.goBack();
  await shows(page, '#choices', /^I have a code Play as a guest$/);
  assert.ok(!(await keptInTab(page)).includes(ada.code));
});

test('a device that a student calls their own remembers them, until they take that back', async (t) => {
  const { server, ada } = await withStudents(t);
  const page = await signIn(server, ada);
  await button(page, 'Yes, remember me').click();
  await hides(page, '#device-question');
  const next = await reopen(page, server.url);
  await button(next, 'Carry on as Ada').click();
  await shows(next, '#name', ada.name);
  await hides(next, '#device-question');

  await next.locator('#identity').click();
  await next.getByLabel('This is my own device').uncheck();
  assert.equal(await keptInBrowser(next), '{}');
});

test('a code that the earlier pages left in the browser is deleted, and not offered', async (t) => {
  const { server, ada } = await withStudents(t);
  const page = await openPage(`${server.url}/board`);
  await page.evaluate((code) => localStorage.setItem('player', JSON.stringify({ code, name: 'Ada' })), ada.code);
  await page.goto(server.url);
  await shows(page, '#open-name', 'Your name');
  assert.ok(!(await keptInBrowser(page)).includes(ada.code));
});

test('forgetting reaches every tab of that student, asleep or not, and no other player', async (t) => {
  const { server, ada, bo } = await withStudents(t);
  const awake = await signIn(server, ada);
  await button(awake, 'Yes, remember me').click();
  const asleep = await openTab(awake, `${server.url}/#${ada.code}`);
  await shows(asleep, '#open-name', 'Ada');
  const stored = await keptInTab(asleep);
  await asleep.goto(`${server.url}/board`);
  const other = await openTab(awake, `${server.url}/#${bo.code}`);
  await shows(other, '#open-name', 'Bo');
  const last = await openTab(awake, server.url);
  await button(last, 'Carry on as Ada').click();
  await leave(last, 'Leave and forget me');

  // A browser that puts a tab to sleep keeps its storage as it was.
  await asleep.evaluate((json) => Object.assign(sessionStorage, JSON.parse(json)), stored);
  await asleep.goto(server.url);
  for (const tab of [last, awake, asleep]) {
    await shows(tab, '#choices', /^(I have a code Play as a guest|Join again)$/);
    assert.ok(!`${await keptInTab(tab)} ${await keptInBrowser(tab)}`.includes(ada.code));
    assert.doesNotMatch(await tab.locator('#transcript').innerText(), /Welcome back/);
  }
  await play(other, 'Take 1 from pile 1');
  await showsPiles(other, 4, 4);
});

test("leaving, or a classmate's link in the same tab, keeps a student's game", async (t) => {
  const { server, ada, bo } = await withStudents(t);
  const page = await signIn(server, ada);
  await play(page, 'Take 1 from pile 1');
  await showsPiles(page, 4, 4);
  await leave(page, 'Leave and forget me');
  await enterCode(page, ada.code);
  await showsPiles(page, 4, 4);

  await page.evaluate((code) => (location.hash = code), bo.code);
  await shows(page, '#open-name', 'Bo');
  await showsPiles(await signIn(server, ada), 4, 4);
});

test('a guest who leaves can carry on, and one who is forgotten is not waited for', async (t) => {
  const { server } = await withStudents(t);
  const { page, name } = await openPlayer(server.url);
  await play(page, 'Take 1 from pile 1');
  await showsPiles(page, 4, 4);
  await leave(page, 'Leave');
  await button(page, `Carry on as ${name}`).click();
  await showsPiles(page, 4, 4);
  await leave(page, 'Leave and forget me');
  await until(async () => (await server.teach('GET', 'players')).find((one) => one.name === name).state === 'left');
});

test('a code typed as a name signs the student in, and stays in no field', async (t) => {
  const { server, ada } = await withStudents(t);
  const { page } = await openPlayer(server.url, PHONE);
  await button(page, 'I have a code').waitFor();
  await button(page, 'Your name').tap();
  assert.equal(await page.getByLabel('Your real name').getAttribute('autocomplete'), 'off');
  await page.getByLabel('Your real name').fill(ada.code);
  await button(page, 'Save').tap();
  await shows(page, '#name', ada.name);
  await shows(page, '#open-name', /^Ada$/);
  await assertNotOnPage(page, ada.code);
  await hides(page, '#commands >> text=I have a code');
  assert.equal(await keptInBrowser(page), '{}');
});

test('whatever looks like a code is masked, and ordinary lines are not', async (t) => {
  const { server } = await withStudents(t);
  const network = await startNetwork(t, server.url);
  const { page } = await openPlayer(network.url, { ...LAPTOP, expected: NETWORK_ERRORS });
  const code = 'k7qm-2xdp-9fhw';
  const partsOfCodes = ['nvm4-adgn-kh', 'nvm4-adgn', 'nvm4 adgn kh', 'nvm4adgnkh', 'wkzm-adgn'];
  const secrets = [...partsOfCodes, code, `resum ${code}`, `code ${code}`, `${server.url}/#${code}`, code.slice(0, -1)];
  secrets.push('K7QM 2XDP 9FHW', 'k7qm2xdp9fh', 'ｋ７ｑｍ–２ｘｄｐ–９ｆｈｗ');
  const commands = [`resume ${code}`, `name ${code}`, 'teach swordfish'];
  const ordinary = ['chips 100 200 300', 'stones 20 take=1,3,4', 'take 2 from pile 1', 'name Mary-Jane Ng'];
  for (const line of [...secrets, ...commands, ...ordinary]) await type(page, line);
  await settle(page);
  const masks = [...secrets.map(() => MASK), `resume ${MASK}`, `name ${MASK}`, `teach ${MASK}`];
  assert.deepEqual(await linesSent(page), [...masks, ...ordinary, 'echo settled']);
  await assertNotOnPage(page, code);

  network.cut();
  await shows(page, '#offline', 'Reconnecting');
  await type(page, code);
  await shows(page, '#notice', `“${MASK}” was not sent`);
  await assertNotOnPage(page, code);
});

test('a server that stops does not show the code either', async (t) => {
  const { server, ada } = await withStudents(t);
  const page = await signIn(server, ada, { ...LAPTOP, expected: NETWORK_ERRORS });
  await server.stop();
  await shows(page, '#offline', 'your place is kept');
  await assertNotOnPage(page, ada.code);
});

test('a wrong code at "Who is playing?" gets another try, and makes no guest', async (t) => {
  const { server, ada, bo } = await withStudents(t);
  const first = await signIn(server, ada);
  await button(first, 'Yes, remember me').click();
  const page = await reopen(first, server.url);
  await enterCode(page, 'k7qm-2xdp-9fhw');
  await shows(page, '#code-dialog', 'not known');
  await shows(page, '#headline', 'Who is playing?');
  await until(async () => (await namesIn(server)).length === 2);
  await page.locator('#other-code').fill(bo.code);
  await button(page, 'Use it').click();
  await shows(page, '#open-name', 'Bo');
  await hides(page, '#code-dialog');
  await assertNotOnPage(page, bo.code);
});
