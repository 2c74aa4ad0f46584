// The wall of live games.

import { CELL, drawPosition } from '../common/drawing.js';
import { byId, html, keyedList, redraw } from '../common/dom.js';
import { sizeInRem } from './fit.js';
import { distinctNameOf } from './names.js';

/** @import { Card } from '../common/shapes.js' */
/** @typedef {keyof typeof GRIDS} Shape */

/** Columns and rows, from the fewest tiles to as many as can be read from the back of a room. */
const GRIDS = {
  full: [[1, 1], [2, 1], [2, 2], [3, 2], [3, 3], [4, 3], [4, 4]],
  strip: [[4, 1]],
  half: [[1, 2], [2, 2], [2, 3]],
};
/** In rem: the smallest square or chip that can be read from there. */
const LEAST_CELL = 1.5;
/** In rem: about what a tile needs for its edges, and for each name. */
const TILE_EDGES = 1.3;
const NAME_LINE = 1.8;
/** However large the games are, this many tiles are allowed. */
const ALWAYS_ALLOWED = 4;

/** @param {Card} card */
const hostOf = (card) => card.players[0].name;

/** @type {string[]} The host of each tile on show. */
let places = [];

/**
 * Takes the first games that fit, in the order in which the server makes them take turns. A tile stays where it was.
 * @param {Card[]} cards
 * @param {number} capacity
 */
function arrange(cards, capacity) {
  const chosen = cards.slice(0, capacity);
  // For each place, this has the game whose host was there before, if it is still chosen.
  const staying = chosen.map((_, at) => chosen.find((card) => hostOf(card) === places[at]));
  const moving = chosen.filter((card) => !staying.includes(card));
  const arranged = staying.flatMap((card) => card ?? moving.splice(0, 1));
  places = arranged.map(hostOf);
  return arranged;
}

/**
 * The computer has no line.
 * @param {Card} card
 * @param {number} side
 */
function nameLine({ players, turn, winner, notes }, side) {
  const who = players[side];
  if (!who) return '';
  const line = html('p', { class: `side ${side ? 'o' : 'x'}${turn === side ? ' to-move' : ''}` });
  line.append(html('bdi', { class: 'clipped' }, distinctNameOf(who)));
  const note = notes[side];
  if (note === null) return line;
  if (turn === null) line.append(html('strong', winner === side ? {} : { class: 'ended' }, note));
  else line.append(html('small', {}, note));
  return line;
}

function createTile() {
  const element = html('li');
  /** @param {Card} card */
  const update = (card) => {
    element.className = card.turn === null ? 'tile over' : 'tile';
    const names = card.players.map((who) => who && distinctNameOf(who));
    // The idle time is not drawn, so its ticking must not redraw the tile.
    const drawnFrom = [{ ...card, idle_seconds: 0 }, names];
    redraw(element, drawnFrom, () => [
      nameLine(card, 0),
      html('div', { class: 'picture' }, drawPosition(card, 'small')),
      nameLine(card, 1),
    ]);
  };
  return { element, update };
}

/**
 * Whether a grid would draw most of the games large enough to read.
 * @param {Card[]} cards
 * @returns {(grid: number[]) => boolean}
 */
function legibilityOf(cards) {
  const wall = sizeInRem(byId('wall'));
  const pictures = cards.map((card) => {
    const { width, height } = drawPosition(card, 'small').viewBox.baseVal;
    const names = card.players.filter(Boolean).length;
    return { width: (LEAST_CELL * width) / CELL, height: (LEAST_CELL * height) / CELL + names * NAME_LINE };
  });
  return ([columns, rows]) => {
    const across = wall.width / columns - TILE_EDGES;
    const down = wall.height / rows - TILE_EDGES;
    const fitting = pictures.filter(({ width, height }) => width <= across && height <= down);
    return columns * rows <= ALWAYS_ALLOWED || 2 * fitting.length >= cards.length;
  };
}

const showTiles = keyedList(byId('wall'), hostOf, createTile);

/**
 * @param {Card[]} cards
 * @param {Shape} shape
 */
export function showWall(cards, shape) {
  const wall = byId('wall');
  wall.hidden = cards.length === 0;
  wall.className = shape;
  const grids = GRIDS[shape].filter(legibilityOf(cards));
  const [columns, rows] = grids.find(([across, down]) => across * down >= cards.length) ?? grids[grids.length - 1];
  wall.style.setProperty('--columns', String(columns));
  wall.style.setProperty('--rows', String(rows));
  showTiles(arrange(cards, columns * rows));
}
