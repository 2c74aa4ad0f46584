// Getting rid of unwanted connections: the silent ones, or a flood of guests and all that they did.

import { confirmed } from '../common/confirm.js';
import { byId, setText, typedById } from '../common/dom.js';
import { counted } from '../common/words.js';
import { act, connect } from './actions.js';
import { call } from './api.js';
import { select } from './fields.js';

/** @import { Lesson, Removed } from './shapes.js' */

const dialog = typedById('guests-dialog', HTMLDialogElement);

/** @param {Lesson} lesson */
export function showGuests({ silent, guests }) {
  byId('silent').hidden = silent === 0;
  setText(byId('count-silent'), `${counted(silent, 'connection has', 'connections have')} done nothing yet.`);
  setText(byId('count-guests'), `${counted(guests, 'guest is', 'guests are')} here.`);
}

async function removeSilent() {
  const consequence = 'Every guest who has not typed or tapped anything is disconnected. They can join again.';
  if (!(await confirmed('Remove the silent connections?', consequence, 'Remove'))) return;
  byId('scroller').focus();
  await act(async () => {
    /** @type {Removed} */
    const { removed } = await call('POST', 'remove-silent');
    return `Removed ${counted(removed, 'connection')}.`;
  });
}

function clearGuests() {
  const { value: within } = select('guests-within');
  dialog.close();
  return act(async () => {
    /** @type {Removed} */
    const { removed } = await call('POST', 'clear-guests', within ? { within } : {});
    return `Cleared out ${counted(removed, 'guest')}, and closed the room.`;
  });
}

connect({
  'remove-silent': removeSilent,
  'open-guests': () => dialog.showModal(),
  'guests-cancel': () => dialog.close(),
  'guests-form': clearGuests,
});
