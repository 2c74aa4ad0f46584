// Which of the page's three screens is on show.

import { byId } from '../common/dom.js';

const SCREENS = /** @type {const} */ (['sign-in', 'console', 'slips']);

/** @param {typeof SCREENS[number]} screen */
export function showScreen(screen) {
  for (const id of SCREENS) byId(id).hidden = id !== screen;
  for (const id of ['pause', 'summary']) byId(id).hidden = screen === 'sign-in';
  if (screen === 'sign-in') byId('unsaved').hidden = true;
  if (screen !== 'slips') byId('slip-list').replaceChildren();
  if (screen !== 'console') for (const dialog of document.querySelectorAll('dialog')) dialog.close();
}
