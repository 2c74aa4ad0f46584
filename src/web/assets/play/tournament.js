// A player's place in a tournament, which stays above their game.

import { byId, setText } from '../common/dom.js';
import { counted } from '../common/words.js';

/** @import { TournamentStatus } from './shapes.js' */

/**
 * @param {TournamentStatus} status
 * @param {string} name The player's own.
 */
function situationOf(status, name) {
  switch (status.state) {
    case 'playing':
      if (status.leg === 1) return `Game 1 of 2 against ${status.opponent}. Each of you starts once.`;
      return `Game 2 of 2 against ${status.opponent}. The score so far is ${status.score.join('–')}.`;
    case 'waiting':
      return `${status.score.join('–')} against ${status.opponent}. Waiting for the other games.`;
    case 'bye':
      return 'You have a bye, which is a point. Play the computer until this round ends.';
    case 'joining':
      return status.round < status.rounds ? 'You join in the next round.' : 'You sit out this last round.';
    case 'break':
      return `The next round begins ${status.seconds > 0 ? 'in a moment' : 'when two players are here'}.`;
    case 'finished':
      if (status.champion === name) return 'You have won the tournament.';
      return status.champion ? `${status.champion} has won the tournament.` : 'The tournament is over.';
  }
}

/**
 * @param {TournamentStatus | null} status
 * @param {string} name
 */
export function drawTournament(status, name) {
  byId('tournament').hidden = !status;
  if (!status) return;
  const { state, round, rounds, place, entrants, points } = status;
  setText(byId('round'), state === 'finished' ? 'Finished' : `Round ${round} of ${rounds}`);
  setText(byId('place'), place === null ? '' : `Place ${place} of ${entrants} · ${counted(points, 'point')}`);
  setText(byId('situation'), situationOf(status, name));
}
