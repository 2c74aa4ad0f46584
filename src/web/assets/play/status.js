// The few words above the game that say what is going on.

import { explainRules } from '../common/rules.js';
import { counted } from '../common/words.js';
import { isMatch } from './state.js';

/** @import { Game, State } from './state.js' */

/** @typedef {{headline: string, detail: string, tone?: 'you' | 'rival'}} Status */

/** @param {Game} game */
const rivalIn = (game) => (isMatch(game) ? game.players[1] : 'The computer');

/**
 * @param {Game} game
 * @param {string} firstPlayer
 */
function lastMoveOrRules(game, firstPlayer) {
  if (!game.last) return explainRules(game.rules).join(' ');
  const { by, pile, count } = game.last;
  const [mover, amount] = [by === 'you' ? firstPlayer : rivalIn(game), counted(count, game.rules.noun)];
  return game.rules.noun === 'chip'
    ? `${mover} took ${amount} from pile ${pile}.`
    : `${mover} filled ${amount}.`;
}

/**
 * @param {Game} game
 * @returns {Status}
 */
function ownGameStatus(game) {
  const detail = lastMoveOrRules(game, 'You');
  if (game.result) {
    const [{ winner, text }, isPlayedOut] = [game.result, game.piles.every((held) => held === 0)];
    const ending = isPlayedOut && game.last ? detail : text.split('\n')[0];
    if (winner === 'you') return { headline: 'You win!', detail: ending, tone: 'you' };
    if (winner) return { headline: `${rivalIn(game)} wins`, detail: ending, tone: 'rival' };
    return { headline: 'No winner', detail: ending };
  }
  if (game.turn !== 'opponent') return { headline: 'Your turn', detail, tone: 'you' };
  const headline = isMatch(game) ? `Waiting for ${rivalIn(game)}…` : 'The computer is thinking…';
  return { headline, detail, tone: 'rival' };
}

/**
 * @param {State} state
 * @returns {Status}
 */
export function statusOf({ phase, paused, game, goodbye, other, offeredGame }) {
  if (phase === 'gone') {
    const headline = goodbye?.reason === 'quit' ? 'Thanks for playing' : 'Disconnected';
    return { headline, detail: goodbye?.text ?? '' };
  }
  if (phase === 'door') {
    return { headline: 'The room is closed', detail: 'Keep this page open until the teacher opens it.' };
  }
  if (paused) return { headline: 'Paused', detail: 'The teacher has paused the room.' };
  if (phase === 'size') {
    return { headline: 'How many chips in each pile?', detail: 'Choose a size, or type any number.' };
  }
  if (phase === 'waiting') {
    return { headline: `Waiting for ${other || 'an opponent'}…`, detail: `The game is ${offeredGame}.` };
  }
  if (phase === 'watching') {
    const detail = game ? lastMoveOrRules(game, other) : 'Their next game will show here.';
    return { headline: `Watching ${other}`, detail };
  }
  return game ? ownGameStatus(game) : { headline: 'Connecting…', detail: '' };
}

/** @param {State} state */
export function matchupOf({ game, phase }) {
  if (!game) return '';
  const rival = isMatch(game) ? game.players[1] : 'the computer';
  const mark = game.rules.noun === 'square' && phase === 'game' ? ' · you are X' : '';
  return `${game.description.replace(' first=other', '')} · against ${rival}${mark}`;
}
