// The room's game, Pair up, and the learner.

import { button, byId, setText } from '../common/dom.js';
import { counted } from '../common/words.js';
import { act, attempt, connect } from './actions.js';
import { Refusal, call } from './api.js';
import { followingField } from './fields.js';
import { mayGoOn } from './losses.js';
import { listedAs } from './students.js';

/** @import { CheckedGame, Lesson, Paired } from './shapes.js' */

const PRESETS = [
  ['chips'],
  ['squares'],
  ['squares 21'],
  ['chips 3 4 5'],
  ['learner', 'squares 16 level=learner'],
  ['stones'],
  ['stones take=1,3,4'],
  ['1, 3, 4 learner', 'stones take=1,3,4 level=learner'],
];
/** The field's game is explained once the teacher has stopped typing for this long. */
const TYPING_PAUSE_MS = 400;

const game = followingField('game');
let explained = '';
/** @type {number | undefined} */
let typingTimer;

/**
 * @param {string} description
 * @returns {Promise<CheckedGame>}
 */
const check = (description) => call('GET', `game?${new URLSearchParams({ game: description })}`);

/** Shows how the server reads the game in the field, or why it cannot. */
async function explain() {
  const { value } = game.field;
  if (value === explained) return;
  explained = value;
  const rules = await check(value).then(
    ({ about }) => about.rules.join(' '),
    (error) => (error instanceof Refusal ? error.message : ''),
  );
  if (value === explained) setText(byId('game-rules'), rules);
}

/** @param {'now' | 'next'} when */
async function setGame(when) {
  const { value } = game.field;
  if (!game.field.reportValidity()) return;
  const words = { question: `Start ${value} now?`, verb: 'Start' };
  if (when === 'now' && !(await mayGoOn({ step: 'game', game: value }, words))) return;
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
  return (await check(description)).match_game;
}

async function pairUp() {
  if (!game.field.reportValidity()) return;
  const match = await matchGameOf(game.field.value);
  const words = { question: 'Pair up the class?', verb: 'Pair up', note: `Everyone is put into matches of ${match}.` };
  if (!(await mayGoOn({ step: 'pair', game: match }, words))) return;
  await act(async () => {
    /** @type {Paired} */
    const { matches, against_computer: odd } = await call('POST', 'pair', { game: match });
    if (matches === 0 && !odd) return 'Nobody is here to pair up.';
    return `Started ${counted(matches, 'match', 'matches')}.${odd ? ` ${listedAs(odd)} plays the computer.` : ''}`;
  });
}

async function forget() {
  const words = { question: 'Make the learner forget?', verb: 'Forget', note: 'It then plays at random again.' };
  if (!(await mayGoOn({ step: 'reset-learner' }, words))) return;
  byId('tab-game').focus();
  await act(() => call('DELETE', 'learner').then(() => 'The learner has forgotten everything.'));
}

/** @param {Lesson} lesson */
export function showGame(lesson) {
  game.follow(lesson.title);
  if (document.activeElement !== game.field) explain();
  byId('pair').toggleAttribute('disabled', lesson.classic);
  byId('learner').hidden = lesson.learners === 0;
}

/** @param {string} description */
function suggest(description) {
  game.field.value = description;
  explain();
}

byId('presets').append(...PRESETS.map(([label, text = label]) => button(label, () => suggest(text))));
game.field.addEventListener('input', () => {
  clearTimeout(typingTimer);
  typingTimer = setTimeout(explain, TYPING_PAUSE_MS);
});
connect({
  'game-form': () => attempt(() => setGame('now')),
  'game-next': () => setGame('next'),
  pair: () => attempt(pairUp),
  forget: () => attempt(forget),
});
