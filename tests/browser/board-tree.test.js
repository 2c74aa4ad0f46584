import assert from 'node:assert/strict';
import { test } from 'node:test';
import { OLD_PROJECTOR, assertFits, openBoard, sees } from './support/board.js';
import { PROJECTORS, assertAccessible, hides, shows } from './support/browser.js';
import { until } from './support/until.js';

/** In pixels: the smallest lettering of the tree, and its faintest part. */
function measureTree() {
  const texts = [...document.querySelectorAll('#tree-picture text')].filter((text) => text.textContent);
  const sizes = texts.map((text) => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a);
  const opacities = [...document.querySelectorAll('#tree-picture *')].map((part) => getComputedStyle(part).opacity);
  return { smallest: Math.min(...sizes), faintest: Math.min(...opacities) };
}

for (const [game, screen, endings] of [['chips 3', OLD_PROJECTOR, 18], ['squares 9', PROJECTORS[0], 15]]) {
  test(`all of the revealed tree of ${game} can be read at ${screen.width}x${screen.height}`, async (t) => {
    const { server, board } = await openBoard(t, '--game', game);
    await board.setViewportSize(screen);
    await server.teach('PATCH', 'lesson', { reveal: true });
    await shows(board, '#tree-part', 'Part 1 of');
    const parts = Number((await board.locator('#tree-part').innerText()).split(' ').pop());
    let seen = 0;
    for (let part = 1; part <= parts; part += 1) {
      await board.keyboard.press('ArrowRight');
      await shows(board, '#tree-part', `Part ${(part % parts) + 1} of`);
      const { smallest, faintest } = await board.evaluate(measureTree);
      assert.ok(smallest >= screen.width / 64, `letters of ${smallest} pixels`);
      assert.equal(faintest, 1);
      seen += await board.locator('#tree .verdict').count();
    }
    assert.equal(seen, endings);
    await assertFits(board);
    await assertAccessible(board);
  });
}

test('the revealed tree of squares stays whole above the banner of a pause', async (t) => {
  const { server, board } = await openBoard(t, '--game', 'squares');
  await board.setViewportSize(PROJECTORS[0]);
  await server.teach('PATCH', 'lesson', { paused: true, reveal: true });
  await shows(board, '#tree', 'WIN');
  assert.equal(await board.locator('#tree .verdict').count(), 7);
  await hides(board, '#tree-part');
});

test('the parts of a tree turn by themselves, until the teacher turns one', async (t) => {
  const { server, board } = await openBoard(t, '--game', 'chips 3');
  await board.clock.install();
  await server.teach('PATCH', 'lesson', { reveal: true });
  await shows(board, '#tree-part', 'Part 1 of');
  const wait = async () => {
    // A jump would also make the page give up on a request that is under way.
    await board.waitForEvent('requestfinished');
    await board.clock.fastForward(10_000);
    await sees(board);
  };
  await wait();
  await shows(board, '#tree-part', 'Part 2 of');
  await board.keyboard.press('ArrowLeft');
  await wait();
  assert.match(await board.locator('#tree-part').innerText(), /Part 1 of/);
});

test('a tree with only wins has something to read, and keeps its secret through a match', async (t) => {
  const { server, board } = await openBoard(t, '--game', 'squares');
  const winner = await server.join();
  const one = await server.join();
  const other = await server.join();
  winner.say('XX', 'XXX');
  await shows(board, '#tree', /Nobody has lost yet 1 found a win\. How\?.*The last square wins\..*still a secret/);
  await assertFits(board);
  await assertAccessible(board);

  one.say('match squares');
  await one.hears(/aiting/);
  other.say('match squares');
  await board.locator('.tile').filter({ hasText: one.name }).filter({ hasText: other.name }).waitFor();
  assert.ok(await board.locator('#tree').isVisible(), 'two who play a match do not take the tree away');

  const { wall } = await (await fetch(`${server.url}/api/board`)).json();
  const match = wall.find((card) => card.players[1]);
  const [first, second] = match.players[match.turn].name === one.name ? [one, other] : [other, one];
  first.say('2', '3');
  second.say('1');
  await shows(board, '.about', '1 match played');
  await until(async () => (await board.locator('.tile').count()) === 0);
  await shows(board, '#tree', 'still a secret');
});

test('a win from before the game was set is hidden too, and the tree outlasts another game', async (t) => {
  const { server, board } = await openBoard(t);
  const early = await server.join();
  const late = await server.join();
  early.say('squares', 'XX', 'XXX');
  await shows(board, '.tile', `${early.name} won`);
  await server.teach('POST', 'game', { game: 'squares' });
  await shows(board, '#game', /^squares$/);
  await shows(board, '#stage', /^(?!.*won)/);

  late.say('squares', 'XXX');
  await shows(board, '#tree', '1 lost');
  await server.teach('POST', 'game', { game: 'squares 21' });
  await hides(board, '#tree');
  await server.teach('POST', 'game', { game: 'squares' });
  await shows(board, '#tree', '1 lost');
});

test('a replayed slip keeps its answer until Reveal, which ends the replay', async (t) => {
  const { server, board } = await openBoard(t, '--game', 'squares');
  (await server.join()).say('XXX');
  await shows(board, '#tally', 'Computer 1');
  const [{ id }] = await server.teach('GET', 'games');
  await server.teach('PUT', 'replay', { id, step: 1 });
  await shows(board, '#replay-verdict', 'That gives the win away. What would keep it?');
  await assertAccessible(board);
  await server.teach('PATCH', 'lesson', { reveal: true });
  await hides(board, '#replay');
  await shows(board, '#tree', 'WIN');
  await server.teach('PUT', 'replay', { id, step: 1 });
  await shows(board, '#replay-verdict', 'Playing XX keeps it.');
});

test('the longest and the widest trees fit', async (t) => {
  const { server, board } = await openBoard(t);
  for (const game of ['squares 100 max=1', 'squares 18 max=18', 'chips 1 1 1 1 1']) {
    await server.teach('POST', 'game', { game });
    await server.teach('PATCH', 'lesson', { reveal: true });
    await shows(board, '#game', game);
    await assertFits(board);
    assert.ok((await board.evaluate(measureTree)).smallest >= 20, game);
  }
});
