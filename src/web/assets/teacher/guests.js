// Getting rid of unwanted connections: the silent ones, or a flood of guests and all that they did.

import { byId, setText, typedById } from '../common/dom.js';
import { counted } from '../common/words.js';
import { act, attempt, connect } from './actions.js';
import { call } from './api.js';
import { select } from './fields.js';
import { lossesOf, mayGoOn, takesMorePeople } from './losses.js';

/** @import { Lesson, Losses, Removed } from './shapes.js' */

const dialog = typedById('guests-dialog', HTMLDialogElement);
const within = select('guests-within');
/**
 * What the dialog says would be lost. It is null until the server has counted for the present choice.
 * @type {Losses | null}
 */
let shownLosses = null;

const chosenGuests = () => (within.value ? { within: within.value } : {});

/** @param {Lesson} lesson */
export function showGuests({ silent }) {
  byId('silent').hidden = silent === 0;
  setText(byId('count-silent'), `${counted(silent, 'connection has', 'connections have')} done nothing yet.`);
}

async function removeSilent() {
  const words = { question: 'Remove the silent connections?', verb: 'Remove', note: 'They can join again.' };
  if (!(await mayGoOn({ step: 'remove-silent' }, words))) return;
  byId('scroller').focus();
  await act(async () => {
    /** @type {Removed} */
    const { removed } = await call('POST', 'remove-silent');
    return `Removed ${counted(removed, 'connection')}.`;
  });
}

/** @param {Losses | null} losses */
function showLosses(losses) {
  shownLosses = losses;
  setText(byId('guests-losses'), losses ? (losses.sentence ?? 'Nothing would be lost.') : 'Counting…');
  byId('clear-guests').toggleAttribute('disabled', losses === null);
}

async function countLosses() {
  const choice = within.value;
  showLosses(null);
  const losses = await lossesOf({ step: 'clear-guests', ...chosenGuests() });
  if (within.value === choice) showLosses(losses);
}

async function openDialog() {
  await countLosses();
  dialog.showModal();
}

async function clearGuests() {
  const agreed = shownLosses;
  const guests = chosenGuests();
  const losses = await lossesOf({ step: 'clear-guests', ...guests });
  if (!agreed || !dialog.open) return;
  // A flood may never pause, so the teacher is told of the newcomers once, and the next press goes through.
  if (takesMorePeople(losses, agreed) && byId('guests-more').hidden) {
    showLosses(losses);
    byId('guests-more').hidden = false;
    return;
  }
  dialog.close();
  await act(async () => {
    /** @type {Removed} */
    const { removed } = await call('POST', 'clear-guests', guests);
    return `Cleared out ${counted(removed, 'guest')}, and closed the room.`;
  });
}

within.addEventListener('change', () => attempt(countLosses));
dialog.addEventListener('close', () => (byId('guests-more').hidden = true));
connect({
  'remove-silent': () => attempt(removeSilent),
  'open-guests': () => attempt(openDialog),
  'guests-cancel': () => dialog.close(),
  'guests-form': () => attempt(clearGuests),
});
