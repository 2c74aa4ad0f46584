// The WebSocket, which comes back by itself and resumes the same player.

import { request } from '../common/request.js';

/** @import { Board } from '../common/shapes.js' */
/** @import { Message } from './shapes.js' */

const BEAT_MS = 3000;
/** Heartbeats are counted, and not seconds, because a background tab's timers may stop for minutes. */
const MOST_SILENT_BEATS = 3;
const FIRST_RETRY_MS = 400;
const LONGEST_RETRY_MS = 5000;
const NORMAL_CLOSURE = 1000;
/** After these the page does not reconnect: that would undo them, or make two tabs fight over one player. */
const FINAL_GOODBYES = ['quit', 'removed', 'taken_over', 'code_replaced', 'idle'];

/**
 * @typedef {object} Listener
 * @property {() => string | null} code The player to resume.
 * @property {() => void} opened
 * @property {(message: Message) => void} heard
 * @property {(willRetry: boolean) => void} closed
 * @property {(nc: string | null) => void} blocked With the terminal's way in, if WebSockets alone are failing.
 */

export class Connection {
  #listener;
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {number | undefined} */
  #retry;
  #failures = 0;
  #silentBeats = 0;
  /** Whether to stay disconnected until `open` is called. */
  #isFinal = true;
  #wasGreeted = false;
  #hasOpened = false;
  /** The server answered over HTTP after the last attempt had failed. */
  #wasReachable = false;

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
    setInterval(() => this.#beat(), BEAT_MS);
    addEventListener('online', () => this.#wake());
    document.addEventListener('visibilitychange', () => this.#wake());
  }

  open() {
    if (this.#socket) return;
    clearTimeout(this.#retry);
    const url = new URL('ws?person=true', location.href);
    url.protocol = url.protocol.replace('http', 'ws');
    const code = this.#listener.code();
    if (code) url.searchParams.set('resume', code);
    this.#isFinal = false;
    this.#wasGreeted = false;
    this.#hasOpened = false;
    this.#silentBeats = 0;
    this.#socket = new WebSocket(url);
    this.#socket.onopen = () => {
      this.#hasOpened = true;
      this.#wasReachable = false;
      this.#listener.opened();
    };
    this.#socket.onmessage = (event) => this.#hear(JSON.parse(event.data));
    this.#socket.onclose = () => this.#drop();
  }

  /** Hangs up, and stays disconnected until `open` is called. */
  close() {
    this.#isFinal = true;
    clearTimeout(this.#retry);
    this.#drop();
  }

  /**
   * @param {string | Uint8Array<ArrayBuffer>} line
   * @returns {boolean} Whether there was a connection to send it on.
   */
  send(line) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(line);
    return true;
  }

  /** @param {Message} message */
  #hear(message) {
    this.#silentBeats = 0;
    if (message.type === 'pong') return;
    if (message.type === 'hello' || message.type === 'start') this.#failures = 0;
    if (message.type === 'hello') this.#wasGreeted = true;
    // A classic server sends no hello, and hangs up after its one game.
    if (message.type === 'result' && !this.#wasGreeted) this.#isFinal = true;
    if (message.type === 'goodbye') this.#isFinal = FINAL_GOODBYES.includes(message.reason);
    this.#listener.heard(message);
  }

  /** A network that has gone quiet closes nothing, so only an unanswered ping shows it. */
  #beat() {
    if (!this.#socket) return;
    this.#silentBeats += 1;
    if (this.#silentBeats > MOST_SILENT_BEATS) this.#drop();
    else if (this.#silentBeats > 1) this.send(new Uint8Array(1));
  }

  #wake() {
    if (!this.#isFinal && !document.hidden) this.open();
  }

  #drop() {
    if (!this.#socket) return;
    this.#socket.onopen = null;
    this.#socket.onmessage = null;
    this.#socket.onclose = null;
    this.#socket.close(NORMAL_CLOSURE);
    this.#socket = null;
    this.#listener.closed(!this.#isFinal);
    if (this.#isFinal) return;
    if (!this.#hasOpened) this.#diagnose();
    // Exponential backoff with jitter, so that a whole class does not retry at the same instant.
    const wait = Math.min(FIRST_RETRY_MS * 2 ** this.#failures, LONGEST_RETRY_MS);
    this.#failures += 1;
    this.#retry = setTimeout(() => this.open(), wait * (0.5 + Math.random() / 2));
  }

  /** If the server answers over HTTP both before and after a failed attempt, something is blocking WebSockets. */
  async #diagnose() {
    /** @type {Board | null} */
    const board = await request('api/board').then((response) => response.json()).catch(() => null);
    if (this.#hasOpened) return;
    const nc = board?.join?.nc ?? null;
    this.#listener.blocked(this.#wasReachable ? nc : null);
    this.#wasReachable = nc !== null;
  }
}
