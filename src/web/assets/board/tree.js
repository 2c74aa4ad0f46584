// The class's decision tree. One that is too large to read is shown a part at a time.

import { byId, redraw, setText, showText } from '../common/dom.js';
import { nest } from './branches.js';
import { sizeInRem } from './fit.js';
import { planTree } from './tree-picture.js';
import { drawStart } from './welcome.js';

/** @import { Description, Tree, TreeCaptions } from '../common/shapes.js' */

const PART_MS = 10_000;
/** @type {Record<string, number>} A presenter's clicker sends the page keys. */
const TURNS = { ArrowRight: 1, PageDown: 1, ' ': 1, ArrowLeft: -1, PageUp: -1 };

/** The parts turn by themselves, until the teacher turns one. */
let paging = { subject: '', part: 0, turnsAt: Infinity };
/** @type {ReturnType<typeof planTree>} */
let parts = [];
let plannedFrom = '';

function showPart() {
  const part = paging.part % parts.length;
  showText(byId('tree-part'), parts.length > 1 ? `Part ${part + 1} of ${parts.length}` : null);
  redraw(byId('tree-picture'), [plannedFrom, part], () => [parts[part].draw()]);
}

/** @param {number | undefined} step */
function turnByHand(step) {
  if (!step || byId('tree').hidden || parts.length < 2) return;
  paging = { ...paging, part: paging.part + parts.length + step, turnsAt: Infinity };
  showPart();
}

document.addEventListener('keydown', ({ key }) => turnByHand(TURNS[key]));
byId('tree').addEventListener('click', () => turnByHand(1));

/**
 * @param {Tree} tree
 * @param {Description} game
 * @param {TreeCaptions} captions
 */
export function showTree(tree, game, captions) {
  const isBare = captions.secret !== null;
  setText(byId('tree-wins'), captions.wins);
  byId('tree').classList.toggle('bare', isBare);
  showText(byId('tree-secret'), isBare ? `${game.rules.join(' ')}\n${captions.secret}` : null);

  const box = sizeInRem(byId('tree-picture'));
  if (isBare) parts = [{ hasWin: false, draw: () => drawStart(game) }];
  else parts = planTree(nest(tree.nodes), game, captions, box);
  setText(byId('tree-title'), parts.length > 1 ? captions.short_title : captions.title);
  plannedFrom = JSON.stringify([tree, game, box]);
  const subject = `${game.title} ${tree.revealed} ${parts.length}`;
  const now = performance.now();
  if (subject !== paging.subject) {
    const firstWin = parts.findIndex((part) => part.hasWin);
    paging = { subject, part: Math.max(firstWin, 0), turnsAt: now + PART_MS };
  } else if (now >= paging.turnsAt) {
    paging = { subject, part: paging.part + 1, turnsAt: now + PART_MS };
  }
  showPart();
}
