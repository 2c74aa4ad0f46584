// Becoming a player, and ceasing to be one: by a code, by a link, by leaving, or by being forgotten.

import { Connection } from './connection.js';
import { leaveLink, takeLinkedCode } from './link.js';

/** @import { Message } from './shapes.js' */
/** @import { State } from './state.js' */

/**
 * @typedef {object} Page
 * @property {(change?: () => void) => void} update
 * @property {(message: Message) => void} heard
 * @property {() => void} clearPrivate Removes what one person has typed or been shown.
 * @property {() => void} askForCode
 */

export class Session {
  #state;
  #page;
  #connection;
  /**
   * A code that was given while there was no connection. The tab keeps it only once the server has taken it.
   * @type {string | null}
   */
  #untriedCode = null;
  /**
   * The code of a link that a guest opened. They give it once they are back, so that their work goes with them.
   * @type {string | null}
   */
  #linkedCode = null;

  /**
   * @param {State} state
   * @param {Page} page
   */
  constructor(state, page) {
    this.#state = state;
    this.#page = page;
    this.#connection = new Connection({
      code: () => this.#untriedCode ?? state.player.code,
      opened: () => page.update(() => state.open()),
      closed: (willRetry) => page.update(() => state.close(willRetry)),
      blocked: (nc) => page.update(() => (state.wayAround = nc)),
      heard: (message) => this.#hear(message),
    });
  }

  start() {
    const { player } = this.#state;
    addEventListener('hashchange', () => {
      if (!leaveLink()) this.#followLink();
    });
    addEventListener('storage', () => {
      if (player.isForgottenElsewhere) this.leave();
      // Another tab may have changed whom this one offers to carry on as.
      this.#page.update();
    });
    addEventListener('pagehide', () => player.noteUnloaded(Date.now()));
    // The Back button may bring the whole page back from memory, without loading it.
    addEventListener('pageshow', ({ persisted }) => {
      if (persisted) this.#dropStaleCode(Date.now());
    });

    const wasStale = this.#dropStaleCode(performance.timeOrigin);
    if (leaveLink() || this.#followLink()) return;
    // Computers are shared, so a new tab asks who is playing. Connecting first would make a stray guest.
    if (wasStale || (!player.code && player.offered)) this.#ask();
    else this.connect();
  }

  /**
   * @param {string} line
   * @returns {boolean} Whether there was a connection to send it on.
   */
  send(line) {
    return this.#connection.send(line);
  }

  connect() {
    if (this.#state.link === 'closed') this.#page.update(() => this.#state.beginConnecting());
    this.#connection.open();
  }

  /**
   * Becomes the player who has this code. It is not echoed, since others may see the screen.
   * @param {string} code
   */
  resume(code) {
    this.#page.update(() => this.#state.giveCode());
    if (this.send(`resume ${code}`)) return;
    this.#untriedCode = code;
    // An attempt that is under way bears the tab's own code.
    this.#connection.close();
    this.connect();
  }

  carryOn() {
    this.#state.player.carryOnAsOffered();
    this.connect();
  }

  playAsSomeoneElse() {
    this.#page.clearPrivate();
    this.#state.player.dropOffered();
    this.connect();
  }

  /** Hangs up as closing the tab does, so the server keeps the game, the streak and the round. */
  leave() {
    this.#untriedCode = null;
    this.#linkedCode = null;
    this.#connection.close();
    this.#page.clearPrivate();
    this.#page.update(() => {
      this.#state.player.leaveTab();
      this.#state.leave();
    });
  }

  leaveAndForget() {
    // Nobody should be kept waiting for a guest who has thrown their code away.
    if (!this.#state.player.isStudent) this.send('quit');
    this.#state.player.forget();
    this.leave();
  }

  /** @param {Message} message */
  #hear(message) {
    const isWrongCode = message.type === 'error' && message.code === 'bad_code';
    if (isWrongCode && this.#untriedCode !== null) {
      // The server would go on to make a guest of someone who has only mistyped.
      this.#untriedCode = null;
      this.#connection.close();
      this.#ask();
      this.#page.update(() => (this.#state.notice = { text: message.text, isBad: true }));
      this.#page.askForCode();
      return;
    }
    // A classic server takes no code, and begins with something other than a hello.
    if (message.type !== 'goodbye') this.#untriedCode = null;
    this.#page.heard(message);
    if (this.#linkedCode !== null) {
      this.resume(this.#linkedCode);
      this.#linkedCode = null;
    }
  }

  #ask() {
    this.#page.update(() => this.#state.askWhoIsPlaying());
  }

  /**
   * @param {number} loadBeganAt
   * @returns {boolean} Whether the tab had a code that it may no longer use.
   */
  #dropStaleCode(loadBeganAt) {
    const { player } = this.#state;
    const isStale = player.isForgottenElsewhere || player.hasOutlivedItsTab(loadBeganAt);
    if (isStale) this.leave();
    player.noteUnloaded(undefined);
    return isStale;
  }

  /** @returns {boolean} Whether a link gave a code. */
  #followLink() {
    const code = takeLinkedCode();
    if (!code) return false;
    const { player, link } = this.#state;
    if (code === player.code) {
      this.connect();
    } else if (player.isGuestsTab && link !== 'open') {
      this.#linkedCode = code;
      this.connect();
    } else {
      this.resume(code);
    }
    return true;
  }
}
