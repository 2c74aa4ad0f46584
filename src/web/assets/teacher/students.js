// The table of students, and what can be done to one of them.

import { confirmed } from '../common/confirm.js';
import { button, byId, html, keyedList, onSubmit, setText, showText, typedById } from '../common/dom.js';
import { activityOf, nameOf } from '../common/words.js';
import { act } from './actions.js';
import { call } from './api.js';

/** @import { Assessed } from './trouble.js' */

const SCORES = /** @type {const} */ (['games', 'wins', 'thrown_away', 'assisted_games', 'points']);
const MINOR_SCORES = ['thrown_away', 'assisted_games'];

const dialog = typedById('rename-dialog', HTMLDialogElement);
const realName = typedById('real-name', HTMLInputElement);
const collator = new Intl.Collator();
let renaming = '';
/** @type {Map<string, string>} */
let shownNames = new Map();

/** @param {Assessed} student */
function rename({ name, real_name }) {
  renaming = name;
  setText(byId('rename-title'), `Rename ${name}`);
  realName.value = real_name ?? '';
  dialog.showModal();
  realName.select();
}

/** @param {Assessed} student */
async function remove({ name, real_name }) {
  const who = real_name ? `${real_name} (${name})` : name;
  const consequence = 'Their game ends, and they cannot resume. Close the room to keep them out.';
  if (!(await confirmed(`Remove ${who}?`, consequence, 'Remove'))) return;
  byId('scroller').focus();
  act(() => call('DELETE', `players/${name}`).then(() => `Removed ${who}.`));
}

/** @param {Assessed} student */
function createRow(student) {
  const [name, alias] = [html('bdi', { class: 'clipped' }), html('span', { class: 'note clipped' })];
  const [doing, trouble] = [html('span', { class: 'doing clipped' }), html('strong', { class: 'trouble' })];
  const scores = SCORES.map((score) => html('td', { class: MINOR_SCORES.includes(score) ? 'number minor' : 'number' }));
  /** @type {(verb: string, action: (student: Assessed) => unknown) => HTMLElement} */
  const control = (verb, action) =>
    button(verb, () => action(student), { class: 'quiet', 'aria-label': `${verb} ${student.name}` });
  const element = html(
    'tr',
    {},
    html('th', { scope: 'row' }, name, alias),
    html('td', {}, trouble, doing),
    ...scores,
    html('td', { class: 'actions' }, control('Rename', rename), control('Remove', remove)),
  );
  /** @param {Assessed} latest */
  const update = (latest) => {
    student = latest;
    element.className = student.trouble ? `${student.state} stuck` : student.state;
    setText(name, nameOf(student));
    name.title = nameOf(student);
    setText(alias, [student.real_name && student.name, student.bot && 'bot'].filter(Boolean).join(' · '));
    setText(doing, activityOf(student, (other) => shownNames.get(other) ?? other));
    showText(trouble, student.trouble);
    SCORES.forEach((score, at) => setText(scores[at], student[score]));
  };
  return { element, update };
}

export const showStudents = keyedList(byId('student-rows'), (student) => student.name, createRow);

/**
 * The stuck first, then other people, those who are away, and bots.
 * @param {Assessed[]} students
 */
export function orderStudents(students) {
  shownNames = new Map(students.map((student) => [student.name, nameOf(student)]));
  /** @param {Assessed} student */
  const rank = ({ bot, state, urgency }) =>
    bot ? 3 : state === 'left' ? 2 : state === 'dropped' ? 1 : -urgency;
  return [...students].sort(
    (one, other) => rank(one) - rank(other) || collator.compare(nameOf(one), nameOf(other)),
  );
}

byId('rename-cancel').addEventListener('click', () => dialog.close());
onSubmit('rename-form', () => {
  const [name, real_name] = [renaming, realName.value];
  dialog.close();
  act(() => call('PATCH', `players/${name}`, { real_name }).then(() => `Renamed ${name}.`));
});
