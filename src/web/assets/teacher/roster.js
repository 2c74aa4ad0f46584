// Giving a named room its class list.

import { byId, showText, typedById } from '../common/dom.js';
import { counted } from '../common/words.js';
import { act, attempt, connect } from './actions.js';
import { Refusal, call } from './api.js';
import { input } from './fields.js';
import { openSlips } from './slips.js';

/** @import { Tell } from './actions.js' */
/** @import { Enrolled, Player } from './shapes.js' */

const dialog = typedById('roster-dialog', HTMLDialogElement);
const [pasted, file] = [typedById('roster-text', HTMLTextAreaElement), input('roster-file')];

/**
 * A refusal names lines of the list, so it stays until the teacher has mended them.
 * @type {Tell}
 */
function tell(text, kind) {
  showText(byId('roster-outcome'), text);
  byId('roster-outcome').className = `banner ${kind}`;
}

/** @param {Blob} list The server works out its encoding. */
async function enrol(list) {
  /** @type {Enrolled} */
  const { listed, added } = await call('POST', 'roster', list).catch((error) => {
    throw error instanceof Refusal ? new Refusal(error.status, `Nobody was added: ${error.message}`) : error;
  });
  const known = listed > added ? ` ${counted(listed - added, 'was', 'were')} already on the list.` : '';
  return `Added ${counted(added, 'student')}.${known}`;
}

function enrolPasted() {
  const text = pasted.value;
  return act(async () => {
    const report = await enrol(new Blob([text]));
    if (pasted.value === text) pasted.value = '';
    return report;
  }, tell);
}

/** @param {Player[]} players */
export function showRoster(players) {
  const hasSlips = players.some(({ student, state }) => student && state !== 'removed');
  byId('show-slips').toggleAttribute('disabled', !hasSlips);
}

file.addEventListener('change', () => {
  const list = file.files?.[0];
  // Otherwise the same file, once mended, could not be chosen again.
  file.value = '';
  if (list) act(() => enrol(list), tell);
});
connect({
  'open-roster': () => {
    byId('roster-outcome').hidden = true;
    dialog.showModal();
  },
  'roster-form': enrolPasted,
  'roster-choose': () => file.click(),
  'roster-close': () => dialog.close(),
  'show-slips': () => attempt(() => openSlips(), tell),
});
