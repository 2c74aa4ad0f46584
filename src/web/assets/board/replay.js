// A finished game, at the move that the teacher has stepped to.

import { drawPosition } from '../common/drawing.js';
import { byId, html, redraw, setText } from '../common/dom.js';
import { lastMoveOf, nameOfSide, verdictOf } from '../common/words.js';

/** @import { Replay } from '../common/shapes.js' */

/**
 * @param {Replay} replay
 * @param {string} against The word between the two names.
 */
export function showReplay(replay, against) {
  const { players, caption, story, last } = replay;
  redraw(byId('replay-players'), players, () => [
    html('bdi', { class: 'x clipped' }, nameOfSide(replay, 0)),
    html('span', {}, ` ${against} `),
    html('bdi', { class: 'o clipped' }, nameOfSide(replay, 1)),
  ]);
  setText(byId('replay-step'), caption);
  redraw(byId('replay-picture'), [replay.id, replay.start, replay.piles, last], () => [drawPosition(replay, 'large')]);
  setText(byId('replay-move'), lastMoveOf(replay));
  byId('replay-move').className = `clipped ${story.subject ? 'o' : 'x'}`;
  setText(byId('replay-verdict'), verdictOf(replay));
}
