// Carries out the teacher's actions one at a time, each once, and says how each went.

import { byId, onSubmit, showText } from '../common/dom.js';
import { Refusal } from './api.js';

/**
 * @typedef {() => Promise<string | void>} Action It may return a line that says what it did.
 * @typedef {(text: string, kind: 'good' | 'bad') => void} Tell
 */

const TOAST_MS = { good: 4000, bad: 10_000 };

/** Fires `stale` when the page should be brought up to date at once. */
export const actions = new EventTarget();
export const askForRefresh = () => actions.dispatchEvent(new Event('stale'));

let queue = Promise.resolve();
let begun = 0;
let finished = 0;
/** @type {number | undefined} */
let toastTimer;

/** @type {Tell} */
export function toast(text, kind) {
  showText(byId('toast'), text);
  byId('toast').className = kind;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (byId('toast').hidden = true), TOAST_MS[kind]);
}

/**
 * For what changes nothing, and so need not make a Pause wait behind it.
 * @param {Action} action
 * @param {Tell} [tell]
 */
export async function attempt(action, tell = toast) {
  try {
    const report = await action();
    if (report) tell(report, 'good');
  } catch (error) {
    tell(error instanceof Refusal ? error.message : 'The server did not answer.', 'bad');
  }
}

/**
 * @param {Action} action
 * @param {Tell} [tell]
 */
export function act(action, tell) {
  begun += 1;
  queue = queue.then(async () => {
    await attempt(action, tell);
    finished += 1;
    askForRefresh();
  });
  return queue;
}

/**
 * An answer that was on its way during an action may be from before it, and would flip a switch back.
 * @returns {() => boolean} Whether no action has been under way since this call.
 */
export function watchForActions() {
  const finishedBefore = finished;
  return () => begun === finishedBefore;
}

/**
 * Connects buttons and forms, by id. One that is still at work ignores a second press.
 * @param {Record<string, () => unknown>} handlers
 */
export function connect(handlers) {
  for (const [id, handle] of Object.entries(handlers)) {
    let isBusy = false;
    const press = async () => {
      if (isBusy) return;
      isBusy = true;
      try {
        await handle();
      } finally {
        isBusy = false;
      }
    };
    if (byId(id) instanceof HTMLFormElement) onSubmit(id, press);
    else byId(id).addEventListener('click', press);
  }
}

/**
 * The second click of a pair would repeat or undo the first, or land on whatever the first brought up.
 * @param {MouseEvent} event
 */
export function ignoreSecondClick(event) {
  const control = event.target instanceof Element && event.target.closest('button, label, [role="switch"]');
  if (event.detail < 2 || !control || control.hasAttribute('data-repeats')) return;
  event.preventDefault();
  event.stopPropagation();
}
