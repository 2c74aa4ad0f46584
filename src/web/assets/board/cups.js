// The learner's cups: one for each position, with a counter for each move that it still may draw.

import { picture } from '../common/drawing.js';
import { svg } from '../common/dom.js';

/** @import { Cup } from '../common/shapes.js' */

/** A cup's whole place, and the part of it that holds counters. Both grow deeper if there is room. */
const PLACE = { width: 120, height: 104 };
const INSIDE = { left: 15, top: 9, width: 90, height: 50 };
const MOST_EXTRA_DEPTH = 36;
const MOST_PITCH = 170;
const LARGEST_COUNTER = 43;
const LEAST_NUMBERED_COUNTER = 15;
/** A few cups are not blown up to fill the screen. */
const LEAST_COLUMNS = 4;
const LONGEST_PERIOD = 14;

/**
 * How many columns let that many things of a size be largest in a box.
 * @param {number} count
 * @param {{width: number, height: number}} size
 * @param {{width: number, height: number}} box
 * @param {number} step The answer is a multiple of this.
 */
function bestColumns(count, size, box, step = 1) {
  /** @param {number} columns */
  const scale = (columns) =>
    Math.min(box.width / (columns * size.width), box.height / (Math.ceil(count / columns) * size.height));
  const choices = Array.from({ length: Math.ceil(count / step) }, (_, at) => (at + 1) * step);
  return choices.reduce((best, columns) => (scale(columns) > scale(best) ? columns : best), step);
}

/** @param {number[]} numbers */
const ascending = (numbers) => [...new Set(numbers)].sort((one, other) => one - other);

/**
 * A counter keeps its place when others go. Several piles have a row each.
 * @param {Cup} cup
 * @param {number} extra How much deeper the cup is than `PLACE`.
 */
function drawCounters({ piles, kept, thrown }, extra) {
  const inside = { ...INSIDE, height: INSIDE.height + extra };
  const moves = [...kept, ...thrown];
  const counts = ascending(moves.map(([, count]) => count));
  const usedPiles = ascending(moves.map(([pile]) => pile));
  const hasOnePile = piles.length === 1;
  const columns = hasOnePile ? bestColumns(counts.length, { width: 1, height: 1 }, inside) : counts.length;
  const rows = hasOnePile ? Math.ceil(counts.length / columns) : usedPiles.length;
  const inLastRow = counts.length % columns;
  const pitch = Math.min(inside.width / columns, inside.height / rows, LARGEST_COUNTER);
  const left = inside.left + (inside.width - (columns - 1) * pitch) / 2;
  const top = inside.top + (inside.height - (rows - 1) * pitch) / 2;
  return moves.flatMap(([pile, count], at) => {
    const place = counts.indexOf(count);
    // A last row that is not full is centred.
    const indent = place >= counts.length - inLastRow ? (columns - inLastRow) / 2 : 0;
    const x = left + ((place % columns) + indent) * pitch;
    const y = top + (usedPiles.indexOf(pile) + Math.floor(place / columns)) * pitch;
    const isKept = at < kept.length;
    const counter = svg('circle', { class: isKept ? 'kept' : 'thrown', cx: x, cy: y, r: pitch * 0.45 });
    if (!isKept || pitch < LEAST_NUMBERED_COUNTER) return counter;
    return [counter, svg('text', { class: 'take', x, y, 'font-size': pitch * (count > 9 ? 0.55 : 0.72) }, `${count}`)];
  });
}

/** @param {Cup} cup */
function stateOf({ hopeless, kept, thrown }) {
  if (hopeless) return 'hopeless';
  return kept.length === 1 && thrown.length > 0 ? 'decided' : 'open';
}

/**
 * @param {Cup} cup
 * @param {number} x
 * @param {number} y
 * @param {number} extra
 */
function drawCup(cup, x, y, extra) {
  const label = cup.piles.join(' ');
  const labelPlace = { x: PLACE.width / 2, y: 83 + extra, 'font-size': Math.min(29, 190 / label.length) };
  return svg(
    'g',
    { class: `cup ${stateOf(cup)}`, transform: `translate(${x} ${y})` },
    svg('path', { d: `M6 4l7 ${52 + extra}q1 9 10 9h74q9 0 10 -9L114 4` }),
    ...drawCounters(cup, extra),
    svg('text', { class: 'left', ...labelPlace }, label),
  );
}

/**
 * @param {Cup[]} cups
 * @param {number | null} period After how many sizes of a single pile the lost ones repeat.
 * @param {{width: number, height: number}} box
 */
export function drawCups(cups, period, box) {
  // Rows of a whole number of periods put the hopeless cups under one another.
  const step = period !== null && period <= LONGEST_PERIOD ? period : 1;
  const columns = Math.min(bestColumns(cups.length, PLACE, box, step), cups.length);
  const rows = Math.ceil(cups.length / columns);
  const aspect = box.width / box.height;
  const width = Math.max(Math.max(columns, LEAST_COLUMNS) * PLACE.width, aspect * rows * PLACE.height);
  const extra = Math.min(width / aspect / rows - PLACE.height, MOST_EXTRA_DEPTH);
  const pitch = Math.min(width / columns, MOST_PITCH);
  const height = PLACE.height + extra;
  const margin = (width - (columns - 1) * pitch - PLACE.width) / 2;
  const shapes = cups.map((cup, at) =>
    drawCup(cup, margin + (at % columns) * pitch, Math.floor(at / columns) * height, extra),
  );
  return picture(width, rows * height, "The learner's cups", shapes);
}
