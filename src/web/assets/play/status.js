// Chooses the few words above the game that say what is going on. The server words them, unless
// they are about the connection itself.

/** @import { Game } from './game.js' */
/** @import { State } from './state.js' */

/** @typedef {{headline: string, detail: string, tone?: 'you' | 'rival'}} Status */

const CONNECTING = { headline: 'Connecting…', detail: '' };
const FAREWELL = 'Thanks for playing';
const TONES = /** @type {const} */ ({ you: 'you', opponent: 'rival' });

/**
 * @param {Game} game
 * @returns {Status}
 */
function ownGameStatus({ result, turn, captions, detail }) {
  if (result) {
    return {
      headline: result.captions.headline,
      detail: result.reason === 'last_move' ? detail : result.summary,
      tone: result.winner ? TONES[result.winner] : undefined,
    };
  }
  if (turn === 'opponent') return { headline: captions.their_turn, detail, tone: 'rival' };
  return { headline: captions.your_turn, detail, tone: 'you' };
}

/**
 * @param {State} state
 * @returns {Status}
 */
export function statusOf({ phase, pause, game, goodbye, status, player }) {
  if (phase === 'asking') {
    return { headline: 'Who is playing?', detail: player.offered ? 'Someone has played in this browser before.' : '' };
  }
  if (phase === 'left') return { headline: FAREWELL, detail: 'You have left the room.' };
  if (phase === 'gone') {
    return { headline: goodbye?.reason === 'quit' ? FAREWELL : 'Disconnected', detail: goodbye?.text ?? '' };
  }
  if (pause && phase !== 'door') return pause;
  if (phase === 'game') return game ? ownGameStatus(game) : CONNECTING;
  if (phase === 'arriving' || !status) return CONNECTING;
  if (phase === 'order') return { ...status, tone: 'you' };
  if (phase === 'watching' && game) return { headline: status.headline, detail: game.detail };
  return status;
}
