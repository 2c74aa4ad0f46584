// What the player's screen shows, worked out from the server's messages.

import { keptInTab } from '../common/kept.js';
import { Game, puzzleOf } from './game.js';
import { Identity } from './identity.js';
import { hearNews } from './news.js';
import { Practice } from './practice.js';

/** @import { Challenge, GameEvent, Goodbye, Info, MenuItem, Message, Question } from './shapes.js' */
/** @import { Control, Countdown, Standings, StatusCaptions, Strip, TournamentStatus } from './shapes.js' */

/**
 * @typedef {object} Notice It stays until the player does something.
 * @property {string} text
 * @property {boolean} [isBad]
 * @property {boolean} [endsWithGame]
 * @property {{label: string, line: string}} [offer]
 */

/** @type {Record<Question['kind'], State['phase']>} */
const PHASE_OF = { size: 'size', order: 'order', menu: 'game', resume: 'door' };

export class State {
  /** @type {'asking' | 'arriving' | 'door' | 'size' | 'order' | 'game' | 'waiting' | 'watching' | 'gone' | 'left'} */
  phase = 'arriving';
  /** @type {'connecting' | 'open' | 'retrying' | 'closed'} */
  link = 'connecting';
  /**
   * The `nc` command, while something is blocking WebSockets.
   * @type {string | null}
   */
  wayAround = null;
  player = new Identity();
  /** @type {Control[]} What the server would refuse now, and so is not offered. */
  refused = [];
  /** @type {{until: Countdown['until'], endsAt: number} | null} `endsAt` is in `Date.now()` time. */
  clock = null;
  /** @type {Game | null} */
  own = null;
  /** @type {Game | null} */
  watched = null;
  /**
   * The position of the puzzle whose question is asked.
   * @type {Game | null}
   */
  puzzle = null;
  practice = new Practice();
  /** @type {TournamentStatus & {captions: Strip} | null} */
  tournament = null;
  /**
   * The server's words for the phase, unless that is a game.
   * @type {StatusCaptions | null}
   */
  status = null;
  watchedName = '';
  /** @type {MenuItem[]} */
  menu = [];
  isMoveDue = false;
  /** A button's line has had no reply yet. */
  isBusy = false;
  /**
   * The server's words for the pause, while there is one.
   * @type {StatusCaptions | null}
   */
  pause = null;
  announcement = '';
  /** The news that the opponent, or the player being watched, has lost their connection. */
  absence = '';
  /** @type {Notice | null} */
  notice = null;
  /** @type {Challenge[]} */
  challenges = [];
  /** @type {(Goodbye & {text: string}) | null} */
  goodbye = null;
  /** Whether the code being tried came from the player, and not from the page's memory. */
  #hasGivenCode = false;
  /** @type {{label: string, position: string | undefined} | null} */
  #unanswered = null;
  /** True from a new connection until its first prompt, while the server repeats the current state. */
  #isCatchingUp = true;
  /** The server repeats its announcement to a new connection, and one that was dismissed must stay away. */
  #dismissed = keptInTab('dismissed');

  /** The game to draw. */
  get game() {
    if (this.phase === 'watching') return this.watched;
    if (this.phase === 'order') return this.puzzle;
    return this.phase === 'game' ? this.own : null;
  }

  get paused() {
    return this.pause !== null;
  }

  get canMove() {
    return this.phase === 'game' && this.link === 'open' && this.isMoveDue && !this.paused;
  }

  askWhoIsPlaying() {
    this.link = 'closed';
    this.phase = 'asking';
    this.goodbye = null;
  }

  beginConnecting() {
    this.link = 'connecting';
    this.phase = 'arriving';
  }

  giveCode() {
    this.#hasGivenCode = true;
    this.notice = null;
  }

  leave() {
    this.close(false);
    this.phase = 'left';
    this.#dismissed.set(null);
    this.goodbye = null;
    this.notice = null;
    this.#unanswered = null;
  }

  /** Forgets what the server sends again on a new connection. */
  open() {
    this.link = 'open';
    this.notice = null;
    this.goodbye = null;
    this.wayAround = null;
    this.refused = [];
    this.#forgetBriefing();
  }

  /** The briefing is what the server tells a new connection of the present state. */
  #forgetBriefing() {
    this.isMoveDue = false;
    this.isBusy = false;
    this.announcement = '';
    this.absence = '';
    this.challenges = [];
    this.tournament = null;
    this.#isCatchingUp = true;
  }

  /** @param {boolean} willRetry */
  close(willRetry) {
    this.link = willRetry ? 'retrying' : 'closed';
    this.challenges = [];
    this.pause = null;
    this.clock = null;
    if (willRetry) return;
    this.#forgetBriefing();
    if (!this.goodbye) return;
    this.phase = 'gone';
    this.notice = null;
    this.#unanswered = null;
  }

  /**
   * Notes what the player has sent, so that they can be told if an outage loses it.
   * @param {string} label
   * @param {boolean} isSent
   */
  attempt(label, isSent) {
    this.#unanswered = { label, position: this.own?.position };
    this.notice = isSent ? null : { text: `“${label}” was not sent: there is no connection.`, isBad: true };
  }

  dismissAnnouncement() {
    this.#dismissed.set(this.announcement);
    this.announcement = '';
  }

  /** @param {string} name */
  dropChallenge(name) {
    this.challenges = this.challenges.filter((challenge) => challenge.name !== name);
  }

  /** @param {Message} message */
  hear(message) {
    if (message.type === 'controls') {
      const { refused, clock } = message;
      this.refused = refused;
      this.clock = clock && { until: clock.until, endsAt: Date.now() + 1000 * clock.seconds };
      return;
    }
    this.#noteReply(message);
    if (message.type === 'hello') this.#greet(message.name);
    this.player.hear(message);
    this.practice.hear(message, this.#isCatchingUp);
    if ('id' in message) return this.#hearGame(message);
    switch (message.type) {
      case 'prompt':
        return this.#hearQuestion(message);
      case 'standings':
        return this.#hearStandings(message);
      case 'error':
        return this.#hearError(message);
      case 'waiting':
        this.#enter('waiting', message.captions);
        this.#moveOn();
        break;
      case 'watching':
        if (this.phase !== 'watching' || this.watchedName !== message.name) this.watched = null;
        this.phase = 'watching';
        this.status = message.captions;
        this.watchedName = message.name;
        break;
      case 'challenge':
        this.dropChallenge(message.name);
        this.challenges.push(message);
        break;
      case 'info':
        return this.#hearInfo(message);
      case 'news':
        return hearNews(this, message);
      case 'goodbye':
        this.goodbye = message;
        if (message.captions.door) this.#enter('door', message.captions.door);
    }
  }

  /**
   * @param {State['phase']} phase
   * @param {StatusCaptions | null} status
   */
  #enter(phase, status = null) {
    if (this.phase === 'watching') this.absence = '';
    this.phase = phase;
    this.status = status;
  }

  /** @param {Standings} standings */
  #hearStandings({ you, captions: { strip } }) {
    if (this.tournament) this.tournament = you && strip && { ...you, captions: strip };
  }

  /** A finished tournament stays on show until the player begins something else. */
  #moveOn() {
    if (this.tournament?.state === 'finished' && !this.#isCatchingUp) this.tournament = null;
  }

  /** @param {Question} question */
  #hearQuestion(question) {
    this.#enter(PHASE_OF[question.kind], question.kind === 'menu' ? null : question.captions);
    this.isMoveDue = false;
    if (question.kind === 'order') this.puzzle = puzzleOf(question, this.player.name);
    if (question.kind === 'menu' && question.choices.length > 0) this.menu = question.choices;
    if (question.kind === 'menu' && this.own) this.own.hasHadMenu = true;
  }

  /** @param {string} name */
  #greet(name) {
    this.#hasGivenCode = false;
    if (name === this.player.name) return;
    // The next person at this tab has not read the announcement.
    if (this.player.name) this.#dismissed.set(null);
    this.own = null;
    this.watched = null;
    this.#unanswered = null;
    this.practice = new Practice();
    this.#forgetBriefing();
  }

  /**
   * Frees the buttons once a line has its reply. After an outage, tells of a line that was lost.
   * @param {Message} message
   */
  #noteReply(message) {
    const isKept = message.type === 'info' && message.topic === 'kept';
    if (isKept || ['news', 'challenge', 'goodbye'].includes(message.type)) return;
    this.isBusy = false;
    if (this.#isCatchingUp && !['prompt', 'turn', 'thinking'].includes(message.type)) return;
    if (this.#isCatchingUp && this.#unanswered && this.#unanswered.position === this.own?.position) {
      this.notice ??= { text: `“${this.#unanswered.label}” did not get through. Try it again.`, isBad: true };
    }
    this.#unanswered = null;
    this.#isCatchingUp = false;
  }

  /** @param {Message & {type: 'error'}} error */
  #hearError({ code, text, suggestion }) {
    if (code === 'bad_code' && !this.#hasGivenCode && this.#isCatchingUp) {
      this.notice = { text: 'That game could not be resumed, so you are a new player.' };
      return;
    }
    const offer = suggestion ? { label: suggestion, line: suggestion } : undefined;
    this.notice = { text, offer, isBad: true, endsWithGame: code !== 'bad_code' };
  }

  /** @param {Info & {text: string}} info */
  #hearInfo(info) {
    const { text } = info;
    switch (info.topic) {
      // The phase usually follows the prompt, but in a pause none is sent.
      case 'welcome':
        this.#enter('size', info.captions);
        this.#moveOn();
        break;
      case 'puzzle':
        this.#enter('order', this.phase === 'order' ? this.status : null);
        this.#moveOn();
        break;
      case 'declined':
        this.dropChallenge(info.name);
        break;
      case 'name':
        // This reply tells a guest that only their code makes their work count.
        if (this.player.hasRoster && !this.player.isStudent) this.notice = { text };
        break;
      case 'order':
        this.notice = { text: info.captions.notice, endsWithGame: true };
        break;
      case 'award':
      case 'not_counted':
        if (this.own) this.own.verdict = text;
        break;
      case 'kept':
      case 'discarded':
        this.notice = { text, endsWithGame: true };
    }
  }

  /** @param {string} text */
  hearAnnouncement(text) {
    const isRepeat = this.#isCatchingUp && this.#dismissed.get() === text;
    if (isRepeat) return;
    this.announcement = text;
    this.#dismissed.set(null);
  }

  /** @param {GameEvent & {text: string}} event */
  #hearGame(event) {
    if (event.type === 'start' && event.watching) this.watched = new Game(event);
    else if (event.type === 'start') this.#begin(new Game(event));
    const game = event.watching ? this.watched : this.own;
    if (game?.id !== event.id) return;
    game.hear(event);
    if (event.type === 'result') this.absence = '';
    if (!event.watching) {
      this.#hearOwnGame(game, event);
    } else if (event.type === 'result') {
      // Watching ends with the game and its drawing disappears, so the result becomes a notice.
      this.notice = { text: event.summary };
    }
  }

  /** @param {Game} game */
  #begin(game) {
    const before = this.own;
    this.own = game;
    if (game.isMatch) this.challenges = [];
    else this.#moveOn();
    // In a tournament the second game follows the first at once.
    if (before?.isMatch && before.result?.winner && !before.hasHadMenu && before.id !== game.id) {
      this.notice = { text: before.result.captions.recap, endsWithGame: true };
    }
  }

  /**
   * @param {Game} game
   * @param {GameEvent} event
   */
  #hearOwnGame(game, event) {
    const { type } = event;
    if (['start', 'position', 'prompt'].includes(type)) this.#enter('game');
    if (['start', 'prompt', 'move', 'undo', 'result'].includes(type)) this.isMoveDue = type === 'prompt';
    if (type === 'result' && this.notice?.endsWithGame) this.notice = null;
    if (event.type === 'hint') this.notice = { text: event.captions.notice, endsWithGame: true };
    // The server says what accepting costs only once, as the challenge is made.
    if (type === 'result' || (event.type === 'move' && event.by === 'you')) {
      this.challenges = this.challenges.map((challenge) => ({ ...challenge, gives_up_game: type === 'move' }));
    }
  }
}
