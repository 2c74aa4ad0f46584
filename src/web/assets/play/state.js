// What the player's screen shows, worked out from the server's messages.

import { keptInTab } from '../common/kept.js';
import { Game } from './game.js';
import { Identity } from './identity.js';
import { Practice } from './practice.js';

/** @import { Challenge, GameEvent, Goodbye, Info, MenuItem, Message, News, Question } from './shapes.js' */
/** @import { Control, Countdown, TournamentStatus } from './shapes.js' */

/**
 * @typedef {object} Notice It stays until the player does something.
 * @property {string} text
 * @property {boolean} [isBad]
 * @property {boolean} [endsWithGame]
 * @property {{label: string, line: string}} [offer]
 */

/** @type {Record<Question['kind'], State['phase']>} */
const PHASE_OF = { size: 'size', order: 'order', menu: 'game', resume: 'door' };
const NEWS_TO_NOTICE = [
  'game_set',
  'played_as_guest',
  'games_brought',
  'game_expired',
  'progress_not_kept',
  'signed_in',
  'game_locked',
  'practice_set',
  'practice_locked',
  'paired',
  'renamed',
  'left',
  'challenge_over',
];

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
  /** @type {TournamentStatus | null} */
  tournament = null;
  /** Who is being waited for or watched. */
  other = '';
  offeredGame = '';
  /** @type {MenuItem[]} */
  menu = [];
  isMoveDue = false;
  /** A button's line has had no reply yet. */
  isBusy = false;
  paused = false;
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
    this.paused = false;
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
        if (this.tournament) this.tournament = message.you;
        break;
      case 'error':
        this.#hearError(message);
        break;
      case 'waiting':
        this.#enter('waiting');
        this.#moveOn();
        this.other = message.opponent ?? '';
        this.offeredGame = message.title;
        break;
      case 'watching':
        if (this.phase !== 'watching' || this.other !== message.name) this.watched = null;
        this.phase = 'watching';
        this.other = message.name;
        break;
      case 'challenge':
        this.dropChallenge(message.name);
        this.challenges.push(message);
        break;
      case 'info':
        return this.#hearInfo(message);
      case 'news':
        return this.#hearNews(message);
      case 'goodbye':
        this.goodbye = message;
        if (message.reason === 'room_closed') this.phase = 'door';
    }
  }

  /** @param {State['phase']} phase */
  #enter(phase) {
    if (this.phase === 'watching') this.absence = '';
    this.phase = phase;
  }

  /** A finished tournament stays on show until the player begins something else. */
  #moveOn() {
    if (this.tournament?.state === 'finished' && !this.#isCatchingUp) this.tournament = null;
  }

  /** @param {Question} question */
  #hearQuestion(question) {
    this.#enter(PHASE_OF[question.kind]);
    this.isMoveDue = false;
    if (question.kind === 'order') {
      this.puzzle = new Game({ ...question, id: 0, players: [this.player.name, 'computer'], last: null });
    }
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
    if (info.topic === 'declined') this.dropChallenge(info.name);
    // The phase usually follows the prompt, but in a pause none is sent.
    if (info.topic === 'welcome' || info.topic === 'puzzle') {
      this.#enter(info.topic === 'welcome' ? 'size' : 'order');
      this.#moveOn();
    }
    // This reply tells a guest that only their code makes their work count.
    if (info.topic === 'name' && this.player.hasRoster && !this.player.isStudent) this.notice = { text: info.text };
    if (info.topic === 'order') this.notice = { text: `Hint: ${info.advice}`, endsWithGame: true };
    if (this.own && (info.topic === 'award' || info.topic === 'not_counted')) this.own.verdict = info.text;
    if (info.topic === 'kept' || info.topic === 'discarded') this.notice = { text: info.text, endsWithGame: true };
  }

  /** @param {News & {text: string}} news */
  #hearNews(news) {
    const { event, text } = news;
    if (NEWS_TO_NOTICE.includes(event)) this.notice = { text };
    if (event === 'paused' || event === 'unpaused') this.paused = event === 'paused';
    if (news.event === 'dropped') {
      // The clock says for how much longer, and nothing said of the game before is still true.
      this.absence = `${news.name} lost their connection. Waiting for them to come back.`;
      if (this.notice?.endsWithGame) this.notice = null;
    }
    if (event === 'returned') {
      this.absence = '';
      this.notice = { text, endsWithGame: true };
    }
    if (event === 'turn_warning') this.notice = { text: 'Your time is running out.', isBad: true, endsWithGame: true };
    if (event === 'announcement' || event === 'announcement_cleared') this.#hearAnnouncement(text);
    if (event === 'learned' && this.own) this.own.learned = `The computer has learned: “${text}”`;
    if (news.event === 'signed_in') {
      for (const game of [this.own, this.watched]) game?.rename(news.guest, news.name);
    }
    if (event === 'round_begins') this.notice = null;
    if (news.event === 'tournament') this.tournament = news;
    if (news.event === 'offer_lost') this.notice = { text, offer: { label: 'Wait again', line: `match ${news.game}` } };
    if (news.event === 'challenge_over' && ['withdrawn', 'lapsed'].includes(news.why)) this.dropChallenge(news.name);
  }

  /** @param {string} text */
  #hearAnnouncement(text) {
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
    if (!event.watching) this.#hearOwnGame(game, event);
    // Watching ends with the game and its drawing disappears, so the result becomes a notice.
    else if (event.type === 'result') this.notice = { text: event.summary };
  }

  /** @param {Game} game */
  #begin(game) {
    const before = this.own;
    this.own = game;
    if (game.isMatch) this.challenges = [];
    else this.#moveOn();
    // In a tournament the second game follows the first at once.
    if (before?.isMatch && before.result?.winner && !before.hasHadMenu && before.id !== game.id) {
      this.notice = { text: `Your last game: ${before.result.summary}`, endsWithGame: true };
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
    if (event.type === 'hint') this.notice = { text: `Hint: ${event.advice}`, endsWithGame: true };
    // The server says what accepting costs only once, as the challenge is made.
    if (type === 'result' || (event.type === 'move' && event.by === 'you')) {
      this.challenges = this.challenges.map((challenge) => ({ ...challenge, gives_up_game: type === 'move' }));
    }
  }
}
