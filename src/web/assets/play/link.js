// A link such as a student's slip has, with their code after the `#`.

import { keptInTab } from '../common/kept.js';

/** It carries the code across the one navigation that takes it out of the address. */
const handedOver = keptInTab('linked');

/**
 * Loads the page again without the code, if the address has one. Chromium then counts the link as a
 * redirect, and leaves it out of its list of visited pages. After `history.replaceState` it would list it.
 * @returns {boolean} Whether this page is about to be replaced.
 */
export function leaveLink() {
  const code = location.hash.slice(1).replace(/%20/g, ' ');
  if (!code) return false;
  const address = location.pathname + location.search;
  handedOver.set(code);
  if (handedOver.survivesReload()) location.replace(address);
  else history.replaceState(null, '', address);
  return handedOver.survivesReload();
}

/** The code of the link that led here. It is given only once. */
export function takeLinkedCode() {
  const code = handedOver.get();
  handedOver.set(null);
  return code;
}
