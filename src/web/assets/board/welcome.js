// The room's game and its rules, while there is nothing else to show.

import { drawPosition } from '../common/drawing.js';
import { byId, redraw, setText } from '../common/dom.js';

/** @import { Description } from '../common/shapes.js' */

/** For a game in which each player chooses a size. */
const SAMPLE_PILES = [7, 7];

/** @param {Description} game */
export function drawStart(game) {
  const piles = game.piles ?? SAMPLE_PILES;
  return drawPosition({ layout: game.layout, start: piles, piles }, 'large');
}

/**
 * @param {Description} game
 * @param {string} title
 */
export function showWelcome(game, title) {
  setText(byId('welcome-title'), title);
  redraw(byId('welcome-picture'), game, () => [drawStart(game)]);
  setText(byId('welcome-rules'), game.rules.join('\n'));
}
