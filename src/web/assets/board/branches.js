// The decision tree as nested branches, and how to cut it into parts that can be read.

/** @import { TreeNode } from '../common/shapes.js' */
/** @typedef {{node: TreeNode, children: Branch[]}} Branch */

const MOST_STEPS = 4;

/** @type {(branch: Branch) => number} */
export function countLeaves({ children }) {
  return children.length === 0 ? 1 : children.reduce((sum, child) => sum + countLeaves(child), 0);
}

/** @type {(branch: Branch) => boolean} */
export const leadsToWin = ({ node, children }) => node.winner === 'player' || children.some(leadsToWin);

/** @type {(branch: Branch) => number} */
const countSteps = ({ children }) => Math.max(0, ...children.map((child) => 1 + countSteps(child)));

/**
 * Leaves out the steps in the middle of a line that does not fork.
 * @type {(branch: Branch) => Branch}
 */
function shorten({ node, children }) {
  const isForced = children.length === 1 && children[0].children.length === 1;
  return isForced ? shorten({ node, children: children[0].children }) : { node, children: children.map(shorten) };
}

/** @param {TreeNode[]} nodes Parents come before their children. */
export function nest(nodes) {
  /** @type {Branch[]} */
  const branches = nodes.map((node) => ({ node, children: [] }));
  for (const branch of branches) {
    if (branch.node.parent !== null) branches[branch.node.parent].children.push(branch);
  }
  return countSteps(branches[0]) > MOST_STEPS ? shorten(branches[0]) : branches[0];
}

/**
 * Cuts a branch into parts of at most so many endings.
 * @type {(branch: Branch, mostLeaves: number) => Branch[]}
 */
function cut(branch, mostLeaves) {
  if (countLeaves(branch) <= mostLeaves) return [branch];
  /** @type {Branch[]} */
  const parts = [];
  for (const piece of branch.children.flatMap((child) => cut(child, mostLeaves))) {
    const last = parts[parts.length - 1];
    if (last && countLeaves(last) + countLeaves(piece) <= mostLeaves) last.children.push(piece);
    else parts.push({ node: branch.node, children: [piece] });
  }
  return parts;
}

/**
 * Cuts the tree into as few parts as will do, and makes them as even as it can. Each begins at the root.
 * @param {Branch} root
 * @param {number} mostLeaves
 * @returns {Branch[]}
 */
export function partsOf(root, mostLeaves) {
  const parts = cut(root, Math.max(mostLeaves, 1));
  const canBeSmaller = mostLeaves > 1 && cut(root, mostLeaves - 1).length === parts.length;
  return canBeSmaller ? partsOf(root, mostLeaves - 1) : parts;
}
