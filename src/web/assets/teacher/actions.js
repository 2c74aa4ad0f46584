// Carries out the teacher's actions one at a time, and says how each went.

import { byId, showText } from '../common/dom.js';
import { Refusal } from './api.js';

const TOAST_MS = { good: 4000, bad: 10_000 };

/** Fires `done` after each action. */
export const actions = new EventTarget();

let queue = Promise.resolve();
let [begun, finished] = [0, 0];
/** @type {number | undefined} */
let toastTimer;

/**
 * @param {string} text
 * @param {'good' | 'bad'} kind
 */
function toast(text, kind) {
  showText(byId('toast'), text);
  byId('toast').className = kind;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (byId('toast').hidden = true), TOAST_MS[kind]);
}

/** @param {() => Promise<string | void>} action It may return a line that says what it did. */
export function act(action) {
  begun += 1;
  queue = queue.then(async () => {
    try {
      const report = await action();
      if (report) toast(report, 'good');
    } catch (error) {
      toast(error instanceof Refusal ? error.message : 'The server did not answer.', 'bad');
    }
    finished += 1;
    actions.dispatchEvent(new Event('done'));
  });
}

/**
 * An answer that was on its way during an action may be from before it, and would flip a switch back.
 * @returns {() => boolean} Whether no action has been under way since this call.
 */
export function watchForActions() {
  const finishedBefore = finished;
  return () => begun === finishedBefore;
}
