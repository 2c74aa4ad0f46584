// Giving a named room its class list. The teacher sees how it was read before anybody is added.

import { byId, html, setText, showText, typedById } from '../common/dom.js';
import { counted } from '../common/words.js';
import { act, attempt, connect } from './actions.js';
import { Refusal, call } from './api.js';
import { input } from './fields.js';
import { chosenColumns, forgetColumns, onColumnsChosen, showColumns } from './list-columns.js';
import { openSlips } from './slips.js';

/** @import { Tell } from './actions.js' */
/** @import { Enrolled, Player } from './shapes.js' */

const dialog = typedById('roster-dialog', HTMLDialogElement);
const [pasted, file] = [typedById('roster-text', HTMLTextAreaElement), input('roster-file')];
/**
 * The list that is being previewed, byte for byte: the server works out its encoding.
 * @type {Blob | null}
 */
let list = null;
let previews = 0;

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
  forgetColumns();
  byId('roster-outcome').hidden = true;
  showPreview(false);
}

/** @param {boolean} isShown */
function showPreview(isShown) {
  byId('roster-form').hidden = isShown;
  byId('roster-preview').hidden = !isShown;
}

async function preview() {
  if (!list) return;
  const [number, add] = [++previews, byId('roster-add')];
  add.toggleAttribute('disabled', true);
  /** @type {Enrolled | Error} */
  const answer = await call('POST', `roster?preview=true&${chosenColumns()}`, list).catch((error) => error);
  if (number !== previews) return;
  const wasShown = !byId('roster-preview').hidden;
  if (answer instanceof Error) {
    const headings = answer instanceof Refusal ? answer.details.headings : undefined;
    byId('roster-summary').replaceChildren();
    setText(add, 'Add');
    showColumns({ headings });
    showPreview(wasShown || Boolean(headings?.length));
    tell(answer instanceof Refusal ? `Nobody was added: ${answer.message}` : 'The server did not answer.', 'bad');
  } else {
    const sentences = [`${counted(answer.listed, 'student')}.${describeKnown(answer)}`, ...answer.summary];
    byId('roster-summary').replaceChildren(...sentences.map((sentence) => html('li', {}, sentence)));
    setText(add, answer.added > 0 ? `Add ${counted(answer.added, 'student')}` : 'Update names and ids');
    add.toggleAttribute('disabled', false);
    byId('roster-outcome').hidden = true;
    showColumns(answer.read);
    showPreview(true);
  }
  if (!wasShown) byId(answer instanceof Error ? 'roster-name' : 'roster-add').focus();
}

function enrol() {
  const [path, sent] = [`roster?${chosenColumns()}`, list];
  if (!sent) return undefined;
  return act(async () => {
    /** @type {Enrolled} */
    const answer = await call('POST', path, sent);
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
onColumnsChosen(preview);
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
