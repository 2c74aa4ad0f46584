// Practice, the tournament and the learner, by tapping.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { PHONE, assertAccessible, assertNoSidewaysScroll, button, hides, shows } from './support/browser.js';
import { SMALL_PHONE, assertInSight, openPlayer, piece, play, type } from './support/player.js';
import { startServer } from './support/server.js';

const pilesOf = async (page) => (await page.locator('.pile strong').allInnerTexts()).map(Number);
const nimSum = (piles) => piles.reduce((sum, pile) => sum ^ pile);

async function answerOrder(page, { rightly }) {
  await shows(page, '#headline', 'Go first or second?');
  const firstWins = nimSum(await pilesOf(page)) !== 0;
  await button(page, firstWins === rightly ? 'Go first' : 'Go second').tap();
}

/** Plays two piles out, by making them equal. */
async function mirror(page) {
  for (;;) {
    await shows(page, '#headline', /Your turn|You win|mastered/);
    const [one, other] = await pilesOf(page);
    if (one + other === 0) return;
    await play(page, `Take ${Math.abs(one - other)} from pile ${one > other ? 1 : 2}`, 'tap');
    await shows(page, '#playing', new RegExp(`You win|mastered|Your turn(?!.*Pile 1 ${one} .*Pile 2 ${other} )`));
  }
}

async function resign(page) {
  await button(page, 'Resign').tap();
  await button(page.getByRole('dialog'), 'Resign').tap();
}

const progressIs = (page, standing) => page.locator('#progress .current').getByLabel(standing).waitFor();

test('a lost game leads to practice, where three puzzles in a row master a skill', async (t) => {
  const server = await startServer(t);
  const { page } = await openPlayer(server.url, PHONE);
  await button(page, '3 chips').tap();
  await hides(page, '#progress');
  await play(page, 'Take 3 from pile 1', 'tap');
  await page.getByRole('button', { name: /^Learn to win/ }).tap();
  for (const streak of [0, 1, 2]) {
    await progressIs(page, `${streak} of 3 in a row`);
    await answerOrder(page, { rightly: true });
    if (streak === 0) {
      await shows(page, '#headline', 'Your turn');
      await page.reload();
      await progressIs(page, '0 of 3 in a row');
    }
    await mirror(page);
    if (streak < 2) await shows(page, '#lesson', `Solved: ${streak + 1} of the 3`);
    else await shows(page, '.game', /You have mastered mirror! That is 3 in a row.* Next comes multiples/);
    await button(page, 'Next puzzle').tap();
  }
  await shows(page, '#matchup', 'Practice: multiples');
  await page.locator('#progress').getByLabel('mastered').waitFor();
  await hides(page, '#lesson');
  await assertAccessible(page);
});

test('each skill can be chosen, and a miss is explained so that a phone can read it', async (t) => {
  const server = await startServer(t);
  const { page } = await openPlayer(server.url, SMALL_PHONE);
  await button(page, 'Other games').tap();
  await page.getByRole('button', { name: /^Practice/ }).tap();
  await shows(page, '#skills', /mirror.*multiples.*nimsum.*misere/);
  await assertAccessible(page);
  await page.getByRole('dialog').getByRole('button', { name: /^nimsum/ }).tap();
  for (let misses = 0; misses < 3; misses++) {
    if (misses > 0) await button(page, 'Next puzzle').tap();
    await answerOrder(page, { rightly: false });
    await resign(page);
    await shows(page, '#lesson', /^Your first slip: at [\d ]+ you chose to go/);
    await assertInSight(page, '#lesson > :first-child');
  }
  const lesson = await page.locator('#lesson').innerText();
  await page.reload();
  await shows(page, '#lesson', lesson.replace(/\s+/g, ' '));
  const paragraphs = await page.locator('#lesson p').allInnerTexts();
  assert.deepEqual(paragraphs.filter((text) => !/[.:?!]$/.test(text)), [], 'no line ends in mid-sentence');
  const figures = page.locator('#lesson pre');
  const hidden = await figures.evaluateAll((all) => all.map((pre) => pre.scrollWidth - pre.clientWidth));
  assert.deepEqual([...new Set(hidden)], [0]);
  await button(page, 'Next puzzle').scrollIntoViewIfNeeded();
  await assertInSight(page, '#progress');
  await assertNoSidewaysScroll(page);
  await assertAccessible(page);
});

test("the teacher's practice arrives by itself, and its question has a hint", async (t) => {
  const server = await startServer(t);
  const { page } = await openPlayer(server.url, PHONE);
  await button(page, 'Other games').tap();
  await server.teach('POST', 'practice', { skill: 'multiples' });
  await shows(page, '#detail', /^\d+ squares\. Fill 1 to \d squares each turn/);
  await button(page, 'Hint').tap();
  await shows(page, '#reply', /^Go (first|second)\./);
  await button(page, 'Close').tap();
  await shows(page, '#notice', /^Hint: Go (first|second)\.$/);
  await server.teach('POST', 'game', { game: 'squares', when: 'now' });
  await piece(page, 'Fill 2 squares').waitFor();
  await hides(page, '#progress');
});

test('in a tournament a player sees the round, the opponent, their place and what they wait for', async (t) => {
  const server = await startServer(t);
  const { page, name } = await openPlayer(server.url, SMALL_PHONE);
  const others = [await server.join(), await server.join(), await server.join()];
  const { pairings } = await server.teach('POST', 'tournament', { game: 'chips 3 4 5', rounds: 2 });
  const rivalName = pairings.find(({ players }) => players.includes(name)).players.find((one) => one !== name);
  const rival = others.find((one) => one.name === rivalName);
  await shows(page, '#tournament', 'Round 1 of 2 Joint 1 of 4 · 0 points');
  await shows(page, '#tournament', `Game 1 of 2 against ${rivalName}`);
  rival.say('resign');
  await shows(page, '#tournament', `Place 1 of 4 · 1 point Game 2 of 2 against ${rivalName}. The score so far is 1–0.`);
  await shows(page, '#notice', `${rivalName} resigned. You win!`);
  await page.reload();
  await shows(page, '#tournament', 'Game 2 of 2');
  rival.say('resign');
  await shows(page, '#tournament', `2–0 against ${rivalName}. Waiting for the other games.`);
  await hides(page, '#verdict');
  await assertInSight(page, '#tournament');
  await assertNoSidewaysScroll(page);
  await assertAccessible(page);
  await button(page, 'Standings').tap();
  await shows(page, '#reply', `1. ${name} (you) 2 points`);

  const { page: late } = await openPlayer(server.url);
  await shows(late, '#tournament', 'You join in the next round.');
  await server.teach('POST', 'tournament/next');
  await shows(page, '#tournament', 'Round 2 of 2');
  await server.teach('DELETE', 'tournament');
  await shows(page, '#tournament', 'You have won the tournament.');
  await late.close();
  await type(page, 'squares');
  await hides(page, '#tournament');
});

test('the learner is among the games, and says what it has learned', async (t) => {
  const server = await startServer(t);
  const { page } = await openPlayer(server.url, PHONE);
  await button(page, 'Other games').tap();
  await page.getByRole('button', { name: /level=learner/ }).tap();
  await shows(page, '#matchup', 'squares 16 level=learner');
  // Whichever move it draws with four squares left, it loses, and throws that one away.
  await type(page, 'squares 5 level=learner');
  await shows(page, '#matchup', 'squares 5 level=learner');
  await play(page, 'Fill 1 square', 'tap');
  await shows(page, '#playing', /Your turn The computer filled/);
  await play(page, await page.getByRole('radio').last().getAttribute('aria-label'), 'tap');
  await shows(page, '#verdict', /has learned: “I will never again fill \d when 4 are left\.”/);
});
