// Which commands fit the moment. Each is a line that could as well be typed.

import { isMatch } from './state.js';

/** @import { State } from './state.js' */

/**
 * @typedef {object} Command
 * @property {string} label
 * @property {string} [line]
 * @property {'games' | 'roll' | 'reconnect'} [action] What it does instead of sending a line.
 * @property {boolean} [isPrimary]
 * @property {[string, string]} [warning] A question to ask first, and what is at stake.
 */

const SIZES = [3, 5, 7, 10];

/** @type {Record<string, Command>} */
const ALL = {
  hint: { label: 'Hint', line: 'hint' },
  undo: { label: 'Undo', line: 'undo' },
  resign: { label: 'Resign', line: 'resign', warning: ['Resign this game?', 'It counts as a loss.'] },
  games: { label: 'Other games', action: 'games' },
  match: { label: 'Play a person', line: 'match' },
  roll: { label: 'Who is here', action: 'roll' },
  scores: { label: 'Scores', line: 'scores' },
  rules: { label: 'Rules', line: 'rules' },
  help: { label: 'Help', line: 'help' },
  quit: { label: 'Leave', line: 'quit', warning: ['Leave the room?', 'You would come back as a new player.'] },
};

/** @type {Record<string, string>} */
const WAYS_BACK = { taken_over: 'Play here instead', idle: 'Carry on', room_closed: 'Try again' };

/**
 * The answers to the question on the screen.
 * @param {State} state
 * @returns {Command[]}
 */
export function choicesFor({ link, goodbye, paused, phase, game, name }) {
  if (link === 'closed') {
    const label = goodbye ? (WAYS_BACK[goodbye.reason] ?? 'Join again') : 'Play again';
    return [{ label, action: 'reconnect', isPrimary: true }];
  }
  if (link !== 'open' || paused) return [];
  if (phase === 'size') return SIZES.map((size) => ({ label: `${size} chips`, line: String(size) }));
  if (phase === 'watching') return [{ label: 'Stop watching', line: 'cancel' }];
  if (phase === 'waiting') {
    return [{ label: 'Stop waiting', line: 'cancel' }, { label: 'Play the computer', line: 'computer' }];
  }
  if (!game?.result || !name) return [];
  const review = { label: 'Review', line: 'review' };
  if (!isMatch(game)) return [{ label: 'Play again', line: 'again', isPrimary: true }, review];
  const rematch = { label: 'Rematch', line: 'again', isPrimary: true };
  return [rematch, review, { label: 'Play the computer', line: 'computer' }];
}

/**
 * @param {State} state
 * @returns {Command[]}
 */
export function commandsFor({ link, paused, phase, game, name }) {
  const { hint, undo, resign, games, match, roll, scores, rules, help, quit } = ALL;
  if (link !== 'open' || !name || phase === 'door') return [];
  if (paused) return [scores, rules, help];
  if (phase === 'waiting' || phase === 'watching') return [roll, scores, rules, help];
  if (!game || game.result) return [games, match, roll, scores, help, quit];
  if (isMatch(game)) return [resign, scores, rules, help];
  return [hint, undo, resign, games, match, roll, help];
}

/**
 * Whether the server would take this line for `bot`, and score the player apart from the class.
 * @param {string} line
 */
export function wouldBecomeBot(line) {
  return /^bot[.!]*$/i.test(line.normalize('NFKC').replace(/[^!-~]/g, ''));
}
