// A position as a picture that scales to any box. Its colours are in drawing.css.

import { svg } from './dom.js';

/** @import { Layout } from './shapes.js' */

/**
 * @typedef {object} Position
 * @property {Layout} layout
 * @property {number[]} start
 * @property {number[]} piles
 * @property {string | null} [board] The filled squares of a line.
 * @property {{by: number, pile: number, count: number} | null} [last] A move to pick out.
 */

export const CELL = 40;
/** The most rows and columns of single chips that can be told apart from across a room. */
const MOST_CHIPS = { small: [4, 16], large: [9, 24] };
const BAR_HEIGHT = 110;
/** A heap is laid in rows that are easy to count. */
const ROW_LENGTHS = [10, 20, 25, 50];
/** On a small picture, a larger heap is a bar. */
const MOST_IN_SMALL_HEAP = 60;

/**
 * @param {number} x
 * @param {number} y
 * @param {string} mark X, O, a count, or nothing.
 * @param {boolean} [isFresh]
 */
export function drawCell(x, y, mark, isFresh = false) {
  const kind = { X: 'x', O: 'o', '': 'empty' }[mark] ?? 'count';
  return svg(
    'g',
    { class: `cell ${kind}${isFresh ? ' fresh' : ''}` },
    svg('rect', { x: x + 2.5, y: y + 2.5, width: CELL - 5, height: CELL - 5, rx: 6 }),
    svg('text', { x: x + CELL / 2, y: y + CELL / 2, 'font-size': mark.length > 2 ? 15 : 24 }, mark),
  );
}

/**
 * @param {number} width
 * @param {number} height
 * @param {string} label
 * @param {SVGElement[]} shapes
 */
export function picture(width, height, label, shapes) {
  const viewBox = `0 0 ${width} ${height}`;
  return svg('svg', { class: 'drawing', viewBox, role: 'img', 'aria-label': label }, ...shapes);
}

/**
 * @param {Position} position
 * @param {string} board
 */
function drawSquares({ start: [length], last }, board) {
  const rows = length <= 10 ? 1 : Math.ceil(Math.sqrt(length / 4));
  const columns = Math.ceil(length / rows);
  const cells = Array.from({ length }, (_, at) => {
    const isFresh = at < board.length && at >= board.length - (last?.count ?? 0);
    const x = (at % columns) * CELL;
    const y = Math.floor(at / columns) * CELL;
    return drawCell(x, y, board[at] ?? '', isFresh);
  });
  return picture(columns * CELL, rows * CELL, `${board.length} of ${length} squares filled`, cells);
}

/**
 * @param {Position} position
 * @param {number} index
 * @returns {{count: number, look: string}} What the last move took from that pile.
 */
function justTaken({ last }, index) {
  return { count: last?.pile === index + 1 ? last.count : 0, look: `taken ${last?.by ? 'o' : 'x'}` };
}

/**
 * @param {Position} position
 * @param {boolean} isLabelled
 */
function drawChips(position, isLabelled) {
  const { start, piles } = position;
  const left = isLabelled ? 1.6 * CELL : 0;
  const shapes = start.flatMap((size, index) => {
    const taken = justTaken(position, index);
    const held = piles[index];
    const cy = (index + 0.5) * CELL;
    const chips = Array.from({ length: size }, (_, at) => {
      const absent = at < held + taken.count ? taken.look : 'gone';
      const look = at < held ? 'held' : absent;
      return svg('circle', { class: look, cx: left + (at + 0.5) * CELL, cy, r: CELL / 2 - 4 });
    });
    const label = svg('text', { class: 'label', x: 26, y: cy }, `Pile ${index + 1}`);
    return isLabelled ? [label, ...chips] : chips;
  });
  const width = left + Math.max(...start) * CELL;
  return picture(width, start.length * CELL, `Piles of ${piles.join(', ')}`, shapes);
}

/**
 * @param {Position} position
 * @param {boolean} isLabelled
 */
function drawBars(position, isLabelled) {
  const { start, piles } = position;
  const scale = BAR_HEIGHT / Math.max(...start);
  const isCrowded = start.length > 4;
  const pitch = isCrowded ? 68 : 110;
  const shapes = start.flatMap((size, index) => {
    const taken = justTaken(position, index);
    const held = piles[index];
    const x = (index + 0.5) * pitch;
    /** @type {(look: string, count: number) => SVGElement} */
    const bar = (look, count) => {
      const y = 2 + BAR_HEIGHT - count * scale;
      const height = count * scale;
      return svg('rect', { class: look, x: x - pitch * 0.38, y, width: pitch * 0.76, height, rx: 4 });
    };
    const fontSize = isCrowded ? 26 : 38;
    return [
      bar('gone', size),
      bar(taken.look, taken.count > 0 ? held + taken.count : 0),
      bar('held', held),
      svg('text', { x, y: BAR_HEIGHT + 24, 'font-size': fontSize }, String(held)),
      svg('text', { class: 'label', x, y: BAR_HEIGHT + 54 }, isLabelled ? `Pile ${index + 1}` : ''),
    ];
  });
  const height = BAR_HEIGHT + (isLabelled ? 66 : 44);
  return picture(start.length * pitch, height, `Piles of ${piles.join(', ')}`, shapes);
}

/**
 * Every piece of a single pile, in the rows that best suit a box of that shape.
 * @param {Position} position
 * @param {number} aspect The box's width over its height.
 * @param {number} [chosen] How many are picked out to be taken.
 */
export function layHeap(position, aspect, chosen = 0) {
  const { start: [size], piles: [held] } = position;
  /** @param {number} columns */
  const span = (columns) => Math.max(columns, aspect * Math.ceil(size / columns));
  const columns = Math.min(size, ROW_LENGTHS.reduce((best, next) => (span(next) < span(best) ? next : best)));
  const taken = justTaken(position, 0);
  const pieces = Array.from({ length: size }, (_, at) => {
    const absent = at < held + taken.count ? taken.look : 'gone';
    const present = at >= held - chosen ? 'chosen' : 'held';
    const look = at < held ? present : absent;
    const cx = ((at % columns) + 0.5) * CELL;
    const cy = (Math.floor(at / columns) + 0.5) * CELL;
    return svg('circle', { class: look, cx, cy, r: CELL / 2 - 4 });
  });
  return { width: columns * CELL, height: Math.ceil(size / columns) * CELL, pieces };
}

/**
 * One pile: the number left, and beside it the pieces.
 * @param {Position} position
 * @param {boolean} isLarge
 */
function drawHeap(position, isLarge) {
  const { start: [size], piles: [held] } = position;
  const left = 16 + 29 * String(size).length;
  const width = isLarge ? 260 : 170;
  const height = isLarge ? 120 : 64;
  const number = svg('text', { x: left / 2 - 4, y: height / 2, 'font-size': 42 }, String(held));
  /** @type {(look: string, count: number) => SVGElement} */
  const bar = (look, count) => svg('rect', { class: look, x: left, y: 16, width: (width * count) / size, height: 32 });
  const pieces = () => {
    const heap = layHeap(position, width / height);
    const viewBox = `0 0 ${heap.width} ${heap.height}`;
    return svg('svg', { x: left, width, height, viewBox }, ...heap.pieces);
  };
  const pile = isLarge || size <= MOST_IN_SMALL_HEAP ? [pieces()] : [bar('gone', size), bar('held', held)];
  return picture(left + width, height, `${held} left of ${size}`, [number, ...pile]);
}

/**
 * @param {Position} position
 * @param {'small' | 'large'} size
 */
export function drawPosition(position, size) {
  if (position.layout === 'line') return drawSquares(position, position.board ?? '');
  if (position.layout === 'heap') return drawHeap(position, size === 'large');
  const [rows, columns] = MOST_CHIPS[size];
  const isCountable = position.start.length <= rows && Math.max(...position.start) <= columns;
  return (isCountable ? drawChips : drawBars)(position, size === 'large');
}
