import assert from 'node:assert/strict';
import { test } from 'node:test';
import { PHONE, assertAccessible, assertNoSidewaysScroll, button, hides, openPage, shows } from './support/browser.js';
import { openPlayer, piece, play, showsPiles, type } from './support/player.js';
import { startServer } from './support/server.js';

const focused = (page) =>
  page.evaluate(() => {
    const element = document.activeElement;
    return element === document.body ? null : (element.ariaLabel ?? element.textContent);
  });

async function tabTo(page, name, key = 'Tab') {
  for (let presses = 0; (await focused(page)) !== name; presses++) {
    assert.ok(presses < 40, `${key} never reaches ${name}`);
    await page.keyboard.press(key);
  }
}

test('a whole game of chips by tapping, on a phone', async (t) => {
  const server = await startServer(t);
  const { page } = await openPlayer(server.url, PHONE);
  await button(page, '3 chips').tap();
  await showsPiles(page, 3, 3);
  await assertAccessible(page);
  await assertNoSidewaysScroll(page);
  await play(page, 'Take 2 from pile 1', 'tap');
  await showsPiles(page, 1, 1);
  await shows(page, '#detail', 'The computer took 2 chips from pile 2.');
  await play(page, 'Take 1 from pile 2', 'tap');
  await shows(page, '#headline', 'The computer wins');
  await shows(page, '#transcript', 'You wanna wager next time?');

  await button(page, 'Review').tap();
  await shows(page, '#reply', 'Review of chips 3');
  await button(page, 'Close').tap();
  await button(page, 'Help').tap();
  await shows(page, '#help-dialog', /The last chip wins\. Tap to choose a move.* Review Shows where/);
  await assertAccessible(page);
  await button(page, 'What can I type?').tap();
  await shows(page, '#reply kbd', 'challenge NAME');
  await button(page, 'Close').tap();
  await button(page, 'Play again').tap();
  await shows(page, '#headline', 'How many chips');
});

test('a second tap on a square plays it', async (t) => {
  const server = await startServer(t);
  const { page } = await openPlayer(server.url, PHONE);
  await button(page, 'Other games').tap();
  await button(page, 'squares Six squares in a line').tap();
  for (const move of ['Fill 2 squares', 'Fill 3 squares']) {
    await piece(page, move).tap();
    await button(page, move).tap({ trial: true });
    await piece(page, move).tap();
    await shows(page, '#transcript', 'The board is XXO.');
  }
  await shows(page, '#headline', 'You win!');
  await shows(page, '.squares', 'X X O X X X');
});

test('a whole game by keyboard alone, and the focus is never lost', async (t) => {
  const server = await startServer(t, '--game', 'squares');
  const { page } = await openPlayer(server.url);
  await shows(page, '#transcript', 'What is your move?');
  await tabTo(page, 'Fill 3 squares', 'Shift+Tab');
  await page.keyboard.press('ArrowLeft');
  await page.keyboard.press('Enter');
  await shows(page, '#transcript', 'What is your next move?');
  assert.equal(await focused(page), 'Your turn');

  await tabTo(page, 'Fill 1 square');
  for (const key of ['ArrowRight', 'ArrowRight', 'Enter']) await page.keyboard.press(key);
  await shows(page, '#headline', 'You win!');
  assert.equal(await focused(page), 'You win!');
  await tabTo(page, 'Play again');
  await page.keyboard.press('Enter');
  await shows(page, '#headline', 'Your turn');
  assert.equal(await focused(page), 'Your turn');
});

test('a screen reader is given counts, not rows of letters', async (t) => {
  const server = await startServer(t, '--game', 'chips 3 4 5');
  const { page } = await openPlayer(server.url);
  await shows(page, '#transcript', 'Pile 3: OOOOO');
  const spoken = await page.getByRole('log').ariaSnapshot();
  assert.match(spoken, /Pile 1 has 3\. Pile 2 has 4\. Pile 3 has 5\./);
  assert.doesNotMatch(spoken, /OOO/);
  await page.getByRole('group', { name: 'Pile 2, 4 chips' }).waitFor();
  await assertAccessible(page);
});

test('typing and tapping mix, with errors, a hint and an undo', async (t) => {
  const server = await startServer(t, '--game', 'chips 3 4 5');
  const { page } = await openPlayer(server.url);
  await type(page, '7');
  await shows(page, '#notice', '7 is not a valid pile number');
  await type(page, '2');
  await shows(page, '#transcript', 'How many would you like from pile2?');
  await play(page, 'Take 2 from pile 1');
  await showsPiles(page, 0, 4, 5);
  await button(page, 'Undo').click();
  await showsPiles(page, 3, 4, 5);
  await button(page, 'Hint').click();
  await button(page, 'Take 2 from pile 1').click();
  await showsPiles(page, 0, 4, 5);
});

test('the largest games can be played on a phone', async (t) => {
  const server = await startServer(t, '--game', `chips${' 1000'.repeat(9)}`);
  const { page } = await openPlayer(server.url, PHONE);
  await page.getByLabel('Chips to take from pile 9').fill('1000');
  await assertNoSidewaysScroll(page);
  await assertAccessible(page);
  await button(page, 'Take 1000 from pile 9').tap();
  await shows(page, '.pile:last-child strong', /^0$/);

  await type(page, 'squares 100 max=4');
  await play(page, 'Fill 4 squares', 'tap');
  await shows(page, '.squares', /^X X X X O /);
  assert.equal(await page.getByRole('radio').count(), 4);
  await assertNoSidewaysScroll(page);
});

test('a match against a player on TCP, and a rematch declined', async (t) => {
  const server = await startServer(t);
  const { page, name } = await openPlayer(server.url);
  const rival = await server.join();
  rival.say(`challenge ${name} chips 2 3`);
  await shows(page, '#challenges', `${rival.name} challenges you to chips 2 3.`);
  await button(page, 'Accept').click();
  await shows(page, '#headline', `Waiting for ${rival.name}`);
  rival.say('1 2');
  await showsPiles(page, 0, 3);
  await play(page, 'Take 3 from pile 2');
  await rival.hears(new RegExp(`${name} takes 3 chips from pile 2`));
  await shows(page, '#headline', 'You win!');

  rival.say('again');
  await button(page, 'Decline').click();
  await rival.hears(/declined your challenge/);
  await hides(page, '#challenges li');
});

test('waiting and watching lead back to the game that was set aside', async (t) => {
  const server = await startServer(t, '--game', 'chips 3 4 5');
  const { page } = await openPlayer(server.url);
  const other = await server.join();
  await button(page, 'Play a person').click();
  await button(page, 'Stop waiting').click();
  await showsPiles(page, 3, 4, 5);

  other.say('squares');
  await other.hears(/What is your move/);
  await button(page, 'Who is here').click();
  await button(page, `Watch ${other.name}`).click();
  await shows(page, '#headline', `Watching ${other.name}`);
  other.say('XX');
  await shows(page, '.squares', 'X X O');
  await button(page, 'Stop watching').click();
  await play(page, 'Take 2 from pile 1');
  await showsPiles(page, 0, 4, 5);
});

test('typing bot leaves the player a person', async (t) => {
  const server = await startServer(t);
  const { page } = await openPlayer(server.url);
  for (const line of ['bot', ' BOT! ', 'ｂｏｔ', 'name Ada']) await type(page, line);
  await shows(page, '#transcript', 'On this page you play as a person.');
  await shows(page, '#open-name', 'Ada');
  assert.equal((await server.teach('GET', 'players'))[0].bot, false);
});

test('a classic server offers no commands, and one game at a time', async (t) => {
  const server = await startServer(t, '--classic', '--game', 'squares');
  const page = await openPage(server.url);
  await play(page, 'Fill 3 squares');
  await shows(page, '#headline', 'The computer wins');
  assert.equal(await page.locator('#commands button').count(), 0);
  await button(page, 'Play again').click();
  await shows(page, '#headline', 'Your turn');
});
