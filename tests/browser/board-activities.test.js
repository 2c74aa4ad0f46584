import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertFits, openBoard } from './support/board.js';
import { PROJECTORS, assertAccessible, hides, shows } from './support/browser.js';
import { joinAsPupil, legalMoves, playWell } from './support/pupil.js';
import { until } from './support/until.js';

const joinAll = (t, server, count) => Promise.all(Array.from({ length: count }, () => joinAsPupil(t, server)));

/** The most that the bottom of the screen can take from the stage. */
async function assertFitsAboveBanners(server, board) {
  await server.teach('POST', 'announce', { text: 'Which move lost it? '.repeat(10) });
  await server.teach('PATCH', 'lesson', { paused: true });
  await assertFits(board);
  await server.teach('POST', 'announce', { text: '' });
  await server.teach('PATCH', 'lesson', { paused: false });
}

const textsOf = (board, selector) => board.locator(selector).allTextContents();

test('practice shows how much of the class has mastered each skill, with no names', async (t) => {
  const { server, board } = await openBoard(t);
  const pupils = await joinAll(t, server, 4);
  await server.teach('POST', 'practice', {});
  await shows(board, '#skills', /mirror two piles 0 of 4 multiples .* nimsum .* misere .* 0 of 4/);

  const [able] = pupils;
  await able.hears({ type: 'prompt', kind: 'order' });
  able.plays(playWell, () => 'practice mirror');
  await shows(board, '#skills', /mirror two piles 1 of 4 multiples [^\d]* 0 of 4/);
  able.plays(null);
  const shareOfBar = (bar) => Math.round((100 * bar.clientWidth) / bar.parentElement.clientWidth);
  await until(async () => (await board.locator('#skills .mastered').first().evaluate(shareOfBar)) === 25);
  const stage = await board.locator('#stage').innerText();
  assert.deepEqual(pupils.filter(({ name }) => stage.includes(name)), []);
  await assertFits(board);
  await assertFitsAboveBanners(server, board);
  await assertAccessible(board);

  await server.teach('POST', 'game', { game: 'chips 3 4 5', when: 'now' });
  await shows(board, '#wall', able.name);
  await hides(board, '#practice');
  able.say('practice');
  await shows(board, '#skills', 'mirror 1 of 4');
  await assertFits(board);
  await assertAccessible(board);
});

test('a tournament shows its table moving, its last games, a break and a podium', async (t) => {
  const { server, board } = await openBoard(t, '--show-names');
  const pupils = await joinAll(t, server, 4);
  const { standings } = await server.teach('POST', 'tournament', { game: 'chips 1 2', rounds: 2 });
  await shows(board, '#headline', 'Round 1 of 2');
  await shows(board, '.about', 'chips 1 2 2 of 2 pairs still playing');
  assert.deepEqual(await textsOf(board, '#standings bdi'), standings.map(({ name }) => name));
  assert.equal(await board.locator('.tile').count(), 2);
  await assertAccessible(board);

  // Only the last in the table knows how to win, and the other pair is slow.
  const { pairings } = await server.teach('GET', 'tournament');
  const best = pupils.find(({ name }) => name === standings[3].name);
  const pair = pairings.find(({ players }) => players.includes(best.name)).players;
  const slow = pupils.filter(({ name }) => !pair.includes(name));
  const start = (pupil) => pupil.plays(pupil === best ? playWell : (prompt) => legalMoves(prompt).at(-1));
  pupils.filter((pupil) => !slow.includes(pupil)).forEach(start);
  await shows(board, '.about', '1 of 2 pairs still playing');
  await shows(board, '#standings .leading', `1 ${best.name} 2`);
  assert.deepEqual((await textsOf(board, '.tile bdi')).sort(), slow.map(({ name }) => name).sort());
  const topOf = async (at) => (await board.locator('#standings li').nth(at).boundingBox()).y;
  await until(async () => (await topOf(0)) < (await topOf(1)));
  await assertFits(board);

  slow.forEach(start);
  await shows(board, '#interval', /Round 2 begins in \d/);
  best.say(`name ${'W'.repeat(40)}`);
  await shows(board, '#steps .place-1', /W{40} 1 4 points tie-break \d/);
  assert.equal(await board.locator('#podium bdi').count(), 4);
  await assertFitsAboveBanners(server, board);
  await assertAccessible(board);

  await server.teach('DELETE', 'tournament');
  await hides(board, '#podium');
  await shows(board, '#tally', 'Computer 0');
});

test('the table of 30 turns until all have seen themselves, and equals share a step', async (t) => {
  const { server, board } = await openBoard(t);
  await board.setViewportSize(PROJECTORS[0]);
  const pupils = await joinAll(t, server, 30);
  const { pairings } = await server.teach('POST', 'tournament', { game: 'squares 21', rounds: 1 });
  const seen = new Set();
  await until(async () => {
    for (const name of await textsOf(board, '#standings bdi')) seen.add(name);
    return seen.size === 30;
  });

  const resigning = pairings.slice(0, 2).map(({ players }) => pupils.find(({ name }) => name === players[0]));
  for (const pupil of resigning) {
    pupil.say('resign');
    await pupil.hears({ type: 'result', reason: 'resigned' });
  }
  await server.teach('DELETE', 'tournament');
  await shows(board, '#steps', /^[a-z-]+ [a-z-]+ 1 1 point tie-break 0$/);
  await assertFits(board);
  await assertAccessible(board);
});

test('a tournament in which no game was won has no podium', async (t) => {
  const { server, board } = await openBoard(t);
  await joinAll(t, server, 3);
  await server.teach('POST', 'tournament', {});
  await shows(board, '#headline', 'Round 1');
  await server.teach('DELETE', 'tournament');
  await shows(board, 'main', /^(?!.*(Round 1|winners))/);
  await hides(board, '#steps');
});

test('a class of 30 in pairs gets tiles whose squares can be read', async (t) => {
  const { server, board } = await openBoard(t);
  await board.setViewportSize(PROJECTORS[0]);
  await joinAll(t, server, 30);
  await server.teach('POST', 'pair', { game: 'squares 21' });
  await shows(board, '.about', 'A round of matches');
  const { width } = await board.locator('.tile .cell').first().boundingBox();
  assert.ok(width >= 20, `squares of ${width} pixels`);
  await assertFits(board);
});

test('a tournament of 200 bots fits, under a long announcement too', async (t) => {
  const { server, board } = await openBoard(t, '--game', 'chips 3 4 5');
  server.addBots(200, '2s');
  await until(async () => (await server.teach('GET', 'players')).filter(({ bot }) => bot).length === 200);
  await server.teach('POST', 'tournament', { who: 'bots', rounds: 20 });
  await shows(board, '#table-title', /The best \d+ of 200 bots/);
  await until(async () => (await board.locator('.tile').count()) === 6);
  await assertFits(board);
  await server.teach('POST', 'announce', { text: 'Which move lost it? '.repeat(10) });
  await assertFits(board);
  await until(async () => (await server.teach('GET', 'tournament')).standings[0].points > 0);
  await server.teach('DELETE', 'tournament');
  await shows(board, '#headline', 'The winners');
  await assertFits(board);
});

test("the learner's cups empty until the multiples of four stand out, and it can forget", async (t) => {
  const { server, board } = await openBoard(t, '--game', 'squares 16 level=learner');
  await shows(board, '#lesson', 'It moves at random');
  assert.equal(await board.locator('.cup').count(), 16);
  assert.equal(await board.locator('.cup .kept').count(), 45);

  // They open at random, and make no mistake after that.
  const teach = (prompt) => (prompt.piles[0] === 16 ? [1, 1 + Math.floor(3 * Math.random())] : playWell(prompt));
  const pupils = await joinAll(t, server, 6);
  for (const pupil of pupils) {
    await pupil.hears({ type: 'prompt' });
    pupil.plays(teach, () => 'again');
  }
  await until(async () => (await textsOf(board, '.hopeless .left')).length === 3);
  await shows(board, '#curve', /wins 100%$/);
  pupils.forEach((pupil) => pupil.plays(null));
  assert.deepEqual(await textsOf(board, '.hopeless .left'), ['4', '8', '12']);
  await shows(board, '#lesson', 'I will never again fill');
  await assertFitsAboveBanners(server, board);
  await assertAccessible(board);

  await server.teach('DELETE', 'learner');
  await shows(board, '#cups-thrown', /^0 of 45 moves/);
  assert.equal(await board.locator('.cup .kept').count(), 45);
});

test('the learner shows what fits of a large game', async (t) => {
  const { server, board } = await openBoard(t);
  for (const [game, title] of [['chips 3 4 5', '24 of its 119 cups'], ['squares 100', '40 of its 100 cups']]) {
    await server.teach('POST', 'game', { game: `${game} level=learner` });
    await shows(board, '#cups-title', title);
    await assertFits(board);
  }
});
