// Who is playing. Each tab keeps its own player's code. The browser also remembers the last player,
// so that a new tab can offer to carry on as them.

import { keptInBrowser, keptInTab } from '../common/kept.js';

/** @import { Farewell, Message } from './shapes.js' */

export class Identity {
  /** Empty on a classic server, which has no names and no commands. */
  name = '';
  /** @type {string | null} */
  realName = null;
  isStudent = false;
  #code = keptInTab('resume');
  #last = keptInBrowser('player');

  /** What the next connection resumes. */
  get code() {
    return this.#code.get();
  }

  set code(code) {
    this.#code.set(code);
  }

  /** @returns {{code: string, name: string} | null} */
  get remembered() {
    try {
      const { code, name } = JSON.parse(this.#last.get() ?? '');
      return typeof code === 'string' && typeof name === 'string' ? { code, name } : null;
    } catch {
      return null;
    }
  }

  /** Leaves nothing in the browser with which the next person could carry on as this player. */
  forget() {
    this.#last.set(null);
    [this.code, this.name, this.isStudent] = [null, '', false];
  }

  /** @param {Message} message */
  hear(message) {
    if (message.type === 'hello') {
      [this.code, this.name, this.isStudent] = [message.resume, message.name, message.student];
      this.#remember(message.real_name);
    }
    if (message.type === 'info' && message.topic === 'name') this.#remember(message.real_name ?? null);
    if (message.type === 'news' && message.event === 'renamed') this.#remember(message.real_name);
    if (message.type === 'goodbye') this.#hearGoodbye(message.reason);
    // A classic server has no use for a player remembered from another day.
    if (message.type === 'start' && !this.name) this.forget();
  }

  /** @param {string | null} realName */
  #remember(realName) {
    this.realName = realName;
    this.#last.set(JSON.stringify({ code: this.code, name: realName ?? this.name }));
  }

  /** @param {Farewell} reason */
  #hearGoodbye(reason) {
    if (!['quit', 'removed', 'code_replaced'].includes(reason)) return;
    // A student's code lasts, but whoever reloads this tab after they have left must be asked.
    const lasts = reason === 'quit' && this.isStudent;
    if (lasts) this.#remember(this.realName);
    else if (this.remembered?.code === this.code) this.#last.set(null);
    this.code = null;
  }
}

/** The code in a link such as a student's slip has. It must not stay in the address bar. */
export function takeLinkedCode() {
  const code = location.hash.slice(1).replace(/%20/g, ' ');
  if (code) history.replaceState(null, '', location.pathname + location.search);
  return code;
}
