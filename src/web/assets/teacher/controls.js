// The room's switches, the pause and the announcement.

import { byId, setText } from '../common/dom.js';
import { counted } from '../common/words.js';
import { act, connect } from './actions.js';
import { call } from './api.js';
import { followingField, input } from './fields.js';

/** @import { Lesson, Switch } from './shapes.js' */

/** @type {Switch[]} */
const SWITCHES = ['locked', 'closed', 'hints', 'show_names', 'reveal'];

const delay = followingField('delay');
let isPaused = false;
/** @type {Record<Switch, boolean>} */
let confirmedSwitches;

/** @param {string} text */
function announce(text) {
  return act(async () => {
    await call('POST', 'announce', { text });
    if (input('announce').value === text) input('announce').value = '';
  });
}

/** @param {Partial<Lesson>} change */
const changeLesson = (change) => act(() => call('PATCH', 'lesson', change).then(() => {}));

/**
 * A switch goes back unless the server takes the change. No poll would put it back in an outage.
 * @param {Switch} name
 */
function flip(name) {
  const { checked } = input(name);
  return act(async () => {
    await call('PATCH', 'lesson', { [name]: checked }).catch((error) => {
      input(name).checked = confirmedSwitches[name];
      throw error;
    });
    confirmedSwitches[name] = checked;
  });
}

function setDelay() {
  const { value } = delay.field;
  return act(async () => {
    /** @type {Lesson} */
    const lesson = await call('PATCH', 'lesson', { think_delay: Number(value) });
    delay.sent(value);
    return `The computer now thinks for ${counted(lesson.think_delay, 'second')}.`;
  });
}

/** @param {Lesson} lesson */
export function showControls(lesson) {
  isPaused = lesson.paused;
  confirmedSwitches = { ...lesson };
  setText(byId('pause'), isPaused ? 'Unpause everyone' : 'Pause everyone');
  document.body.classList.toggle('paused', isPaused);
  delay.follow(String(lesson.think_delay));
  for (const name of SWITCHES) input(name).checked = lesson[name];
  setText(byId('lock-label'), lesson.practice ? 'Lock to practice' : 'Lock the game');
  input('reveal').disabled = !lesson.has_tree;
  byId('no-tree').hidden = lesson.has_tree;
  byId('announced').hidden = !lesson.announcement;
  setText(byId('announcement'), lesson.announcement ?? '');
}

for (const name of SWITCHES) input(name).addEventListener('change', () => flip(name));
connect({
  pause: () => changeLesson({ paused: !isPaused }),
  'delay-form': setDelay,
  'announce-form': () => announce(input('announce').value),
  'announce-clear': () => {
    input('announce').focus();
    return announce('');
  },
});
