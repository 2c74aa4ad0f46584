// The room's game, Pair up, and the learner.

import { confirmed } from '../common/confirm.js';
import { button, byId } from '../common/dom.js';
import { counted } from '../common/words.js';
import { act, attempt, connect } from './actions.js';
import { mayMoveOn, tournamentWarning } from './activities.js';
import { call } from './api.js';
import { followingField } from './fields.js';
import { listedAs } from './students.js';

/** @import { CheckedGame, Lesson, Paired } from './shapes.js' */

const PRESETS = [
  ['chips'],
  ['squares'],
  ['squares 21'],
  ['chips 3 4 5'],
  ['learner', 'squares 16 level=learner'],
];

const game = followingField('game');

/** @param {'now' | 'next'} when */
async function setGame(when) {
  const { value } = game.field;
  if (!game.field.reportValidity() || (when === 'now' && !(await mayMoveOn()))) return;
  await act(async () => {
    /** @type {Lesson} */
    const { title, classic } = await call('POST', 'game', { game: value, when });
    game.sent(value);
    return when === 'now' && !classic ? `Everyone has started ${title}.` : `The next game is ${title}.`;
  });
}

/**
 * The match that the server makes of a description, or its refusal.
 * @param {string} description
 */
export async function matchGameOf(description) {
  /** @type {CheckedGame} */
  const checked = await call('GET', `game?${new URLSearchParams({ game: description })}`);
  return checked.match_game;
}

async function pairUp() {
  if (!game.field.reportValidity()) return;
  const match = await matchGameOf(game.field.value);
  const consequence = `Games in progress end, and everyone is put into matches of ${match}.${tournamentWarning()}`;
  if (!(await confirmed('Pair up the class?', consequence, 'Pair up'))) return;
  await act(async () => {
    /** @type {Paired} */
    const { matches, against_computer: odd } = await call('POST', 'pair', { game: match });
    if (matches === 0 && !odd) return 'Nobody is here to pair up.';
    return `Started ${counted(matches, 'match', 'matches')}.${odd ? ` ${listedAs(odd)} plays the computer.` : ''}`;
  });
}

async function forget() {
  const consequence = 'Every learner in the room gets all its moves back, and plays at random again.';
  if (!(await confirmed('Make the learner forget?', consequence, 'Forget'))) return;
  byId('tab-game').focus();
  await act(() => call('DELETE', 'learner').then(() => 'The learner has forgotten everything.'));
}

/** @param {Lesson} lesson */
export function showGame(lesson) {
  game.follow(lesson.title);
  byId('pair').toggleAttribute('disabled', lesson.classic);
  byId('learner').hidden = lesson.learners === 0;
}

byId('presets').append(...PRESETS.map(([label, text = label]) => button(label, () => (game.field.value = text))));
connect({
  'game-form': () => setGame('now'),
  'game-next': () => setGame('next'),
  pair: () => attempt(pairUp),
  forget,
});
