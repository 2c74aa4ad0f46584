// Each tap or key does what the player meant, and does it once.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { PHONE, assertAccessible, assertNoSidewaysScroll, button, hides, shows } from './support/browser.js';
import { SMALL_PHONE, linesSent, openPlayer, piece, play, settle, showsPiles, type } from './support/player.js';
import { startServer } from './support/server.js';

/** Unlike `tap`, this does not wait until the element would take it. */
async function tapNow(locator) {
  await locator.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await locator.boundingBox();
  await locator.page().touchscreen.tap(x + width / 2, y + height / 2);
}

/** So that a tap is quick, however slow the machine is. */
async function stopClock(page) {
  // A timer from before the clock was replaced would still go off.
  await page.locator('.settling').first().waitFor({ state: 'detached' });
  await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 60_000);
}

async function doubleTap(first, second) {
  await first.tap({ trial: true });
  await stopClock(first.page());
  await tapNow(first);
  await tapNow(second);
  await first.page().clock.resume();
}

test('the second of a double tap does not land on the next screen', async (t) => {
  const server = await startServer(t);
  const { page } = await openPlayer(server.url, PHONE);
  await doubleTap(button(page, '3 chips'), button(page, 'Hint'));
  await type(page, 'squares 2');
  await piece(page, 'Fill 2 squares').tap();
  await doubleTap(button(page, 'Fill 2 squares'), button(page, 'Play again'));
  await shows(page, '#headline', 'You win!');
  await doubleTap(button(page, 'Play a person'), button(page, 'Stop waiting'));
  await settle(page);
  assert.deepEqual(await linesSent(page), ['3', 'squares 2', 'XX', 'match', 'echo settled']);
});

test('a tap on its way as a challenge arrives plays its move, and answers nothing', async (t) => {
  const server = await startServer(t, '--game', 'chips 5');
  const { page, name } = await openPlayer(server.url, PHONE);
  const rival = await server.join();
  await piece(page, 'Take 1 from pile 1').tap();
  await stopClock(page);
  rival.say(`challenge ${name}`);
  await tapNow(button(page, 'Accept'));
  await tapNow(piece(page, 'Take 1 from pile 1'));
  await showsPiles(page, 4, 4);
  assert.deepEqual(await linesSent(page), ['1 1']);
});

test('Undo pressed three times while the computer thinks takes back one move', async (t) => {
  const server = await startServer(t, '--game', 'chips 9');
  const { page } = await openPlayer(server.url);
  await play(page, 'Take 1 from pile 1');
  await showsPiles(page, 8, 8);
  await server.teach('PATCH', 'lesson', { think_delay: 600 });
  await play(page, 'Take 1 from pile 1');
  await shows(page, '#headline', 'thinking');
  for (let presses = 0; presses < 3; presses++) await button(page, 'Undo').press('Enter');
  assert.deepEqual(await linesSent(page), ['1 1', '1 1', 'undo']);
});

test("a pile's field refuses what is no move, and keeps what is typed in the other's turn", async (t) => {
  const server = await startServer(t);
  const { page, name } = await openPlayer(server.url);
  const rival = await server.join();
  rival.say(`challenge ${name} chips 30 20 max=25 first=other`);
  await button(page, 'Accept').click();
  const field = (pile) => page.getByLabel(`Chips to take from pile ${pile}`);
  const refusals = { 111: 'Pile 1 has only 30 chips', 26: 'The most is 25', 1.5: 'Type a whole number' };
  for (const [typed, refusal] of Object.entries(refusals)) {
    await field(1).fill(typed);
    await page.keyboard.press('Enter');
    await shows(page, '#move', refusal);
    assert.equal(await field(1).inputValue(), typed);
  }
  await field(1).fill('5');
  await page.keyboard.type('\n1');
  await showsPiles(page, 25, 20);
  rival.say('1 2');
  await showsPiles(page, 23, 20);
  await shows(page, '#headline', 'Your turn');
  await page.keyboard.type('2\n');
  await showsPiles(page, 11, 20);
  assert.deepEqual((await linesSent(page)).slice(1), ['1 5', '1 12']);
});

test('Enter plays what has the focus, not what was chosen in another pile', async (t) => {
  const server = await startServer(t, '--game', 'chips 3 4');
  const { page } = await openPlayer(server.url);
  await piece(page, 'Take 1 from pile 1').click();
  await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  await shows(page, '#headline', 'The computer wins');

  await type(page, 'chips 100');
  await page.getByLabel('Chips to take from pile 1').fill('7');
  await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  await settle(page);
  assert.deepEqual(await linesSent(page), ['2 4', 'chips 100', 'echo settled']);
});

test('a first loss leads on: to an undo, to the game that the review advises, and to a point', async (t) => {
  const server = await startServer(t, '--game', 'chips 3');
  const { page } = await openPlayer(server.url, PHONE);
  await play(page, 'Take 3 from pile 1', 'tap');
  await button(page, 'Play chips 3 4 5 three piles, and you can win').waitFor();
  await button(page, 'Undo').tap();
  await play(page, 'Take 3 from pile 2', 'tap');
  await shows(page, '#verdict', 'counted when it first ended');
  await button(page, 'Review').tap();
  await button(page.getByRole('dialog'), 'Play chips 3 first=computer').tap();
  await shows(page, '#matchup', 'chips 3 first=computer · against the computer');

  await server.teach('POST', 'game', { game: 'squares', when: 'now' });
  await play(page, 'Fill 2 squares', 'tap');
  await shows(page, '#detail', 'leaving 3');
  await play(page, 'Fill 3 squares', 'tap');
  await shows(page, '#verdict', 'That earns you a point.');
  await type(page, 'squares 1');
  await play(page, 'Fill 1 square', 'tap');
  await shows(page, '#verdict', 'beat the computer at squares');
});

test('a blank name has a message, and a mistyped command a button', async (t) => {
  const server = await startServer(t);
  const { page } = await openPlayer(server.url);
  await button(page, 'Your name').click();
  await page.getByLabel('Your real name').fill('   ');
  await button(page, 'Save').click();
  await shows(page, '#name-dialog', 'Type your name first.');
  await assertAccessible(page);
  await button(page, 'Cancel').click();

  await type(page, 'sqaures 21');
  await button(page.locator('#notice'), 'squares 21').click();
  await shows(page, '#matchup', 'squares 21');
  await hides(page, '#notice');
});

test('columns line up on the narrowest phone', async (t) => {
  const server = await startServer(t, '--game', 'squares');
  const { page } = await openPlayer(server.url, SMALL_PHONE);
  const assertColumn = async (cells, least) => {
    const lefts = await page.locator(cells).evaluateAll((all) => all.map((cell) => cell.getBoundingClientRect().left));
    assert.ok(lefts.length >= least);
    assert.equal(new Set(lefts).size, 1);
  };
  const other = await server.join();
  other.say('XX', 'XXX');
  await other.hears(/a point/);
  for (const line of ['XX', 'XXX']) await type(page, line);
  await shows(page, '#transcript', 'What next?');
  await assertColumn('#transcript .prompt td:nth-child(2)', 5);
  await button(page, 'Scores').tap();
  await shows(page, '#reply', 'Class 2');
  await assertColumn('#reply td:nth-child(3)', 2);
  await assertAccessible(page);
  await button(page, 'Close').tap();

  await type(page, 'chips 10 12 17');
  await button(page, 'Hint').tap();
  await shows(page, '#reply pre', '16s 8s 4s 2s 1s');
  for (const figure of ['#reply pre', '#transcript pre']) {
    const fit = await page.locator(figure).evaluate((pre) => ({
      rows: Math.round(pre.clientHeight / parseFloat(getComputedStyle(pre).lineHeight)),
      hidden: pre.scrollWidth - pre.clientWidth,
    }));
    assert.deepEqual(fit, { rows: 5, hidden: 0 }, figure);
  }
  await assertNoSidewaysScroll(page);
});
