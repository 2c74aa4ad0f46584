// A player's place in a tournament, which stays above their game.

import { byId, setText } from '../common/dom.js';

/** @import { State } from './state.js' */

/** @param {State} state */
export function drawTournament({ tournament }) {
  byId('tournament').hidden = !tournament;
  if (!tournament) return;
  setText(byId('round'), tournament.captions.round);
  setText(byId('place'), tournament.captions.place);
  setText(byId('situation'), tournament.captions.situation);
}
