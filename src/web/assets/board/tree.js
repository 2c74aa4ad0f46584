// The decision tree, from left to right with a row for each ending. A node is the position after
// the player's move and the computer's answer, and a branch is as thick as it was popular.

import { CELL, drawCell, picture } from '../common/drawing.js';
import { byId, redraw, setText, svg } from '../common/dom.js';

/** @import { Rules } from '../common/rules.js' */
/** @import { Tree, TreeNode } from '../common/shapes.js' */

const ROW = { least: CELL + 6, most: CELL * 2.1 };
const GAP = { least: 64, most: 220 };
const LETTER = 19;
const START = 88;
const VERDICT = 80;
/** Of the picture's height, the most that one cell may take: a young tree is not blown up. */
const LARGEST_CELL = 0.17;
/** A longer line of squares is shown by its last few. */
const MOST_CELLS = 12;

/** @param {Tree} tree */
export function countLeaves({ nodes }) {
  return nodes.filter((_, at) => !nodes.some((node) => node.parent === at)).length;
}

/**
 * Each node's column and row. The nodes come depth first, so the leaves are in order.
 * @param {TreeNode[]} nodes
 */
function placeNodes(nodes) {
  const children = nodes.map((_, at) => nodes.flatMap((node, child) => (node.parent === at ? child : [])));
  const places = nodes.map(() => ({ column: 0, row: 0, leadsToWin: false }));
  let leaves = 0;
  /** @type {(at: number, column: number) => void} */
  const visit = (at, column) => {
    children[at].forEach((child) => visit(child, column + 1));
    const below = children[at].map((child) => places[child]);
    const row = below.length ? (below[0].row + below[below.length - 1].row) / 2 : leaves++;
    const leadsToWin = nodes[at].winner === 'player' || below.some((place) => place.leadsToWin);
    places[at] = { column, row, leadsToWin };
  };
  visit(0, 0);
  return places;
}

/**
 * @param {TreeNode} node
 * @param {Rules} rules
 */
function marksOf({ board }, { noun, piles }) {
  if (noun === 'chip') return board.split(' ');
  const from = Math.max(0, board.length - MOST_CELLS);
  return Array.from({ length: Math.min(piles[0], MOST_CELLS) }, (_, at) => board[from + at] ?? '');
}

/**
 * Spreads the columns and rows to fill a box of the given shape.
 * @param {Tree} tree
 * @param {number} columns
 * @param {number} packedWidth The width with no gaps.
 * @param {number} aspect
 */
function spread(tree, columns, packedWidth, aspect) {
  const [rows, gaps] = [countLeaves(tree), Math.max(columns - 1, 1)];
  const leastHeight = Math.max(rows * ROW.least, CELL / LARGEST_CELL);
  const height = Math.max(leastHeight, (packedWidth + gaps * GAP.least) / aspect);
  const gap = Math.min((height * aspect - packedWidth) / gaps, GAP.most);
  const row = Math.min(height / rows, ROW.most);
  return { gap, row, height, width: packedWidth + gaps * gap, top: (height - rows * row) / 2 };
}

/**
 * @param {Tree} tree
 * @param {Rules} rules
 * @param {number} aspect
 */
function drawTree(tree, rules, aspect) {
  const { nodes } = tree;
  const places = placeNodes(nodes);
  const columns = 1 + Math.max(...places.map((place) => place.column));
  // Squares show the move by themselves, and chips need it in words.
  const moveWidth = rules.noun === 'chip' ? 205 : 0;
  const cellsWidth = marksOf(nodes[0], rules).length * CELL;
  const countWidth = 18 + LETTER * String(nodes[0].count).length;
  const nodeWidth = moveWidth + cellsWidth + countWidth;
  // An empty line of squares says nothing, so its room goes to the rest.
  const isBareRoot = nodes[0].board === '';
  const rootWidth = isBareRoot ? START : cellsWidth + countWidth;
  const packedWidth = rootWidth + (columns - 1) * nodeWidth + VERDICT;
  const { gap, row, width, height, top } = spread(tree, columns, packedWidth, aspect);

  const boxes = places.map(({ column, row: line }) => {
    const right = rootWidth + column * (gap + nodeWidth);
    return { left: column ? right - nodeWidth : 0, right, y: top + (line + 0.5) * row };
  });
  /** @param {number} at */
  const lookOf = (at) => `${places[at].leadsToWin ? 'winning' : ''} ${nodes[at].count ? '' : 'unplayed'}`;

  const branches = nodes.flatMap(({ parent, count }, at) => {
    if (parent === null) return [];
    const [from, to] = [boxes[parent], boxes[at]];
    const middle = (from.right + to.left) / 2;
    const d = `M${from.right} ${from.y}C${middle} ${from.y} ${middle} ${to.y} ${to.left - 4} ${to.y}`;
    const thickness = 3 + (count && 20 * Math.sqrt(count / nodes[0].count));
    return svg('path', { class: `branch ${lookOf(at)}`, d, 'stroke-width': thickness });
  });
  // The winning line is drawn last, and so on top.
  branches.sort((one, other) => Number(one.matches('.winning')) - Number(other.matches('.winning')));
  const labels = nodes.map((node, at) => {
    const { left, right, y } = boxes[at];
    if (at === 0 && isBareRoot) return svg('text', { class: 'move', x: right - 10, y }, 'Start');
    const cellsLeft = right - countWidth - cellsWidth;
    const group = svg('g', { class: `node ${lookOf(at)}` });
    if (node.winner === 'player') {
      const band = { x: left - 4, y: y - ROW.least / 2, width: right - left + VERDICT + 2, height: ROW.least };
      group.append(svg('rect', { class: 'prize', rx: 9, ...band }));
    }
    group.append(...marksOf(node, rules).map((mark, n) => drawCell(cellsLeft + n * CELL, y - CELL / 2, mark)));
    if (moveWidth && node.move) group.append(svg('text', { class: 'move', x: cellsLeft - 6, y }, node.move));
    group.append(svg('text', { class: 'count', x: right - countWidth / 2, y }, String(node.count)));
    if (node.winner) {
      const verdict = node.winner === 'player' ? 'WIN' : 'lost';
      group.append(svg('text', { class: `verdict ${node.winner}`, x: right + 6, y }, verdict));
    }
    return group;
  });
  return picture(width, height, 'The decision tree', [...branches, ...labels]);
}

/** @param {Tree} tree */
function describeWins({ revealed, wins, nodes }) {
  if (revealed && !nodes.some((node) => node.winner === 'player')) return 'There is no way to win';
  if (revealed) return `${wins || 'Nobody'} found a winning line`;
  return wins ? `${wins} found a win. How?` : 'Nobody has won yet';
}

/**
 * @param {Tree} tree
 * @param {Rules} rules
 */
export function showTree(tree, rules) {
  setText(byId('tree-title'), `How many ${tree.of_bots ? 'bots' : 'of us'} went each way`);
  setText(byId('tree-wins'), describeWins(tree));
  const box = byId('tree-picture');
  const aspect = box.clientWidth / box.clientHeight || 2;
  redraw(box, [tree, rules, aspect], () => [drawTree(tree, rules, aspect)]);
}
