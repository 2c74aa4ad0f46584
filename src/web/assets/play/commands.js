// Which commands fit the moment. Most are a line that could as well be typed.

/** @import { DialogName } from './dialogs.js' */
/** @import { Game } from './game.js' */
/** @import { Control, MenuItem } from './shapes.js' */
/** @import { State } from './state.js' */

/**
 * @typedef {object} Command
 * @property {string} label
 * @property {string} [line]
 * @property {DialogName} [dialog] What it opens.
 * @property {'connect' | 'carryOn' | 'playAsSomeoneElse' | 'leaveAndForget'} [action] What it has the session do.
 * @property {Control} [needs] It is not offered while the server refuses this.
 * @property {string} [meaning] What the help says of it.
 * @property {string} [note] Said after the label.
 * @property {boolean} [isPrimary]
 * @property {{question: string, consequence: string}} [warning] What to ask first.
 */

const SIZES = [3, 5, 7, 10];

/** @satisfies {Record<string, Command>} */
const ALL = {
  hint: { label: 'Hint', line: 'hint', needs: 'hint', meaning: 'Shows a winning move. That game earns no point.' },
  undo: { label: 'Undo', line: 'undo', meaning: 'Takes your last move back. That game earns no point.' },
  resign: {
    label: 'Resign',
    line: 'resign',
    warning: { question: 'Resign this game?', consequence: 'It counts as a loss.' },
  },
  review: { label: 'Review', line: 'review', meaning: 'Shows where the game was decided.' },
  computer: { label: 'Play the computer', line: 'computer' },
  games: { label: 'Other games', dialog: 'games', needs: 'games', meaning: 'Other piles, other rules and puzzles.' },
  match: { label: 'Play a person', line: 'match', needs: 'match', meaning: 'Plays the next person who asks.' },
  roll: { label: 'Who is here', dialog: 'roll', meaning: 'Lets you watch or challenge someone.' },
  scores: { label: 'Scores', line: 'scores' },
  standings: { label: 'Standings', line: 'standings' },
  sitOut: {
    label: 'Sit out',
    line: 'sit out',
    meaning: 'Leaves you out of the tournament until you join again.',
    warning: {
      question: 'Sit out of the tournament?',
      consequence: 'You lose any games that are left in this round. You can join again.',
    },
  },
  join: { label: 'Join the tournament', line: 'join', isPrimary: true },
  practice: { label: 'Practice', dialog: 'skills', needs: 'practice', meaning: 'Puzzles that teach you to win.' },
  skills: { label: 'Other skills', dialog: 'skills', needs: 'skills', meaning: 'Chooses another kind of puzzle.' },
  rules: { label: 'Rules', line: 'rules' },
  help: { label: 'Help', dialog: 'help' },
  code: { label: 'Your code', dialog: 'identity', meaning: 'Lets you carry on from another device.' },
  giveCode: { label: 'I have a code', dialog: 'code', meaning: 'Signs you in, so that your work counts.' },
  leave: { label: 'Leave', dialog: 'leave' },
  asGuest: { label: 'Play as a guest', action: 'connect' },
  someoneElse: { label: 'I am someone else', action: 'playAsSomeoneElse' },
  forget: { label: 'Forget me on this device', action: 'leaveAndForget' },
};

/** The menu's choices that have a button of their own. Any other is a game. */
const ALWAYS_OFFERED = ['again', 'review', 'practice', 'match', 'quit'];

/** @type {Record<string, string>} */
const WAYS_BACK = { taken_over: 'Play here instead', idle: 'Carry on' };

/**
 * The choices while there is no connection, and none is being tried.
 * @param {State} state
 * @returns {Command[]}
 */
function waysIn({ phase, goodbye, player }) {
  const { offered } = player;
  const wayBack = goodbye && WAYS_BACK[goodbye.reason];
  if (wayBack) {
    return [{ label: wayBack, action: 'connect', isPrimary: true }, ...(player.isStudent ? [ALL.forget] : [])];
  }
  // Only a classic server hangs up with no goodbye, after its one game.
  if (!['asking', 'left', 'gone'].includes(phase)) return [{ label: 'Play again', action: 'connect', isPrimary: true }];
  if (offered) {
    /** @type {Command} */
    const carryOn = { label: `Carry on as ${offered.label}`, action: 'carryOn', isPrimary: true };
    return [carryOn, ALL.someoneElse, ALL.giveCode, ...(phase === 'asking' ? [] : [ALL.forget])];
  }
  if (phase === 'asking' || player.hasRoster || goodbye?.reason === 'code_replaced') {
    return [{ ...ALL.giveCode, isPrimary: true }, ALL.asGuest];
  }
  return [{ label: 'Join again', action: 'connect', isPrimary: true }];
}

/**
 * @param {Game} game
 * @returns {Command[]} What its review advises, if it has been read.
 */
export function suggestedAfter({ suggestion, isMatch }) {
  if (!suggestion) return [];
  return [{ label: isMatch ? 'Rematch' : `Play ${suggestion}`, line: suggestion, isPrimary: true }];
}

/**
 * @param {Game} game
 * @param {State} state
 * @returns {Command[]}
 */
function choicesAfter(game, { menu, practice, tournament }) {
  if (game.skill) {
    // `again` would stay with a skill that the player chose, though it is mastered.
    const line = practice.report?.newly_mastered ? 'practice' : 'again';
    return [{ label: 'Next puzzle', line, isPrimary: true }, ALL.review];
  }
  if (game.isMatch && tournament) return [{ ...ALL.standings, isPrimary: true }, ALL.review, ALL.computer];
  if (game.isMatch) return [{ label: 'Rematch', line: 'again', isPrimary: true }, ALL.review, ALL.computer];
  return choicesAfterComputer(game, menu);
}

/**
 * @param {Game} game
 * @param {MenuItem[]} menu
 */
function choicesAfterComputer(game, menu) {
  /** @type {Command[]} */
  const choices = [{ label: 'Play again', line: 'again', isPrimary: true }, ALL.review];
  const practice = menu.find(({ command }) => command === 'practice');
  if (practice && game.result?.winner === 'opponent') {
    choices.push({ label: 'Learn to win', note: practice.meaning, line: practice.command });
  }
  const [advised] = suggestedAfter(game);
  const other = menu.find(({ command }) => !ALWAYS_OFFERED.includes(command) && command !== game.about.title);
  if (advised) choices.push({ ...advised, isPrimary: false });
  else if (other) choices.push({ label: `Play ${other.command}`, note: other.meaning, line: other.command });
  return choices;
}

/**
 * @param {State} state
 * @returns {Command[]}
 */
function allChoices(state) {
  const { link, paused, phase, game, player, goodbye } = state;
  if (link === 'closed') return waysIn(state);
  // A classic server says goodbye at its door, and has no codes.
  if (phase === 'door') return goodbye ? [] : [ALL.giveCode];
  if (paused) return [];
  if (phase === 'size') return SIZES.map((size) => ({ label: `${size} chips`, line: String(size) }));
  if (phase === 'order') return [{ label: 'Go first', line: 'first' }, { label: 'Go second', line: 'second' }];
  if (phase === 'watching') return [{ label: 'Stop watching', line: 'cancel' }];
  if (phase === 'waiting') return [{ label: 'Stop waiting', line: 'cancel' }, ALL.computer];
  return game?.result && player.name ? choicesAfter(game, state) : [];
}

/**
 * @param {State} state
 * @returns {Command[]}
 */
function allCommands({ link, paused, phase, game, player, practice, tournament }) {
  const { hint, undo, resign, games, skills, match, roll, rules, help, leave } = ALL;
  const scores = tournament ? ALL.standings : ALL.scores;
  if (link === 'closed' || !player.name || phase === 'door' || phase === 'arriving') return [];
  if (paused) return [scores, rules, help];
  if (phase === 'waiting' || phase === 'watching') return [roll, scores, rules, help];
  if (phase === 'order') return [hint, skills, games, help];
  if (game && !game.result) {
    if (game.skill) return [hint, undo, resign, help];
    if (game.isMatch) return [resign, scores, rules, help];
    return tournament ? [hint, undo, resign, games, scores, help] : [hint, undo, resign, games, match, roll, help];
  }
  // A student's code is never shown, and in their room a guest is offered `giveCode` instead.
  const code = player.hasRoster ? [] : [ALL.code];
  if (game?.skill) return [skills, games, scores, help, leave];
  if (game?.isMatch && tournament) return [games, roll, help, ...code, leave];
  // A newcomer is not shown Practice here, but finds it under Other games or after a loss.
  const homework = player.isStudent || practice.isBegun ? [ALL.practice] : [];
  const takeBack = game && !game.isMatch ? [undo] : [];
  return [...takeBack, ...homework, games, match, roll, scores, help, ...code, leave];
}

/**
 * @param {State} state
 * @returns {Command[]}
 */
function waysToTakePart({ tournament, link, paused }) {
  if (!tournament || tournament.state === 'finished' || link === 'closed' || paused) return [];
  return [tournament.state === 'sitting_out' ? ALL.join : ALL.sitOut];
}

/**
 * @param {State} state
 * @returns {Command[]}
 */
function waysToSignIn({ player, link, phase }) {
  const isInside = link !== 'closed' && phase !== 'door' && phase !== 'arriving';
  return isInside && player.hasRoster && !player.isStudent ? [ALL.giveCode] : [];
}

/** @type {(commands: Command[], state: State) => Command[]} */
const allowed = (commands, { refused }) => commands.filter(({ needs }) => !needs || !refused.includes(needs));

/**
 * The answers to the question on the screen.
 * @param {State} state
 */
export const choicesFor = (state) => allowed(allChoices(state), state);

/**
 * The row of buttons under the game.
 * @param {State} state
 */
export function commandsFor(state) {
  return allowed([...waysToSignIn(state), ...allCommands(state), ...waysToTakePart(state)], state);
}
