// One game, own or watched, as far as it has been told.

/** @import { Description } from '../common/shapes.js' */
/** @import { By, GameEvent, Played, Result, Skill } from './shapes.js' */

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
   *   skill?: Skill, takes?: number[][]}} start
   */
  constructor({ id, about, players, piles, last, skill, takes }) {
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
    if (this.players.includes(guest)) this.players[this.players.indexOf(guest)] = student;
  }

  /** @param {GameEvent} event */
  hear(event) {
    if (event.type === 'position') {
      this.piles = event.piles;
      this.board = event.board ?? '';
    }
    if (event.type === 'prompt') this.takes = event.takes ?? null;
    if (event.type === 'turn') this.turn = event.by;
    if (event.type === 'thinking') this.turn = 'opponent';
    if (event.type === 'move') this.last = event;
    // `turn` comes only after the position, and until then the page must not ask for a move.
    if (event.type === 'start') this.turn = event.first;
    if (event.type === 'move') this.turn = 'opponent';
    if (event.type === 'undo' || event.type === 'skipped') this.last = null;
    if (event.type === 'result') this.result = event;
    if (event.type === 'review') this.suggestion = event.suggestion;
  }
}
