// Giving a named room its class list. The teacher sees how it was read before anybody is added.

import { byId, html, setText, showText, typedById } from '../common/dom.js';
import { counted } from '../common/words.js';
import { act, attempt, connect } from './actions.js';
import { Refusal, call } from './api.js';
import { input } from './fields.js';
import { choices, forgetChoices, onChoice, showChoices, showOnlyEncodings } from './list-columns.js';
import { openSlips } from './slips.js';

/** @import { Tell } from './actions.js' */
/** @import { Enrolled, Player } from './shapes.js' */

const dialog = typedById('roster-dialog', HTMLDialogElement);
const pasted = typedById('roster-text', HTMLTextAreaElement);
const file = input('roster-file');
const add = byId('roster-add');
/**
 * The list that is being previewed, byte for byte: the server works out its encoding.
 * @type {Blob | null}
 */
let list = null;
/** How many previews have been asked for, so that the answer to an old one is ignored. */
let previews = 0;
/** The query that reads the list exactly as the teacher sees it now. */
let asShown = new URLSearchParams();

/**
 * A refusal names lines of the list, so it stays until the teacher has mended them.
 * @type {Tell}
 */
function tell(text, kind) {
  showText(byId('roster-outcome'), text);
  byId('roster-outcome').className = `banner ${kind}`;
}

/** @param {Enrolled} counts */
function describeKnown({ listed, added, removed }) {
  const known = listed - added - removed;
  const clauses = [
    known > 0 && ` ${counted(known, 'was', 'were')} already on the list.`,
    removed > 0 && ` ${counted(removed, 'was', 'were')} removed earlier, and must be let back with a new code.`,
  ];
  return clauses.filter(Boolean).join('');
}

/** @param {Blob | null} next With none, the dialog goes back to asking for a list. */
function setList(next) {
  list = next;
  previews += 1;
  forgetChoices();
  byId('roster-outcome').hidden = true;
  showPreview(false);
}

/** @param {boolean} isShown */
function showPreview(isShown) {
  byId('roster-form').hidden = isShown;
  byId('roster-preview').hidden = !isShown;
}

/** @param {Error} error */
function showRefusal(error) {
  const { cause, question, headings = [], sheets, encoding } = error instanceof Refusal ? error.details : {};
  byId('roster-summary').replaceChildren();
  byId('roster-students').replaceChildren();
  setText(add, 'Add');
  showChoices({ headings, sheets, encoding: encoding ?? undefined });
  if (question === 'other_encoding') showOnlyEncodings();
  if (question || headings.length > 0) showPreview(true);
  const why = `Nobody was added: ${cause ?? error.message}${question ? '. Choose below how to read it.' : ''}`;
  tell(error instanceof Refusal ? why : 'The server did not answer.', 'bad');
}

/** @param {Enrolled} answer */
function showList(answer) {
  const sentences = [`${counted(answer.listed, 'student')}.${describeKnown(answer)}`, ...answer.summary];
  byId('roster-summary').replaceChildren(...sentences.map((sentence) => html('li', {}, sentence)));
  const students = answer.students.map(({ id, name }) => html('li', {}, id === null ? name : `${name} (${id})`));
  byId('roster-students').replaceChildren(...students);
  setText(add, answer.added > 0 ? `Add ${counted(answer.added, 'student')}` : 'Update names and ids');
  add.toggleAttribute('disabled', false);
  byId('roster-outcome').hidden = true;
  showChoices(answer.read);
  showPreview(true);
}

async function preview() {
  if (!list) return;
  previews += 1;
  const number = previews;
  const query = choices();
  add.toggleAttribute('disabled', true);
  /** @type {Enrolled | Error} */
  const answer = await call('POST', `roster?preview=true&${query}`, list).catch((error) => error);
  if (number !== previews) return;
  const wasShown = !byId('roster-preview').hidden;
  if (answer instanceof Error) {
    showRefusal(answer);
  } else {
    // The teacher now has every name before them, so adding the list accepts its encoding and its first row.
    if (answer.read.is_guess) query.set('encoding', answer.read.encoding);
    if (!query.has('skip_first_row')) query.set('skip_first_row', 'false');
    asShown = query;
    showList(answer);
  }
  if (wasShown) return;
  const choosers = [...byId('roster-preview').querySelectorAll('select')];
  const next = answer instanceof Error ? choosers.find((chooser) => !chooser.closest('[hidden]')) : add;
  next?.focus();
}

function enrol() {
  const sent = list;
  if (!sent) return undefined;
  return act(async () => {
    /** @type {Enrolled} */
    const answer = await call('POST', `roster?${asShown}`, sent);
    if (!(sent instanceof File)) pasted.value = '';
    setList(null);
    byId('roster-close').focus();
    return `Added ${counted(answer.added, 'student')}.${describeKnown(answer)}`;
  }, tell);
}

/** @param {Player[]} players */
export function showRoster(players) {
  const hasSlips = players.some(({ student, state }) => student && state !== 'removed');
  byId('show-slips').toggleAttribute('disabled', !hasSlips);
}

file.addEventListener('change', () => {
  setList(file.files?.[0] ?? null);
  // Otherwise the same file, once mended, could not be chosen again.
  file.value = '';
  preview();
});
onChoice(preview);
connect({
  'open-roster': () => {
    setList(null);
    dialog.showModal();
  },
  'roster-form': () => {
    setList(new Blob([pasted.value]));
    return preview();
  },
  'roster-choose': () => file.click(),
  'roster-add': enrol,
  'roster-back': () => {
    setList(null);
    pasted.focus();
  },
  'roster-close': () => dialog.close(),
  'show-slips': () => attempt(() => openSlips(), tell),
});
