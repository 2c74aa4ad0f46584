// The tournament's table, with what each player is doing in this round.

import { byId, html, keyedList, setText } from '../common/dom.js';
import { createNameCell, listedAs } from './students.js';

/** @import { Standing } from '../common/shapes.js' */
/** @import { Tournament } from './shapes.js' */

/** @typedef {Standing & {round: string, isPlaying: boolean}} Row */

/**
 * @param {Tournament | undefined} tournament
 * @returns {Row[]}
 */
export function takeTournament(tournament) {
  if (!tournament) return [];
  const pairingOf = new Map(tournament.pairings.flatMap((pairing) => pairing.players.map((name) => [name, pairing])));
  return tournament.standings.map((placing) => {
    const pairing = pairingOf.get(placing.name);
    if (!pairing) return { ...placing, round: placing.name === tournament.bye ? 'Bye' : 'Sits out', isPlaying: false };
    const { players, wins, finished } = pairing;
    const own = players.indexOf(placing.name);
    const round = `${finished ? 'Played' : 'Playing'} ${listedAs(players[1 - own])}, ${wins[own]}–${wins[1 - own]}`;
    return { ...placing, round, isPlaying: !finished };
  });
}

function createRow() {
  const [place, name, round] = [html('td'), createNameCell(), html('span', { class: 'doing' })];
  const [points, tieBreak] = [html('td', { class: 'number' }), html('td', { class: 'action' })];
  const element = html('tr', {}, place, name.element, html('td', {}, round), points, tieBreak);
  /** @param {Row} standing */
  const update = (standing) => {
    element.classList.toggle('playing', standing.isPlaying);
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
