// What comes unasked is seen, and gets in nobody's way.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { LAPTOP, PHONE, assertAccessible, button, hides, openPage, shows } from './support/browser.js';
import { SMALL_PHONE, assertInSight, openPlayer, piece, play, showsPiles, type } from './support/player.js';
import { startServer } from './support/server.js';
import { until } from './support/until.js';

const placesOfControls = (page) =>
  page.locator('.piece, #move, #commands button').evaluateAll((all) =>
    all.map((one) => `${one.getBoundingClientRect().x} ${Math.round(one.getBoundingClientRect().y + scrollY)}`),
  );

for (const device of [SMALL_PHONE, LAPTOP]) {
  test(`at ${device.viewport.width} pixels, no move, challenge or announcement shifts a control`, async (t) => {
    const server = await startServer(t, '--game', 'chips 5');
    const { page, name } = await openPlayer(server.url, device);
    const rival = await server.join();
    await showsPiles(page, 5, 5);
    const before = await placesOfControls(page);
    await play(page, 'Take 1 from pile 1');
    await showsPiles(page, 4, 4);
    await page.evaluate(() => scrollTo(0, 0));
    rival.say(`challenge ${name} squares 21 first=other`);
    await shows(page, '#challenges', 'to squares 21. You start. Accepting gives up your game.');
    await assertInSight(page, '#challenges li');
    assert.deepEqual(await placesOfControls(page), before);
    await assertAccessible(page);

    rival.say('cancel');
    await hides(page, '#challenges li');
    await server.teach('POST', 'announce', { text: 'Pencils down' });
    await shows(page, '#announcement', 'Pencils down');
    await assertInSight(page, '#announcement');
    assert.deepEqual(await placesOfControls(page), before);
  });
}

test('a challenge can be answered from inside a dialog', async (t) => {
  const server = await startServer(t);
  const { page, name } = await openPlayer(server.url, PHONE);
  const rival = await server.join();
  await button(page, 'Who is here').tap();
  await shows(page, '#roll', rival.name);
  rival.say(`challenge ${name} chips 2 3`);
  await shows(page, '#roll-dialog #challenges', /chips 2 3\. They start\. Accept Decline/);
  await button(page, 'Accept').tap();
  await hides(page, '#roll-dialog');
  await showsPiles(page, 2, 3);
});

test('a match that starts behind a dialog shows, and a half-typed name is kept', async (t) => {
  const server = await startServer(t, '--game', 'chips 3 4 5');
  const { page } = await openPlayer(server.url, SMALL_PHONE);
  const rival = await server.join();
  await button(page, 'Play a person').tap();
  await shows(page, '#headline', 'Waiting for an opponent');
  await button(page, 'Your name').tap();
  await page.getByLabel('Your real name').fill('Ada Lov');
  rival.say('match');
  await hides(page, '#name-dialog');
  await shows(page, '#matchup', `against ${rival.name}`);
  await assertInSight(page, '#headline');
  await button(page, 'Your name').tap();
  assert.equal(await page.getByLabel('Your real name').inputValue(), 'Ada Lov');
});

test('a question about one game is withdrawn when the teacher starts another', async (t) => {
  const server = await startServer(t, '--game', 'chips 5');
  const { page } = await openPlayer(server.url);
  await button(page, 'Resign').click();
  await shows(page, 'dialog', 'Resign this game?');
  await server.teach('POST', 'game', { game: 'squares', when: 'now' });
  await piece(page, 'Fill 2 squares').click();
  await shows(page, '#headline', 'Your turn');
  assert.equal(await page.getByRole('dialog').count(), 0);
});

test('everyone has the current announcement, and only that', async (t) => {
  const server = await startServer(t);
  await server.teach('POST', 'announce', { text: 'Pencils down' });
  const { page } = await openPlayer(server.url);
  await shows(page, '#announcement', 'Pencils down');
  await page.reload();
  await shows(page, '#announcement', 'Pencils down');
  await button(page, 'Dismiss').click();
  await server.teach('POST', 'announce', { text: 'Pencils up' });
  await shows(page, '#announcement', 'Pencils up');
  await server.teach('POST', 'announce', { text: '' });
  await hides(page, '#announced');
});

test('a page waits at a closed room for as long as it takes', async (t) => {
  const server = await startServer(t, '--idle-timeout', '2s');
  await server.teach('PATCH', 'lesson', { closed: true });
  const page = await openPage(server.url);
  await until(async () => (await page.locator('#transcript .goodbye').count()) > 0);
  await shows(page, '#headline', 'The room is closed');
  await hides(page, '#offline');
  await server.teach('PATCH', 'lesson', { closed: false });
  await shows(page, '#transcript', 'How many chips');
});

test('a browser that is too old is told which is needed, and makes no player', async (t) => {
  const server = await startServer(t);
  const page = await openPage('about:blank');
  await page.addInitScript(() => delete window.HTMLDialogElement);
  await page.goto(server.url);
  await shows(page, '#too-old', 'Safari 15.4');
  await hides(page, 'main');
  assert.deepEqual(await server.teach('GET', 'players'), []);

  const { page: modern } = await openPlayer(server.url);
  await type(modern, '3');
  await hides(modern, '#too-old');
});
