// The tournament's table, with what each player is doing in this round.

import { byId, html, keyedList, setText } from '../common/dom.js';
import { listed } from '../common/words.js';
import { createNameCell, listedAs } from './students.js';

/** @import { Standing } from '../common/shapes.js' */
/** @import { Tournament } from './shapes.js' */

/** @typedef {Standing & {round: string, look: string}} Row */

/**
 * @param {Tournament | undefined} tournament
 * @returns {Row[]}
 */
export function takeTournament(tournament) {
  if (!tournament) return [];
  const pairingOf = new Map(tournament.pairings.flatMap((pairing) => pairing.players.map((name) => [name, pairing])));
  return tournament.standings.map((placing) => {
    const pairing = pairingOf.get(placing.name);
    if (!pairing) return { ...placing, round: placing.name === tournament.bye ? 'Bye' : 'Sits out', look: '' };
    const { players, wins, finished, away } = pairing;
    const own = players.indexOf(placing.name);
    const round = `${finished ? 'Played' : 'Playing'} ${listedAs(players[1 - own])}, ${wins[own]}–${wins[1 - own]}`;
    const absence = away.length ? ` · ${listed(away.map(listedAs), 'and')} ${away.length > 1 ? 'are' : 'is'} away` : '';
    const unfinishedLook = away.length > 0 ? 'dropped' : 'playing';
    return { ...placing, round: round + absence, look: finished ? '' : unfinishedLook };
  });
}

function createRow() {
  const place = html('td');
  const name = createNameCell();
  const round = html('span', { class: 'doing' });
  const points = html('td', { class: 'number' });
  const tieBreak = html('td', { class: 'action' });
  const element = html('tr', {}, place, name.element, html('td', {}, round), points, tieBreak);
  /** @param {Row} standing */
  const update = (standing) => {
    element.className = standing.look;
    setText(place, standing.place);
    name.update(standing);
    setText(round, standing.round);
    setText(points, standing.points);
    setText(tieBreak, standing.opponents_points);
  };
  return { element, update };
}

/** @type {(standings: Row[]) => void} */
export const showStandings = keyedList(byId('standing-rows'), (standing) => standing.name, createRow);
