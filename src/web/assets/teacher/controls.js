// The controls that act on the whole room.

import { confirmed } from '../common/confirm.js';
import { button, byId, onSubmit, setText, typedById } from '../common/dom.js';
import { counted } from '../common/words.js';
import { act } from './actions.js';
import { call, downloadCsv } from './api.js';

/** @import { Lesson, Switch } from '../common/shapes.js' */

const PRESETS = ['chips', 'squares', 'squares 21', 'chips 3 4 5'];
/** @type {Switch[]} */
const SWITCHES = ['locked', 'closed', 'hints', 'show_names', 'reveal'];

/** @param {string} id */
const input = (id) => typedById(id, HTMLInputElement);

/**
 * A field that follows the lesson, except from the teacher's first edit until that is sent.
 * @param {string} id
 */
function followingField(id) {
  const field = input(id);
  let followed = '';
  return {
    field,
    /** @param {string} value */
    follow(value) {
      if (field.value === followed && value !== followed) field.value = value;
      followed = value;
    },
    /** @param {(value: string) => Promise<string>} send */
    submit(send) {
      const { value } = field;
      if (!field.reportValidity()) return;
      act(async () => {
        const report = await send(value);
        followed = value;
        return report;
      });
    },
  };
}

const [game, delay] = [followingField('game'), followingField('delay')];
let isPaused = false;

/** @param {'now' | 'next'} when */
function setGame(when) {
  game.submit(async (description) => {
    /** @type {Lesson} */
    const lesson = await call('POST', 'game', { game: description, when });
    const isAtOnce = when === 'now' && !lesson.classic;
    return isAtOnce ? `Everyone has started ${lesson.game}.` : `The next game is ${lesson.game}.`;
  });
}

async function pair() {
  // Plain chips names no piles, and the server then chooses a fair game.
  const typed = game.field.value.trim();
  const named = /^squares|^chips\s+\d/i.test(typed) ? { game: typed } : {};
  const matches = named.game ? `matches of ${typed}` : 'matches';
  const consequence = `Games in progress end, and everyone is put into ${matches} at random.`;
  if (!(await confirmed('Pair up the class?', consequence, 'Pair up'))) return;
  act(async () => {
    const paired = await call('POST', 'pair', named);
    const odd = paired.against_computer ? ` ${paired.against_computer} plays the computer.` : '';
    return `Started ${counted(paired.matches, 'match', 'matches')}.${odd}`;
  });
}

async function resetScores() {
  const consequence = 'The tally, the leaders and the tree start again. The records keep every game.';
  if (!(await confirmed('Reset the scores?', consequence, 'Reset'))) return;
  act(() => call('POST', 'reset-scores').then(() => 'The scores are reset.'));
}

/** @param {string} text */
function announce(text) {
  act(async () => {
    await call('POST', 'announce', { text });
    if (input('announce').value === text) input('announce').value = '';
  });
}

/** @param {Partial<Lesson>} change */
function changeLesson(change) {
  act(async () => void (await call('PATCH', 'lesson', change)));
}

export function connectControls() {
  for (const preset of PRESETS) {
    byId('presets').append(button(preset, () => (game.field.value = preset)));
  }
  for (const name of SWITCHES) {
    input(name).addEventListener('change', () => changeLesson({ [name]: input(name).checked }));
  }
  onSubmit('game-form', () => setGame('now'));
  onSubmit('announce-form', () => announce(input('announce').value));
  onSubmit('delay-form', () =>
    delay.submit(async (seconds) => {
      await call('PATCH', 'lesson', { think_delay: Number(seconds) });
      return `The computer now thinks for ${counted(Number(seconds), 'second')}.`;
    }),
  );
  const presses = {
    pause: () => changeLesson({ paused: !isPaused }),
    'game-next': () => setGame('next'),
    pair,
    'announce-clear': () => {
      announce('');
      input('announce').focus();
    },
    reset: resetScores,
    'csv-player': () => act(() => downloadCsv('player')),
    'csv-game': () => act(() => downloadCsv('game')),
  };
  for (const [id, press] of Object.entries(presses)) byId(id).addEventListener('click', press);
}

/** @param {Lesson} lesson */
export function showControls(lesson) {
  isPaused = lesson.paused;
  setText(byId('pause'), isPaused ? 'Unpause everyone' : 'Pause everyone');
  document.body.classList.toggle('paused', isPaused);
  game.follow(lesson.game);
  delay.follow(String(lesson.think_delay));
  for (const name of SWITCHES) input(name).checked = lesson[name];
  input('reveal').disabled = !lesson.has_tree;
  byId('no-tree').hidden = lesson.has_tree;
  byId('pair').toggleAttribute('disabled', lesson.classic);
  byId('announced').hidden = !lesson.announcement;
  setText(byId('announcement'), lesson.announcement ?? '');
  for (const id of ['csv-player', 'csv-game']) byId(id).toggleAttribute('disabled', !lesson.has_records);
  byId('no-records').hidden = lesson.has_records;
}
