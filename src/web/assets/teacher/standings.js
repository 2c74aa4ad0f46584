// The tournament's table, with what each player is doing in this round.

import { byId, html, keyedList, setText } from '../common/dom.js';
import { listed } from '../common/words.js';
import { createNameCell, listedAs } from './students.js';

/** @import { Pairing, Standing } from '../common/shapes.js' */
/** @import { Tournament } from './shapes.js' */

/** @typedef {Standing & {round: string, look: string}} Row */

/**
 * @param {Pairing} pairing
 * @param {string} name The one of its players whose row this is.
 */
function describe({ players, wins, finished, away }, name) {
  const own = players.indexOf(name);
  const other = 1 - own;
  const score = `${finished ? 'Played' : 'Playing'} ${listedAs(players[other])}, ${wins[own]}–${wins[other]}`;
  if (away.length === 0) return score;
  return `${score} · ${listed(away.map(listedAs), 'and')} ${away.length > 1 ? 'are' : 'is'} away`;
}

/** @param {Pairing} pairing */
function lookOf({ finished, away }) {
  if (finished) return '';
  return away.length > 0 ? 'dropped' : 'playing';
}

/**
 * @param {Tournament | undefined} tournament
 * @returns {Row[]}
 */
export function takeTournament(tournament) {
  if (!tournament) return [];
  const pairingOf = new Map(tournament.pairings.flatMap((pairing) => pairing.players.map((name) => [name, pairing])));
  return tournament.standings.map((standing) => {
    const pairing = pairingOf.get(standing.name);
    if (pairing) return { ...standing, round: describe(pairing, standing.name), look: lookOf(pairing) };
    return { ...standing, round: standing.name === tournament.bye ? 'Bye' : 'Sits out', look: '' };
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
