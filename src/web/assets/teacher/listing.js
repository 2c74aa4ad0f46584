// Which rows are listed: the views, the search, and bots or not.

import { button, byId, html, setText, showText } from '../common/dom.js';
import { counted, isHere } from '../common/words.js';
import { askForRefresh } from './actions.js';
import { input } from './fields.js';
import { showGames } from './replay.js';
import { showSkillHeadings, showSkills } from './skills.js';
import { showStandings, takeTournament } from './standings.js';
import { showStudents, takePlayers } from './students.js';

/** @import { Who } from '../common/shapes.js' */
/** @import { Lesson, Player, RecentGame, Tournament } from './shapes.js' */

/**
 * What a poll brings. The games and the tournament are asked for only while they are listed.
 * @typedef {{lesson: Lesson, players: Player[], games?: RecentGame[], tournament?: Tournament}} Latest
 */

/**
 * @typedef {object} View
 * @property {string} label
 * @property {string} table The id of the table that it fills.
 * @property {() => number} show Returns how many rows there are.
 * @property {string} whenEmpty
 * @property {() => number} [count]
 * @property {() => boolean} [applies] Whether it is on offer. Unset, it always is.
 */

const MOST_ROWS = 500;
/** How long the rows hold still after the pointer has moved among them. */
const HOLD_MS = 3000;

const search = input('search');
const bots = input('bots');
/** @type {Latest} */
let latest;
/** @type {Map<string | number, number>} */
let places = new Map();
let heldUntil = 0;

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
 * @param {(rows: Row[]) => void} draw
 */
function showSteadily(rows, keyOf, draw) {
  const isHeld = Date.now() < heldUntil || document.querySelector('tbody :focus-visible, dialog[open]');
  /** @param {Row} row */
  const placeOf = (row) => places.get(keyOf(row)) ?? places.size;
  const ordered = isHeld ? [...rows].sort((one, other) => placeOf(one) - placeOf(other)) : rows;
  places = new Map(ordered.map((row, at) => [keyOf(row), at]));
  draw(ordered.slice(0, MOST_ROWS));
  return rows.length;
}

/**
 * @param {string} label
 * @param {(player: Player) => boolean} belongs
 * @param {string} whenEmpty
 */
function viewOfPlayers(label, belongs, whenEmpty) {
  return {
    label,
    table: 'students',
    whenEmpty,
    count: () => latest.players.filter((one) => belongs(one) && !one.bot).length,
    show: () => showSteadily(latest.players.filter(belongs).filter(isWanted), (one) => one.name, showStudents),
  };
}

/** @param {Player} player */
const isRemoved = ({ state }) => state === 'removed';
/** @param {Player} player */
const isMissing = (player) => player.student && !isHere(player) && !isRemoved(player);

/** @type {Record<string, View>} */
const VIEWS = {
  all: viewOfPlayers('Everyone', (one) => !isRemoved(one), 'Nobody is here yet. The board shows how to join.'),
  stuck: viewOfPlayers('Stuck', (one) => one.stuck !== null, 'Nobody is stuck.'),
  missing: {
    ...viewOfPlayers('Not here', isMissing, 'Everyone on the class list is here.'),
    applies: () => latest.players.some(isMissing),
  },
  skills: {
    label: 'Skills',
    table: 'skills',
    whenEmpty: 'Nobody is here yet.',
    applies: () => latest.lesson.practice !== null || latest.players.some(({ skills }) => skills),
    show() {
      const players = latest.players.filter((one) => !isRemoved(one) && (one.skills || one.student || isHere(one)));
      showSkillHeadings(latest.lesson, players);
      return showSteadily(players.filter(isWanted), ({ name }) => name, showSkills);
    },
  },
  standings: {
    label: 'Standings',
    table: 'standings',
    whenEmpty: '',
    applies: () => latest.lesson.has_standings,
    show() {
      // Its rows have nothing to aim at, so they need not hold still.
      const rows = takeTournament(latest.tournament).filter(isWanted);
      showStandings(rows.slice(0, MOST_ROWS));
      return rows.length;
    },
  },
  games: {
    label: 'Finished games',
    table: 'games',
    whenEmpty: 'No game has finished yet.',
    show() {
      const games = latest.games?.filter((game) => game.players.some(isWanted));
      return showSteadily(games ?? [], ({ id }) => id, showGames);
    },
  },
  removed: {
    ...viewOfPlayers('Removed', isRemoved, 'Nobody is removed.'),
    applies: () => latest.players.some(isRemoved),
  },
};
let view = VIEWS.all;

/** @param {string} id */
export const isListing = (id) => view === VIEWS[id];

/** @param {string} id */
export function chooseView(id) {
  view = VIEWS[id];
  relist();
  askForRefresh();
}

function render() {
  const botCount = latest.players.filter((player) => player.bot).length;
  setText(byId('count-bots'), `List ${counted(botCount, 'bot')}`);
  byId('bots-choice').hidden = botCount === 0 && bots.checked;
  for (const [id, one] of Object.entries(VIEWS)) {
    byId(`view-${id}`).setAttribute('aria-pressed', String(one === view));
    byId(`view-${id}`).hidden = one !== view && one.applies?.() === false;
    byId(one.table).hidden = one.table !== view.table;
    if (one.count) setText(byId(`count-${id}`), one.count());
  }
  byId('count-stuck').classList.toggle('alarm', VIEWS.stuck.count?.() !== 0);

  const rows = view.show();
  const whenEmpty = search.value.trim() ? 'No name matches.' : view.whenEmpty;
  const overflow = rows > MOST_ROWS ? `The first ${MOST_ROWS} of ${rows}. Search to find the rest.` : null;
  showText(byId('list-note'), rows === 0 ? whenEmpty : overflow);
}

function relist() {
  places = new Map();
  render();
}

/** @param {Latest} answers */
export function showListing(answers) {
  latest = { ...latest, ...answers, players: takePlayers(answers.players) };
  render();
}

for (const [id, one] of Object.entries(VIEWS)) {
  const tab = button(one.label, () => chooseView(id), { id: `view-${id}` });
  if (one.count) tab.append(' ', html('span', { id: `count-${id}` }));
  byId('views').append(tab);
}
search.addEventListener('input', relist);
bots.addEventListener('change', relist);
byId('scroller').addEventListener('pointermove', () => (heldUntil = Date.now() + HOLD_MS));
