// Who is playing. Each tab keeps its own player's code, so that a reload carries on. The browser also
// remembers one player, whom a new tab offers. A guest's code soon runs out, so a guest is always
// remembered. A student's code lasts, so a student is remembered only on a device that they call their own.

import { keptInBrowser, keptInTab, keptJson } from '../common/kept.js';

/** @import { Farewell, Hello, Message } from './shapes.js' */

/**
 * @typedef {object} Known A player whom the page can become again.
 * @property {string} code
 * @property {string} name The generated name.
 * @property {string} label What a button calls them.
 * @property {boolean} isStudent
 */

/**
 * @typedef {object} TabExtras
 * @property {number} since When the tab became this player.
 * @property {number} [unloadedAt] When the tab was closed, reloaded or taken to another page.
 * @property {boolean} [hasAnswered] The student has said whose device this is.
 */

/** A reload begins before the old page is unloaded. This allows for the two clocks to differ. */
const RELOAD_SLACK_MS = 1000;
/** @type {Farewell[]} After these the tab's code is of no use, or must not be used without asking. */
const ENDS_OF_A_STAY = ['quit', 'removed', 'code_replaced'];

/** @type {import('../common/kept.js').KeptJson<Known & TabExtras>} */
const inTab = keptJson(keptInTab('playing'));
/** @type {import('../common/kept.js').KeptJson<Known>} */
const inBrowser = keptJson(keptInBrowser('remembered'));

/**
 * When a player last asked to be forgotten. It is stored, and not sent, because a tab may be asleep.
 * @param {string} name
 */
const timeForgotten = (name) => keptInBrowser(`forgotten ${name}`);

// Earlier pages kept a student's code under these keys without asking, and browsers still hold it.
keptInBrowser('player').set(null);
keptInTab('resume').set(null);

export class Identity {
  /** Empty on a classic server, which has no names and no commands. */
  name = '';
  /** @type {string | null} */
  realName = null;
  isStudent = false;
  /** Whether the room has a class list, so that a guest may well have a code. */
  hasRoster = false;

  /** What the next connection resumes. */
  get code() {
    return inTab.get()?.code ?? null;
  }

  /** The player whom the page offers to carry on as. */
  get offered() {
    return inTab.get() ?? inBrowser.get();
  }

  get isGuestsTab() {
    return inTab.get()?.isStudent === false;
  }

  /** Whether a new tab would offer this tab's player. */
  get isRemembered() {
    return this.code !== null && inBrowser.get()?.code === this.code;
  }

  get needsDeviceQuestion() {
    const player = inTab.get();
    return player !== null && player.isStudent && !player.hasAnswered && !this.isRemembered;
  }

  /** Whether this tab's player has asked, in another tab, to be forgotten. */
  get isForgottenElsewhere() {
    const player = inTab.get();
    return player !== null && Number(timeForgotten(player.name).get()) > player.since;
  }

  /**
   * Whether the tab was closed or left, and has been brought back with a code that should have gone with it.
   * A browser restores a tab's storage with the tab.
   * @param {number} loadBeganAt
   */
  hasOutlivedItsTab(loadBeganAt) {
    const player = inTab.get();
    if (!player?.isStudent || !player.unloadedAt || this.isRemembered) return false;
    return loadBeganAt > player.unloadedAt + RELOAD_SLACK_MS;
  }

  /** @param {number | undefined} unloadedAt Undefined while the page is on show. */
  noteUnloaded(unloadedAt) {
    this.#amend({ unloadedAt });
  }

  /** @param {boolean} isOwn */
  answerDeviceQuestion(isOwn) {
    this.#amend({ hasAnswered: true });
    if (isOwn) this.#remember();
    else if (this.isRemembered) inBrowser.set(null);
  }

  carryOnAsOffered() {
    const { offered } = this;
    if (offered && !inTab.get()) inTab.set({ ...offered, since: Date.now() });
  }

  /** Makes this tab nobody. Whoever the browser remembers is still offered. */
  leaveTab() {
    inTab.set(null);
    this.name = '';
    this.realName = null;
    this.isStudent = false;
  }

  /** Stops offering the player on offer. If they are playing in another tab, they carry on there. */
  dropOffered() {
    if (inBrowser.get()?.code === this.offered?.code) inBrowser.set(null);
    this.leaveTab();
  }

  /** Leaves nothing, in any tab, with which the next person could carry on as the player on offer. */
  forget() {
    const { offered } = this;
    if (offered) timeForgotten(offered.name).set(String(Date.now()));
    this.dropOffered();
  }

  /** @param {Message} message */
  hear(message) {
    if (message.type === 'hello') this.#greet(message);
    if (message.type === 'info' && message.topic === 'name') this.#rename(message.real_name ?? null);
    if (message.type === 'news' && message.event === 'renamed') this.#rename(message.real_name);
    if (message.type === 'goodbye' && ENDS_OF_A_STAY.includes(message.reason)) this.#endStay(message.reason);
    // A classic server has no use for a player remembered from another day.
    if (message.type === 'start' && !this.name) this.dropOffered();
  }

  /** @param {Hello} hello */
  #greet({ resume: code, name, real_name, student, has_roster, resumed }) {
    const before = inTab.get();
    if (before?.code !== code) {
      // A guest's code dies when they become someone else, and a code that was not resumed is dead already.
      if (this.isRemembered && (!before?.isStudent || !resumed)) inBrowser.set(null);
      inTab.set({ code, name, label: name, isStudent: student, since: Date.now() });
    }
    this.name = name;
    this.isStudent = student;
    this.hasRoster = has_roster;
    this.#rename(real_name);
  }

  /** @param {string | null} realName */
  #rename(realName) {
    this.realName = realName;
    this.#amend({ label: realName ?? this.name });
    // A guest does not push out the student whose device this is.
    const isGuestToRemember = !this.isStudent && !inBrowser.get()?.isStudent;
    if (isGuestToRemember || this.isRemembered) this.#remember();
  }

  /** @param {Farewell} reason */
  #endStay(reason) {
    const doesCodeLast = reason === 'quit' && this.isStudent;
    if (!doesCodeLast) {
      if (this.code) this.dropOffered();
    } else if (this.isRemembered) {
      this.leaveTab();
    } else {
      this.forget();
    }
  }

  #remember() {
    const player = inTab.get();
    if (!player) return;
    const { code, name, label, isStudent } = player;
    inBrowser.set({ code, name, label, isStudent });
  }

  /** @param {Partial<Known & TabExtras>} change */
  #amend(change) {
    const player = inTab.get();
    if (player) inTab.set({ ...player, ...change });
  }
}
