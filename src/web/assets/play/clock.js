// A match's clock. The server sends the seconds that are left, and the page counts them down.

import { byId, showText } from '../common/dom.js';
import { minutesAndSeconds } from '../common/words.js';

/** @import { State } from './state.js' */

const URGENT_SECONDS = 10;

/** @param {State} state */
export function drawClock({ clock, phase, game }) {
  if (!clock || phase !== 'game' || !game || game.result) return showText(byId('clock'), null);
  const seconds = Math.max(Math.ceil((clock.endsAt - Date.now()) / 1000), 0);
  const isOwn = clock.until === 'move' && game.turn === 'you';
  const whose = isOwn ? 'Your time' : 'Their time';
  const label = clock.until === 'return' ? 'Waiting' : whose;
  showText(byId('clock'), `${label} ${minutesAndSeconds(seconds)}`);
  byId('clock').classList.toggle('urgent', isOwn && seconds <= URGENT_SECONDS);
}
