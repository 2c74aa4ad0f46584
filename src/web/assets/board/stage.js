// Draws the scene that the server has chosen for the middle of the projector, and its heading.

import { byId, showText } from '../common/dom.js';
import { countLeaves, nest } from './branches.js';
import { showFitted } from './fit.js';
import { showLearner } from './learner.js';
import { showPractice } from './practice.js';
import { showReplay } from './replay.js';
import { showInterval, showPodium, showTable } from './tournament.js';
import { showTree } from './tree.js';
import { showWall } from './wall.js';
import { showWelcome } from './welcome.js';

/** @import { Board, Card, Description, Scene } from '../common/shapes.js' */
/** @import { Shape } from './wall.js' */

/** @typedef {Record<string, () => void>} Panels What draws each panel on show, by its id. */

/**
 * @typedef {object} Layout
 * @property {Panels} panels
 * @property {Shape} [wall] The room that is left for live games, if any is.
 */

/** A tree with more rows than this needs the room that the wall would take. */
const MOST_LEAVES_ABOVE_WALL = 7;

/**
 * The server sends the part of the board that its scene needs, so none of these gives null.
 * @type {Record<Scene['name'], (board: Board, games: Card[]) => Layout | null>}
 */
const LAYOUTS = {
  replay({ replay, captions }) {
    if (!replay) return null;
    return { panels: { replay: () => showReplay(replay, captions.against) } };
  },
  podium({ tournament, captions: { tournament: captions } }) {
    if (!tournament || !captions) return null;
    return { panels: { podium: () => showPodium(tournament, captions) } };
  },
  practice(board) {
    return { panels: practicePanel(board) };
  },
  learner({ learner, captions: { learner: captions } }) {
    if (!learner || !captions) return null;
    return { panels: { learner: () => showLearner(learner, captions) } };
  },
  tournament({ tournament, captions: { tournament: captions } }, games) {
    if (!tournament || !captions) return null;
    /** @type {Panels} */
    const panels = { table: () => showTable(tournament, captions) };
    if (games.length === 0) panels.interval = () => showInterval(captions);
    return { panels, wall: 'half' };
  },
  round({ round, captions }, games) {
    if (!round) return null;
    return { panels: welcomePanel(round, captions.invitation, games), wall: 'full' };
  },
  tree({ tree, about, announcement, captions: { tree: captions } }) {
    if (!tree || !captions) return null;
    const isFull = announcement !== null || countLeaves(nest(tree.nodes)) > MOST_LEAVES_ABOVE_WALL;
    return { panels: { tree: () => showTree(tree, about, captions) }, wall: isFull ? undefined : 'strip' };
  },
  games(board, games) {
    const welcome = welcomePanel(board.about, board.captions.invitation, games);
    return { panels: { ...welcome, ...practicePanel(board) }, wall: 'full' };
  },
};

/**
 * The rules stand in for the wall while it has no games.
 * @param {Description} game
 * @param {string} title
 * @param {Card[]} games
 * @returns {Panels}
 */
function welcomePanel(game, title, games) {
  return games.length === 0 ? { welcome: () => showWelcome(game, title) } : {};
}

/**
 * @param {Board} board
 * @returns {Panels}
 */
function practicePanel({ practice, captions: { practice: captions } }) {
  return practice && captions ? { practice: () => showPractice(practice, captions) } : {};
}

/** @param {Board} board */
export function showStage(board) {
  const { name, headline, game, remark, games: ids } = board.scene;
  const cards = [...(board.tournament?.last_games ?? []), ...board.wall];
  const games = ids.flatMap((id) => cards.find((card) => card.id === id) ?? []);
  const { panels, wall } = LAYOUTS[name](board, games) ?? { panels: {} };
  byId('tally').hidden = headline !== null;
  showText(byId('headline'), headline);
  showFitted(byId('game'), game);
  showText(byId('aside'), remark);
  byId('stage').classList.toggle('split', wall === 'half');
  for (const panel of byId('stage').querySelectorAll('section')) panel.hidden = !(panel.id in panels);
  showWall(wall ? games : [], wall ?? 'full');
  // The panels come last, since each is drawn to fit the room that it has been left.
  Object.values(panels).forEach((draw) => draw());
}
