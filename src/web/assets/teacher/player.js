// What can be done to one player: a name, a code, a merge, removal or deletion.

import { byId, html, setText, showText, typedById } from '../common/dom.js';
import { isHere, nameOf } from '../common/words.js';
import { act, attempt, connect, toast } from './actions.js';
import { call } from './api.js';
import { input, select } from './fields.js';
import { mayGoOn } from './losses.js';
import { openSlips } from './slips.js';

/** @import { Tell } from './actions.js' */
/** @import { Player } from './shapes.js' */

const dialog = typedById('player-dialog', HTMLDialogElement);
const realName = input('real-name');
const mergeInto = select('merge-into');
/** @type {Player} */
let edited;
/** @type {Player[]} */
let candidates = [];

/** @param {Player} player */
const inFull = ({ name, real_name }) => (real_name ? `${real_name} (${name})` : name);

/**
 * Two students may have one name, and a student who is here is probably not the guest.
 * @param {Player} student
 */
function asChoice(student) {
  const about = [inFull(student), student.id && `id ${student.id}`, isHere(student) && 'here now'];
  return html('option', { value: student.name }, about.filter(Boolean).join(', '));
}

/**
 * A refusal leaves the dialog open, with what was typed.
 * @type {Tell}
 */
function tell(text, kind) {
  if (kind === 'good') dialog.close();
  if (dialog.open) showText(byId('player-refused'), text);
  else toast(text, kind);
}

/**
 * @param {Player} player
 * @param {Player[]} students Those whom a guest may turn out to be.
 */
export function editPlayer(player, students) {
  edited = player;
  candidates = students;
  setText(byId('player-title'), inFull(player));
  realName.value = player.real_name ?? '';
  const whenEmpty = player.student ? 'for the name on the class list' : 'to let them choose again';
  setText(byId('rename-note'), `They cannot change it back. Leave it empty ${whenEmpty}.`);
  const choices = player.student ? [] : students.map(asChoice);
  mergeInto.replaceChildren(html('option', { value: '' }, 'Choose a student'), ...choices);
  byId('merge-form').hidden = choices.length === 0 || player.bot;
  byId('code-choices').hidden = !player.student;
  byId('show-slip').hidden = player.state === 'removed';
  setText(byId('replace-code'), player.state === 'removed' ? 'Let them back with a new code' : 'Replace their code');
  byId('player-refused').hidden = true;
  dialog.showModal();
  realName.select();
}

/** @param {Player} player */
export async function removePlayer(player) {
  const words = {
    question: `Remove ${inFull(player)}?`,
    verb: 'Remove',
    note: 'Close the room to keep them from joining as someone new.',
  };
  if (!(await mayGoOn({ step: 'remove', name: player.name }, words))) return;
  byId('scroller').focus();
  await act(() => call('DELETE', `players/${player.name}`).then(() => `Removed ${inFull(player)}.`));
}

function rename() {
  const { name } = edited;
  const change = { real_name: realName.value };
  return act(() => call('PATCH', `players/${name}`, change).then(() => `Renamed ${name}.`), tell);
}

async function merge() {
  const guest = edited;
  const student = candidates.find(({ name }) => name === mergeInto.value);
  if (!student) return;
  const note = isHere(student)
    ? `${nameOf(student)} is here now, so make sure that the guest was them. They get the guest's results.`
    : "The student gets the guest's results. A guest who is here carries on as them.";
  const words = { question: `Merge ${inFull(guest)} into ${inFull(student)}?`, verb: 'Merge', note };
  if (!(await mayGoOn({ step: 'merge', name: guest.name, into: student.name }, words))) return;
  const report = `${guest.name} is now ${inFull(student)}.`;
  await act(() => call('POST', `players/${guest.name}/merge`, { into: student.name }).then(() => report), tell);
}

async function replaceCode() {
  const student = edited;
  const words = {
    question: `Give ${inFull(student)} a new code?`,
    verb: 'Replace',
    note: 'Whoever is using the old code is disconnected. Their results stay.',
  };
  if (!(await mayGoOn({ step: 'new-code', name: student.name }, words))) return;
  await act(() => call('POST', `players/${student.name}/code`).then(() => openSlips(student.name)), tell);
}

async function deleteStudent() {
  const student = edited;
  const words = {
    question: `Delete ${inFull(student)}?`,
    verb: 'Delete',
    note: 'They leave the class list and every export. Their matches stay, without their real name.',
  };
  if (!(await mayGoOn({ step: 'delete', name: student.name }, words))) return;
  await act(() => call('DELETE', `roster/${student.name}`).then(() => `Deleted ${inFull(student)}.`), tell);
}

connect({
  'rename-form': rename,
  'merge-form': () => attempt(merge, tell),
  'replace-code': () => attempt(replaceCode, tell),
  'delete-student': () => attempt(deleteStudent, tell),
  'show-slip': () => attempt(() => openSlips(edited.name), tell),
  'player-cancel': () => dialog.close(),
});
