// Draws the decision tree, from left to right with a row for each ending. A node is the position
// after the player's move and the computer's answer, and a branch is as thick as it was popular.

import { CELL, drawCell, picture } from '../common/drawing.js';
import { svg } from '../common/dom.js';
import { countLeaves, leadsToWin, partsOf } from './branches.js';

/** @import { Description, TreeCaptions, TreeNode } from '../common/shapes.js' */
/** @import { Branch } from './branches.js' */
/** @typedef {{width: number, height: number}} Size */
/**
 * @typedef {object} Label
 * @property {string[]} marks A node's cells.
 * @property {string[]} lines Its move in words.
 * @property {string | null} verdict The word after an ending.
 */
/** @typedef {(node: TreeNode, parent: TreeNode | null) => Label} Labeller */

/** In rem: the smallest cell that is easy to read from the back of a room, and the largest that looks right. */
const CELL_SIZE = { least: 2.1, most: 4.4 };
/** A tree with no more endings than this shrinks to stay in one piece. */
const ALWAYS_WHOLE = 8;
const ROW = { least: CELL + 6, twoLines: CELL + 14, most: CELL * 2.1 };
const THICKNESS = { least: 4, range: 19 };
const GAP = { least: 48, most: 220 };
/** The widths of a digit of a count, a letter of a move, and the word at the end of a line. */
const DIGIT = 19;
const LETTER = 15.5;
const VERDICT = 80;
/** A longer line of squares is shown by its last few. */
const MOST_CELLS = 12;

/**
 * @param {string | null} move
 * @param {boolean} isNarrow The words then take two lines.
 */
function linesOf(move, isNarrow) {
  if (move === null) return [];
  if (!isNarrow) return [move];
  const words = move.split(' ');
  const half = Math.floor(words.length / 2);
  return [words.slice(0, half).join(' '), words.slice(half).join(' ')];
}

/**
 * @param {Description} game
 * @param {TreeCaptions} captions
 * @param {boolean} isNarrow Squares then show only what each step adds, and words take two lines.
 * @returns {Labeller}
 */
function labeller({ layout, piles }, captions, isNarrow) {
  const verdicts = { player: captions.won, computer: captions.lost };
  return ({ board, move, winner }, parent) => {
    const verdict = winner && verdicts[winner];
    if (layout !== 'line') return { marks: board.split(' '), lines: linesOf(move, isNarrow), verdict };
    // An empty line of squares says nothing, so its room goes to the rest.
    if (board === '') return { marks: [], lines: [captions.start], verdict };
    const filled = [...board.slice(isNarrow ? parent?.board.length : 0)].slice(-MOST_CELLS);
    const length = isNarrow ? filled.length : Math.min(piles?.[0] ?? 0, MOST_CELLS);
    return { marks: Array.from({ length }, (_, at) => filled[at] ?? ''), lines: [], verdict };
  };
}

/** @param {Label} label */
const wordsWidth = ({ lines }) => Math.max(0, ...lines.map((line) => 26 + LETTER * line.length));

/**
 * How wide each column must be, and how high each row.
 * @param {Branch} root
 * @param {Labeller} labelOf
 */
function measure(root, labelOf) {
  const countWidth = 18 + DIGIT * String(root.node.count).length;
  /** @type {(label: Label) => number} */
  const widthOf = (label) => {
    const cells = label.marks.length;
    return wordsWidth(label) + (cells > 0 ? cells * CELL + countWidth : 0);
  };
  /** @type {number[]} */
  const columns = [];
  let row = ROW.least;
  /** @type {(branch: Branch, parent: TreeNode | null, column: number) => void} */
  const visit = ({ node, children }, parent, column) => {
    const label = labelOf(node, parent);
    columns[column] = Math.max(columns[column] ?? 0, widthOf(label));
    if (label.lines.length > 1) row = ROW.twoLines;
    children.forEach((child) => visit(child, node, column + 1));
  };
  visit(root, null, 0);
  const packed = columns.reduce((sum, width) => sum + width, VERDICT);
  return { labelOf, widthOf, countWidth, columns, row, packed, width: packed + (columns.length - 1) * GAP.least };
}

/**
 * @param {Branch} branch
 * @param {Label} label
 * @param {{left: number, right: number, y: number}} place
 * @param {number} countWidth
 */
function drawNode({ node }, label, { left, right, y }, countWidth) {
  const group = svg('g', { class: node.count ? 'node' : 'node unplayed' });
  const cellsLeft = left + wordsWidth(label);
  if (node.winner === 'player') {
    const height = label.lines.length > 1 ? ROW.twoLines : ROW.least;
    const band = { x: left - 4, y: y - height / 2, width: right - left + VERDICT + 2, height };
    group.append(svg('rect', { class: 'prize', rx: 9, ...band }));
  }
  label.lines.forEach((line, at, { length }) => {
    const look = length > 1 ? 'move wrapped' : 'move';
    group.append(svg('text', { class: look, x: cellsLeft - 7, y: y + (at - (length - 1) / 2) * 24 }, line));
  });
  group.append(...label.marks.map((mark, at) => drawCell(cellsLeft + at * CELL, y - CELL / 2, mark)));
  if (label.marks.length) {
    group.append(svg('text', { class: 'count', x: right - countWidth / 2, y }, String(node.count)));
  }
  if (label.verdict) {
    group.append(svg('text', { class: `verdict ${node.winner}`, x: right + 6, y }, label.verdict));
  }
  return group;
}

/**
 * @param {Branch} root
 * @param {ReturnType<typeof measure>} measures
 * @param {Size} size What there is to fill.
 */
function drawPart(root, { labelOf, widthOf, countWidth, columns, packed }, size) {
  const gaps = Math.max(columns.length - 1, 1);
  const gap = Math.min((size.width - packed) / gaps, GAP.most);
  const row = Math.min(size.height / countLeaves(root), ROW.most);
  let top = (size.height - countLeaves(root) * row) / 2;
  /** @type {Record<'plain' | 'winning' | 'nodes', SVGElement[]>} */
  const layers = { plain: [], winning: [], nodes: [] };

  /** @type {(branch: Branch, parent: TreeNode | null, column: number, left: number) => number} */
  const visit = (branch, parent, column, left) => {
    const label = labelOf(branch.node, parent);
    const right = left + widthOf(label);
    const next = left + columns[column] + gap;
    const heights = branch.children.map((child) => visit(child, branch.node, column + 1, next));
    if (!heights.length) top += row;
    const y = heights.length ? (heights[0] + heights[heights.length - 1]) / 2 : top - row / 2;
    branch.children.forEach((child, at) => {
      const { count } = child.node;
      const middle = (right + next) / 2;
      const layer = leadsToWin(child) ? 'winning' : 'plain';
      const d = `M${right} ${y}C${middle} ${y} ${middle} ${heights[at]} ${next - 4} ${heights[at]}`;
      const popularity = count > 0 ? count / root.node.count : 0;
      const thickness = THICKNESS.least + THICKNESS.range * Math.sqrt(popularity);
      const look = `branch ${layer}${count ? '' : ' unplayed'}`;
      layers[layer].push(svg('path', { class: look, d, 'stroke-width': thickness }));
    });
    layers.nodes.push(drawNode(branch, label, { left, right, y }, countWidth));
    return y;
  };
  visit(root, null, 0, 0);
  return picture(packed + gaps * gap, size.height, 'The decision tree', Object.values(layers).flat());
}

/**
 * The tree in as many parts as it takes to be readable in a box, all to one scale.
 * @param {Branch} root
 * @param {Description} game
 * @param {TreeCaptions} captions
 * @param {Size} box In rem.
 */
export function planTree(root, game, captions, box) {
  const leastScale = CELL_SIZE.least / CELL;
  const wide = measure(root, labeller(game, captions, false));
  const measures = wide.width * leastScale <= box.width ? wide : measure(root, labeller(game, captions, true));
  const fitting = Math.floor(box.height / leastScale / measures.row);
  const parts = countLeaves(root) <= ALWAYS_WHOLE ? [root] : partsOf(root, fitting);
  const rows = Math.max(...parts.map(countLeaves));
  const scale = Math.min(box.width / measures.width, box.height / (rows * measures.row), CELL_SIZE.most / CELL);
  const size = { width: box.width / scale, height: box.height / scale };
  return parts.map((part) => ({ hasWin: leadsToWin(part), draw: () => drawPart(part, measures, size) }));
}
