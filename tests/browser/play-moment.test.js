// The play page offers and says only what is true at that moment.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { LAPTOP, PHONE, assertAccessible, button, hides, openPage, shows } from './support/browser.js';
import { NETWORK_ERRORS, startNetwork, startProxy } from './support/network.js';
import { openPlayer, play, type } from './support/player.js';
import { startServer } from './support/server.js';

test('a match has a clock, which waits for an opponent who is away', async (t) => {
  const server = await startServer(t, '--turn-timeout', '10m');
  const network = await startNetwork(t, server.url);
  const { page, name } = await openPlayer(server.url, PHONE);
  const { page: rival, name: rivalName } = await openPlayer(network.url, { ...LAPTOP, expected: NETWORK_ERRORS });
  await hides(page, '#clock');
  await type(rival, `challenge ${name} chips 3 4 5`);
  await button(page, 'Accept').tap();
  await shows(page, '#clock', /^Their time 9:\d\d$/);
  await play(rival, 'Take 1 from pile 1');
  await shows(page, '#clock', /^Your time 9:\d\d$/);
  await assertAccessible(page);

  for (let drops = 0; drops < 2; drops++) {
    network.cut();
    await shows(page, '#alerts', new RegExp(`^${rivalName} lost their connection.* come back\\.$`));
    await shows(page, '#clock', /^Waiting \d/);
    network.mend();
    await shows(page, '#alerts', new RegExp(`^${rivalName} is back\\.$`));
  }
  await server.teach('PATCH', 'lesson', { paused: true });
  await hides(page, '#clock');
  await server.teach('PATCH', 'lesson', { paused: false });
  await shows(page, '#clock', /^Your time \d/);

  await button(page, 'Resign').tap();
  await shows(page, 'dialog', 'Resign this game?');
  await type(rival, 'resign');
  await hides(page, 'dialog:not([id])');
  await hides(page, '#clock');
});

test('what the teacher has turned off is not offered', async (t) => {
  const server = await startServer(t, '--room', 'maths', '--game', 'chips 5');
  await server.teach('POST', 'roster', 'Ada');
  const [ada] = (await server.teach('GET', 'roster')).students;
  const page = await openPage(`${server.url}/#${ada.code}`);
  await shows(page, '#commands', 'Hint Undo Resign Other games Play a person');
  await page.locator('#open-name:disabled', { hasText: 'Ada' }).waitFor();
  await server.teach('PATCH', 'lesson', { hints: false, locked: true });
  await shows(page, '#commands', /^Undo Resign Play a person/);
  await server.teach('POST', 'practice', { skill: 'mirror', lock: true });
  await shows(page, '#commands', /^Help$/);
  await server.teach('PATCH', 'lesson', { hints: true, locked: false });
  await shows(page, '#commands', 'Hint Other skills Other games');
});

test('where only WebSockets are blocked, the page says so and gives the nc line', async (t) => {
  const server = await startServer(t);
  const filter = await startProxy(t, { maths: server.url });
  const page = await openPage(`${filter}/maths/`, { ...PHONE, expected: NETWORK_ERRORS });
  await shows(page, '#offline', new RegExp(`blocking WebSockets.* nc \\S+ ${server.port}$`));
  await server.stop();
  await shows(page, '#offline', 'Reconnecting…');
});

test('on a phone on its side, nothing covers the piles', async (t) => {
  const server = await startServer(t, '--game', 'chips 3 4 5');
  const { page } = await openPlayer(server.url, { ...PHONE, viewport: { width: 740, height: 320 } });
  await server.teach('POST', 'announce', { text: 'Two more minutes' });
  await shows(page, '#announcement', 'Two more minutes');
  const isCovered = (input) => {
    const { x, y, width, height } = input.getBoundingClientRect();
    return document.elementFromPoint(x + width / 2, y + height / 2) !== input;
  };
  await page.locator('body:not(.settling)').waitFor();
  for (const chip of await page.getByRole('radio').all()) assert.equal(await chip.evaluate(isCovered), false);
  await play(page, 'Take 2 from pile 1', 'tap');
  await shows(page, '#detail', 'The computer took');
});

test('a player sits out of a tournament, and joins it again', async (t) => {
  const server = await startServer(t);
  const { page } = await openPlayer(server.url, PHONE);
  await Promise.all([server.join(), server.join(), server.join()]);
  await server.teach('POST', 'tournament', { rounds: 3 });
  await shows(page, '#tournament', 'Joint 1 of 4');
  await button(page, 'Sit out').tap();
  await button(page.getByRole('dialog'), 'Sit out').tap();
  await shows(page, '#situation', 'You are sitting out.');
  await button(page, 'Standings').first().tap();
  await shows(page, '#reply', /\(you\) 0 points tie-break 2.* Still playing: [a-z-]+ and [a-z-]+/);
  await button(page, 'Close').tap();
  await button(page, 'Join the tournament').tap();
  await button(page, 'Sit out').waitFor();
  await server.teach('POST', 'tournament/next');
  await shows(page, '#tournament', /Round 2 of 3 .* Game 1 of 2/);
});
