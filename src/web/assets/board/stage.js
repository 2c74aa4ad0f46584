// Chooses what takes the middle of the projector, and names it in the heading.

import { byId, setText, showText } from '../common/dom.js';
import { counted } from '../common/words.js';
import { countLeaves, nest } from './branches.js';
import { showReplay } from './replay.js';
import { leagueOf } from './scores.js';
import { showTree } from './tree.js';
import { showWall } from './wall.js';
import { showWelcome } from './welcome.js';

/** @import { Board } from '../common/shapes.js' */

/**
 * @typedef {object} Scene
 * @property {string | null} panel The id of the one panel on show.
 * @property {import('./wall.js').Shape | null} wall
 * @property {string} game
 * @property {string} [remark]
 * @property {() => void} [draw] Called once the panel has its size.
 */

/** A tree with more rows than this needs the room that the wall would take. */
const MOST_LEAVES_ABOVE_WALL = 7;

/**
 * @param {Board} board
 * @returns {Scene}
 */
function sceneOf({ replay, round, tree, about, wall, announcement }) {
  if (replay) return { panel: 'replay', wall: null, game: replay.title, draw: () => showReplay(replay) };
  if (!round && tree && (tree.nodes.length > 1 || tree.wins > 0)) {
    const isFull = announcement !== null || countLeaves(nest(tree.nodes)) > MOST_LEAVES_ABOVE_WALL;
    return { panel: 'tree', wall: isFull ? null : 'strip', game: about.title, draw: () => showTree(tree, about) };
  }
  const game = round ?? about;
  const heading = { game: game.title, remark: round ? 'A round of matches' : undefined };
  if (wall.length) return { panel: null, wall: 'full', ...heading };
  return { panel: 'welcome', wall: null, ...heading, draw: () => showWelcome(game, round !== null) };
}

/** @param {Board} board */
function usualRemark(board) {
  const { matches } = leagueOf(board);
  if (board.rehearsal) return 'A rehearsal with bots';
  return matches ? `${counted(matches, 'match', 'matches')} played` : null;
}

/** @param {Board} board */
export function showStage(board) {
  const scene = sceneOf(board);
  setText(byId('game'), scene.game);
  showText(byId('aside'), scene.remark ?? usualRemark(board));
  for (const panel of byId('stage').querySelectorAll('section')) panel.hidden = panel.id !== scene.panel;
  showWall(scene.wall ? board.wall : [], scene.wall ?? 'full');
  scene.draw?.();
}
