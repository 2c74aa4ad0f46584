// A player's place in a tournament, which stays above their game.

import { byId, setText } from '../common/dom.js';
import { counted, listed } from '../common/words.js';

/** @import { TournamentStatus } from './shapes.js' */

const MOST_NAMED = 3;

/**
 * @param {string[]} champions
 * @param {string} name The player's own.
 */
function outcomeOf(champions, name) {
  if (champions.length === 0) return 'The tournament is over. No game was won.';
  if (champions.includes(name)) return champions.length > 1 ? 'You share first place.' : 'You have won the tournament.';
  if (champions.length === 1) return `${champions[0]} has won the tournament.`;
  return `${champions.length > MOST_NAMED ? 'Several players' : listed(champions, 'and')} share first place.`;
}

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
      if (status.ends_in === null) return 'The next round begins in a moment.';
      return 'The next round needs two players. Unless there are two soon, the tournament ends.';
    case 'sitting_out':
      return status.timed_out ? 'You ran out of time, so you sit out until you join again.' : 'You are sitting out.';
    case 'finished':
      return outcomeOf(status.champions, name);
  }
}

/**
 * @param {TournamentStatus | null} status
 * @param {string} name
 */
export function drawTournament(status, name) {
  byId('tournament').hidden = !status;
  if (!status) return;
  const { state, round, rounds, place, shared, entrants, points } = status;
  const standing = `${shared ? 'Joint' : 'Place'} ${place} of ${entrants} · ${counted(points, 'point')}`;
  setText(byId('round'), state === 'finished' ? 'Finished' : `Round ${round} of ${rounds}`);
  setText(byId('place'), place === null ? '' : standing);
  setText(byId('situation'), situationOf(status, name));
}
