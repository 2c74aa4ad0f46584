// The finished games, and stepping through one of them on the board.

import { confirmed } from '../common/confirm.js';
import { drawPosition } from '../common/drawing.js';
import { button, byId, html, keyedList, redraw, setText } from '../common/dom.js';
import { lastMoveOf, nameOfSide, outcomeOf, verdictOf } from '../common/words.js';
import { act } from './actions.js';
import { call } from './api.js';

/** @import { Replay } from '../common/shapes.js' */
/** @import { RecentGame } from './shapes.js' */

/** @type {Replay | null} */
let current = null;

/** @param {Replay | null} replay */
export function showReplay(replay) {
  current = replay;
  byId('replay').hidden = !replay;
  if (!replay) return;
  redraw(byId('replay-picture'), replay, () => [drawPosition(replay, 'small')]);
  setText(byId('replay-title'), replay.console_caption);
  setText(byId('replay-move'), lastMoveOf(replay));
  setText(byId('replay-verdict'), verdictOf(replay));
  byId('replay-back').setAttribute('aria-disabled', String(replay.moves === 0));
  byId('replay-next').setAttribute('aria-disabled', String(replay.moves === replay.steps));
}

/**
 * @param {number} id
 * @param {number} step
 */
async function project(id, step) {
  showReplay((await call('PUT', 'replay', { id, step })).replay);
}

/** @param {number} by */
function advance(by) {
  // The step is worked out when its turn comes, so that quick presses all count.
  act(async () => {
    if (current) await project(current.id, Math.max(0, Math.min(current.moves + by, current.steps)));
  });
}

/** @param {RecentGame} game */
async function begin({ id, secret }) {
  const consequence = 'This game shows a winning line that the tree still hides. The whole class will see it.';
  if (secret && !(await confirmed('Give the answer away?', consequence, 'Replay'))) return;
  await act(() => project(id, 0).then(() => byId('replay-next').focus()));
}

/** @param {RecentGame} card */
function createRow(card) {
  const players = html('td');
  const game = html('td');
  const result = html('td');
  const moves = html('td', { class: 'number' });
  const replay = button('Replay', () => begin(card), { class: 'quiet', 'aria-label': `Replay game ${card.id}` });
  const element = html('tr', {}, players, game, result, moves, html('td', { class: 'action' }, replay));
  /** @param {RecentGame} latest */
  const update = (latest) => {
    card = latest;
    const names = card.players.map((who, side) => nameOfSide(card, side) + (who?.bot ? ' (bot)' : ''));
    setText(players, names.join(' v '));
    setText(game, card.title);
    setText(result, outcomeOf(card) + (card.assisted ? ', with help' : ''));
    setText(moves, card.moves);
  };
  return { element, update };
}

export const showGames = keyedList(byId('game-rows'), (card) => card.id, createRow);

byId('replay-back').addEventListener('click', () => advance(-1));
byId('replay-next').addEventListener('click', () => advance(1));
byId('replay-end').addEventListener('click', () => {
  byId('view-games').focus();
  act(async () => showReplay((await call('DELETE', 'replay')).replay));
});
