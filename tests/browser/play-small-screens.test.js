// What a phone must still show whole, and what a reload must not change.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { PHONE, button, hides, shows } from './support/browser.js';
import { openPlayer, play, settle, showsPiles, type } from './support/player.js';
import { startServer } from './support/server.js';

const phoneOf = (width, height) => ({ ...PHONE, viewport: { width, height } });

test('on a wide phone on its side, Review and Help can be read', async (t) => {
  const server = await startServer(t, '--game', 'chips 3');
  const { page } = await openPlayer(server.url, phoneOf(844, 390));
  await play(page, 'Take 3 from pile 1', 'tap');
  await button(page, 'Review').tap();
  await shows(page, '#reply-title', 'Review');
  await button(page, 'Close').tap();
  await button(page, 'Help').tap();
  await button(page, 'What can I type?').tap();
  await shows(page, '#reply-title', 'Help');
  for (const meaning of ['#reply td:nth-child(2)', '#transcript .info td:nth-child(2)']) {
    const { width } = await page.locator(meaning).first().boundingBox();
    assert.ok(width > 180, `${meaning} is ${width} pixels wide`);
  }
});

test("a match's clock leaves the line beside it whole", async (t) => {
  const server = await startServer(t);
  const { page } = await openPlayer(server.url, phoneOf(390, 844));
  const rival = await server.join();
  await server.teach('POST', 'pair', { game: 'stones take=1,3,4 misere' });
  await shows(page, '#clock', 'time');
  await shows(page, '#matchup', `misere · against ${rival.name}`);
  assert.ok(await page.locator('#matchup').evaluate((line) => line.scrollWidth <= line.clientWidth));
  const matchup = await page.locator('#matchup').boundingBox();
  const clock = await page.locator('#clock').boundingBox();
  assert.ok(matchup.x + matchup.width <= clock.x);
});

test('a reload keeps a dismissed announcement away, and a new one still shows', async (t) => {
  const server = await startServer(t, '--game', 'chips 5');
  const { page } = await openPlayer(server.url);
  await server.teach('POST', 'announce', { text: 'Pencils down' });
  await button(page, 'Dismiss').click();
  await page.reload();
  await showsPiles(page, 5, 5);
  await settle(page);
  await hides(page, '#announced');
  await server.teach('POST', 'announce', { text: 'Pencils up' });
  await shows(page, '#announcement', 'Pencils up');
});

test('a reload keeps an incoming challenge', async (t) => {
  const server = await startServer(t, '--game', 'chips 5');
  const { page, name } = await openPlayer(server.url);
  const rival = await server.join();
  rival.say(`challenge ${name} chips 2 3`);
  await shows(page, '#challenges', rival.name);
  await page.reload();
  await button(page, 'Accept').click();
  await showsPiles(page, 2, 3);
});

test('a first win is congratulated before anything is said about points', async (t) => {
  const server = await startServer(t, '--game', 'chips 5');
  const { page } = await openPlayer(server.url, PHONE);
  for (const line of ['squares', 'XX', 'XXX']) await type(page, line);
  await shows(page, '#headline', 'You win!');
  await shows(page, '#verdict', /^[^.]*(first win|Well done|Congratulations).*point/i);
});
