// One game, own or watched, as far as it has been told.

/** @import { Description } from '../common/shapes.js' */
/** @import { By, GameEvent, Played, Question, Result, Skill, StartCaptions } from './shapes.js' */

export class Game {
  board = '';
  /** @type {By | null} */
  turn = null;
  /** @type {Result | null} */
  result = null;
  /** What the result counts for. */
  verdict = '';
  /** What the learner has learned from it. */
  learned = '';
  /** Whether the menu followed the result. In a tournament, another game may follow it at once. */
  hasHadMenu = false;
  /**
   * The game that its review advises.
   * @type {string | null}
   */
  suggestion = null;

  /**
   * @param {{id: number, about: Description, players: [string, string], piles: number[], last: Played | null,
   *   skill?: Skill, takes?: number[][], captions: StartCaptions}} start
   */
  constructor({ id, about, players, piles, last, skill, takes, captions }) {
    this.id = id;
    this.about = about;
    /** Only a puzzle has one. */
    this.skill = skill ?? null;
    /** The player, or the one watched, and then their opponent. */
    this.players = players;
    this.start = piles;
    this.piles = piles;
    /** @type {Played | null} */
    this.last = last;
    /** Each pile's legal counts, as last told. Null when any count is legal. */
    this.takes = takes ?? null;
    this.captions = { ...captions };
  }

  /** The line under the headline: the last move, or the rules while there is none. */
  get detail() {
    return this.captions.last_move ?? this.captions.rules;
  }

  /**
   * During the opponent's turn these are a guess, which the next prompt corrects.
   * @param {number} pile
   */
  legalCounts(pile) {
    const held = this.piles[pile - 1];
    return this.takes?.[pile - 1].filter((count) => count <= held) ?? Array.from({ length: held }, (_, at) => at + 1);
  }

  get isMatch() {
    return this.players[1] !== 'computer';
  }

  /** A key for the game and its position, which differs after every move. */
  get position() {
    return `${this.id} ${this.piles}`;
  }

  /**
   * @param {string} guest
   * @param {string} student Who that guest has become.
   */
  rename(guest, student) {
    if (!this.players.includes(guest)) return;
    this.players[this.players.indexOf(guest)] = student;
    const { captions } = this;
    captions.matchup = captions.matchup.replace(guest, student);
    captions.their_turn = captions.their_turn.replace(guest, student);
    captions.last_move &&= captions.last_move.replace(guest, student);
  }

  /** @param {GameEvent} event */
  hear(event) {
    switch (event.type) {
      case 'start':
        // `turn` comes only after the position, and until then the page must not ask for a move.
        this.turn = event.first;
        break;
      case 'position':
        this.piles = event.piles;
        this.board = event.board ?? '';
        break;
      case 'turn':
        this.turn = event.by;
        break;
      case 'thinking':
        this.turn = 'opponent';
        break;
      case 'prompt':
        this.takes = event.takes ?? null;
        break;
      case 'move':
        this.last = event;
        this.captions.last_move = event.captions.last_move;
        // As at the start, no move is asked for until `turn` has come.
        this.turn = 'opponent';
        break;
      case 'undo':
      case 'skipped':
        this.last = null;
        this.captions.last_move = null;
        break;
      case 'result':
        this.result = event;
        break;
      case 'review':
        this.suggestion = event.suggestion;
    }
  }
}

/**
 * A puzzle's position, drawn as a game that has not begun.
 * @param {Question & {kind: 'order'}} question
 * @param {string} name The player's own.
 */
export function puzzleOf(question, name) {
  // The question's own headline is shown over it, so it needs no other caption.
  const captions = { matchup: question.captions.matchup, your_turn: '', their_turn: '', rules: '', last_move: null };
  return new Game({ ...question, id: 0, players: [name, 'computer'], last: null, captions });
}
