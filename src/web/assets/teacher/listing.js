// Which rows are listed: the three views, the search, and bots or not.

import { byId, setText, showText, typedById } from '../common/dom.js';
import { counted } from '../common/words.js';
import { showGames } from './replay.js';
import { orderStudents, showStudents } from './students.js';

/** @import { Card, Who } from '../common/shapes.js' */
/** @import { Assessed } from './trouble.js' */

const MOST_ROWS = 500;
/** How long the rows hold still after the pointer has moved among them. */
const HOLD_MS = 3000;
const WHEN_EMPTY = {
  all: 'Nobody is here yet. The board shows how to join.',
  stuck: 'Nobody is stuck.',
  games: 'No game has finished yet.',
};
const VIEWS = /** @type {const} */ (['all', 'stuck', 'games']);

const [search, bots] = ['search', 'bots'].map((id) => typedById(id, HTMLInputElement));
/** @type {typeof VIEWS[number]} */
let view = 'all';
/** @type {{students: Assessed[], games: Card[]}} */
let latest = { students: [], games: [] };
/** @type {Map<string | number, number>} */
let places = new Map();
let heldUntil = 0;

export const wantsGames = () => view === 'games';

/** @param {string} text */
const fold = (text) => text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();

/** @param {Who | null} who */
function isWanted(who) {
  if (!who || (who.bot && !bots.checked)) return false;
  return fold(`${who.name} ${who.real_name ?? ''}`).includes(fold(search.value.trim()));
}

/**
 * Keeps the order while the teacher is aiming at a row, or has the keyboard's focus in one.
 * @template Row
 * @param {Row[]} rows
 * @param {(row: Row) => string | number} keyOf
 */
function steady(rows, keyOf) {
  const isHeld = Date.now() < heldUntil || document.querySelector('tbody :focus-visible, dialog[open]');
  /** @param {Row} row */
  const placeOf = (row) => places.get(keyOf(row)) ?? places.size;
  const ordered = isHeld ? [...rows].sort((one, other) => placeOf(one) - placeOf(other)) : rows;
  places = new Map(ordered.map((row, at) => [keyOf(row), at]));
  return ordered.slice(0, MOST_ROWS);
}

/** @returns {number} How many rows there are to show. */
function showRows() {
  if (view === 'games') {
    const games = latest.games.filter((card) => card.players.some(isWanted));
    showGames(steady(games, (card) => card.id));
    return games.length;
  }
  const students = orderStudents(latest.students).filter((one) => isWanted(one) && (view === 'all' || one.trouble));
  showStudents(steady(students, (student) => student.name));
  return students.length;
}

function render() {
  const botCount = latest.students.filter((student) => student.bot).length;
  const stuckCount = latest.students.filter((student) => student.trouble).length;
  setText(byId('count-all'), latest.students.length - botCount);
  setText(byId('count-stuck'), stuckCount);
  byId('count-stuck').classList.toggle('alarm', stuckCount > 0);
  setText(byId('count-bots'), `List ${counted(botCount, 'bot')}`);
  byId('bots-choice').hidden = botCount === 0 && bots.checked;
  for (const name of VIEWS) byId(`view-${name}`).setAttribute('aria-pressed', String(name === view));
  byId('students').hidden = view === 'games';
  byId('games').hidden = view !== 'games';

  const rows = showRows();
  const whenEmpty = search.value.trim() ? 'No name matches.' : WHEN_EMPTY[view];
  const overflow = rows > MOST_ROWS ? `The first ${MOST_ROWS} of ${rows}. Search to find the rest.` : null;
  showText(byId('list-note'), rows === 0 ? whenEmpty : overflow);
}

/**
 * @param {Assessed[]} students
 * @param {Card[] | null} games Null when they were not asked for.
 */
export function showListing(students, games) {
  latest = { students, games: games ?? latest.games };
  render();
}

/** @param {() => void} refresh */
export function connectListing(refresh) {
  const relist = () => {
    places = new Map();
    render();
  };
  for (const name of VIEWS) {
    byId(`view-${name}`).addEventListener('click', () => {
      view = name;
      relist();
      refresh();
    });
  }
  search.addEventListener('input', relist);
  bots.addEventListener('change', relist);
  byId('scroller').addEventListener('pointermove', () => (heldUntil = Date.now() + HOLD_MS));
}
