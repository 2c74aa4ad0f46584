// The few words above the game that say what is going on.

import { counted } from '../common/words.js';

/** @import { Game } from './game.js' */
/** @import { State } from './state.js' */

/** @typedef {{headline: string, detail: string, tone?: 'you' | 'rival'}} Status */

/** @param {Game} game */
const rivalIn = (game) => (game.isMatch ? game.players[1] : 'The computer');

/**
 * The last move, or how to move if there is none. The rule for winning always follows, for beginners.
 * @param {Game} game
 * @param {string} firstPlayer
 */
function lastMoveOrRules(game, firstPlayer) {
  const { noun, layout, rules: [howToMove, howItEnds] } = game.about;
  const length = layout === 'line' ? `${counted(game.start[0], noun)}. ` : '';
  if (!game.last) return `${length}${howToMove} ${howItEnds}`;
  const { by, pile, count } = game.last;
  const mover = by === 'you' ? firstPlayer : rivalIn(game);
  const amount = counted(count, noun);
  const left = game.piles[0];
  const move = {
    piles: `took ${amount} from pile ${pile}`,
    line: `filled ${amount}${left > 0 ? `, leaving ${left}` : ''}`,
    heap: `took ${amount}`,
  }[layout];
  return `${mover} ${move}. ${howItEnds}`;
}

/**
 * @param {Game} game
 * @returns {Status}
 */
function ownGameStatus(game) {
  const detail = lastMoveOrRules(game, 'You');
  if (game.result) {
    const { winner, reason, summary } = game.result;
    const ending = reason === 'last_move' ? detail : summary;
    if (winner === 'you') return { headline: 'You win!', detail: ending, tone: 'you' };
    if (winner) return { headline: `${rivalIn(game)} wins`, detail: ending, tone: 'rival' };
    return { headline: 'No winner', detail: ending };
  }
  if (game.turn !== 'opponent') return { headline: 'Your turn', detail, tone: 'you' };
  const headline = game.isMatch ? `Waiting for ${rivalIn(game)}…` : 'The computer is thinking…';
  return { headline, detail, tone: 'rival' };
}

/**
 * @param {State} state
 * @returns {Status}
 */
export function statusOf({ phase, paused, game, goodbye, other, offeredGame, player }) {
  if (phase === 'asking') {
    return { headline: 'Who is playing?', detail: player.offered ? 'Someone has played in this browser before.' : '' };
  }
  if (phase === 'left') return { headline: 'Thanks for playing', detail: 'You have left the room.' };
  if (phase === 'gone') {
    const headline = goodbye?.reason === 'quit' ? 'Thanks for playing' : 'Disconnected';
    return { headline, detail: goodbye?.text ?? '' };
  }
  if (phase === 'door') {
    return { headline: 'The room is closed', detail: 'Keep this page open: you are let in when the teacher opens it.' };
  }
  if (paused) return { headline: 'Paused', detail: 'The teacher has paused the room.' };
  if (phase === 'size') {
    const detail = 'There are two piles, and you take turns to take chips. Choose a size, or type any number.';
    return { headline: 'How many chips in each pile?', detail };
  }
  if (phase === 'order' && game) {
    const detail = `${lastMoveOrRules(game, 'You')} Choose well, and you can win.`;
    return { headline: 'Go first or second?', detail, tone: 'you' };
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
  const rival = game.isMatch ? game.players[1] : 'the computer';
  const mark = game.about.layout === 'line' && phase === 'game' ? ' · you are X' : '';
  return `${game.skill ? `Practice: ${game.skill}` : `${game.about.title} · against ${rival}`}${mark}`;
}
