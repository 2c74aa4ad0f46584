// The dialogue, as a terminal shows it.

import { byId, html } from '../common/dom.js';
import { layOut } from './replies.js';

/** @import { Message } from './shapes.js' */

const MOST_ENTRIES = 400;
/** Within this many pixels of the end, the reader is taken to be following along. */
const NEAR_END = 40;

const log = byId('transcript');
let isFollowing = true;
let lastTop = 0;

function follow() {
  if (isFollowing) log.scrollTop = log.scrollHeight;
  lastTop = log.scrollTop;
}

log.addEventListener('scroll', () => {
  const isAtEnd = log.scrollHeight - log.scrollTop - log.clientHeight < NEAR_END;
  isFollowing = isAtEnd || (isFollowing && log.scrollTop >= lastTop);
  lastTop = log.scrollTop;
});
new ResizeObserver(follow).observe(log);

/**
 * @param {string} kind
 * @param {(Node | string)[]} content
 */
function addEntry(kind, ...content) {
  log.append(html('div', { class: kind }, ...content));
  if (log.childElementCount > MOST_ENTRIES) log.firstElementChild?.remove();
  follow();
}

/** @param {Message & {type: 'position'}} position */
function speak({ piles }) {
  if (piles.length === 1) return `${piles[0]} left.`;
  return piles.map((held, at) => `Pile ${at + 1} has ${held}.`).join(' ');
}

/**
 * @param {Message} message
 * @param {string} own The player's name.
 */
export function addMessage(message, own) {
  const text = message.text.replace(/^\n+|\n+$/g, '');
  if (!text) return;
  if (message.type !== 'position') {
    addEntry(message.type, ...layOut(message, own));
    return;
  }
  // A screen reader would make one long vowel of a row of chips.
  const seen = html('span', { 'aria-hidden': 'true' }, text);
  addEntry(message.type, seen, html('span', { class: 'unseen' }, speak(message)));
}

export const clearTranscript = () => log.replaceChildren();

/** @param {string} line What the player has sent. */
export function addAnswer(line) {
  const last = log.lastElementChild;
  const answer = html('kbd', {}, line);
  isFollowing = true;
  if (last?.matches('.prompt') && !last.querySelector(':scope > kbd')) last.append(answer);
  else addEntry('answer', answer);
  follow();
}
