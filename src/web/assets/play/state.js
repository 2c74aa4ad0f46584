// What the player's screen shows, worked out from the server's messages.

import { keptInTab } from '../common/kept.js';
import { readRules } from '../common/rules.js';

/** @import { By, GameEvent, Message } from '../common/shapes.js' */
/** @import { Rules } from '../common/rules.js' */

/**
 * @typedef {object} Game
 * @property {number} id
 * @property {string} description
 * @property {Rules} rules
 * @property {[string, string]} players The player, or the one watched, and then their opponent.
 * @property {number[]} start
 * @property {number[]} piles
 * @property {string} board
 * @property {By | null} turn
 * @property {{by: By, pile: number, count: number} | null} last
 * @property {{winner: By | null, text: string} | null} result
 */

/** @typedef {{name: string, game: string, rematch: boolean, expires: number}} Challenge */

/** As long as the server keeps one open. It does not say when one has run out. */
export const CHALLENGE_MS = 60_000;
const NEWS_TO_NOTICE = [
  'game_set',
  'game_locked',
  'paired',
  'turn_warning',
  'dropped',
  'returned',
  'left',
  'challenge_over',
];

export class State {
  /** @type {'arriving' | 'door' | 'size' | 'game' | 'waiting' | 'watching' | 'gone'} */
  phase = 'arriving';
  /** @type {'connecting' | 'open' | 'retrying' | 'closed'} */
  link = 'connecting';
  /** Empty on a classic server, which has no names and no commands. */
  name = '';
  /** The server does not repeat it on a resume. */
  realName = keptInTab('real-name');
  /** @type {Game | null} */
  own = null;
  /** @type {Game | null} */
  watched = null;
  /** Who is being waited for or watched. */
  other = '';
  offeredGame = '';
  isMoveDue = false;
  paused = false;
  announcement = '';
  /** @type {{text: string, isBad: boolean} | null} */
  notice = null;
  /** @type {Challenge[]} */
  challenges = [];
  /** @type {{reason: string, text: string} | null} */
  goodbye = null;

  /** The game to draw. */
  get game() {
    if (this.phase === 'watching') return this.watched;
    return this.phase === 'game' ? this.own : null;
  }

  get canMove() {
    return this.phase === 'game' && this.link === 'open' && this.isMoveDue && !this.paused;
  }

  /** A new connection tells all of this afresh. */
  open() {
    this.link = 'open';
    this.paused = this.isMoveDue = false;
    this.notice = this.goodbye = null;
    this.challenges = [];
  }

  /** @param {boolean} willRetry */
  close(willRetry) {
    this.link = willRetry ? 'retrying' : 'closed';
    this.challenges = [];
    if (!willRetry && this.goodbye) this.phase = 'gone';
  }

  /** @param {string | undefined} name */
  dropChallenge(name) {
    this.challenges = this.challenges.filter((challenge) => challenge.name !== name);
  }

  /** @param {Message} message */
  hear(message) {
    switch (message.type) {
      case 'hello':
        if (!message.resumed || (this.name && message.name !== this.name)) this.realName.set(null);
        this.name = message.name;
        break;
      case 'prompt':
        this.isMoveDue = message.kind === 'move';
        this.phase = message.kind === 'size' ? 'size' : message.kind === 'resume' ? 'door' : 'game';
        break;
      case 'error':
        this.notice = { text: message.text, isBad: true };
        if (message.code === 'bad_code' && this.phase !== 'door') {
          this.notice = { text: 'That game could not be resumed.', isBad: false };
        }
        break;
      case 'waiting':
        [this.phase, this.other, this.offeredGame] = ['waiting', message.opponent ?? '', message.game];
        break;
      case 'watching':
        [this.phase, this.other, this.watched] = ['watching', message.name, null];
        break;
      case 'challenge': {
        const { name, game, rematch } = message;
        this.dropChallenge(name);
        this.challenges.push({ name, game, rematch, expires: Date.now() + CHALLENGE_MS });
        break;
      }
      case 'info':
        if (message.topic === 'name') this.realName.set(message.real_name ?? null);
        if (message.topic === 'declined') this.dropChallenge(message.name);
        // In a pause, no prompt follows to say so.
        if (message.topic === 'welcome') this.phase = 'size';
        break;
      case 'news':
        this.#hearNews(message);
        break;
      case 'goodbye':
        this.goodbye = message;
        break;
      default:
        if ('id' in message) this.#hearGame(message);
    }
  }

  /** @param {Message & {type: 'news'}} news */
  #hearNews({ event, text, real_name, name, why }) {
    if (event === 'paused' || event === 'unpaused') this.paused = event === 'paused';
    if (event === 'announcement') this.announcement = text;
    if (event === 'renamed') this.realName.set(real_name ?? null);
    if (why === 'withdrawn') this.dropChallenge(name);
    if (NEWS_TO_NOTICE.includes(event)) {
      this.notice = { text, isBad: event === 'turn_warning' };
    }
  }

  /** @param {GameEvent & {text: string}} event */
  #hearGame(event) {
    if (event.type === 'start') this.#begin(event);
    const game = event.watching ? this.watched : this.own;
    if (game?.id !== event.id) return;
    switch (event.type) {
      case 'position':
        [game.piles, game.board] = [event.piles, event.board ?? ''];
        if (!event.watching) this.phase = 'game';
        break;
      case 'turn':
        game.turn = event.by;
        break;
      case 'thinking':
        game.turn = 'opponent';
        break;
      case 'move':
      case 'undo':
      case 'skipped':
        game.last = event.type === 'move' ? event : null;
        if (!event.watching) this.isMoveDue = false;
        break;
      case 'hint':
        this.notice = { text: `Hint: ${event.text.split('\n')[0]}`, isBad: false };
        break;
      case 'result':
        game.result = event;
        // The watch ends with its game, so the drawing is gone at once.
        if (event.watching) this.notice = { text: event.text.split('\nThanks')[0], isBad: false };
        else if (event.reason !== 'teacher') this.notice = null;
        if (!event.watching) this.isMoveDue = false;
    }
  }

  /** @param {GameEvent & {type: 'start'}} start */
  #begin({ id, game: description, players, piles, watching }) {
    const rules = readRules(description);
    const unplayed = { start: piles, piles, board: '', turn: null, last: null, result: null };
    const game = { id, description, rules, players, ...unplayed };
    if (watching) {
      this.watched = game;
      return;
    }
    [this.own, this.phase, this.isMoveDue] = [game, 'game', false];
    if (isMatch(game)) this.challenges = [];
  }
}

/** @param {Game} game */
export function isMatch(game) {
  return game.players[1] !== 'computer';
}
