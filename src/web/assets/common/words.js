// Phrases that more than one page uses.

/** @import { Card, Entry, Replay, Sentence, Who } from './shapes.js' */

/**
 * @param {number} count
 * @param {string} noun
 * @param {string} [plural]
 */
export function counted(count, noun, plural = `${noun}s`) {
  return `${count} ${count === 1 ? noun : plural}`;
}

/** @param {string} word */
export const capitalized = (word) => word[0].toUpperCase() + word.slice(1);

/**
 * @param {(string | number)[]} items
 * @param {'and' | 'or'} joint
 */
export function listed(items, joint) {
  return items.length > 1 ? `${items.slice(0, -1).join(', ')} ${joint} ${items[items.length - 1]}` : items.join('');
}

/** @param {number} seconds */
export const minutesAndSeconds = (seconds) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;

/** @param {Who | null} who */
export function nameOf(who) {
  return who ? (who.real_name ?? who.name) : 'Computer';
}

/** The states of those who are not here, in the order in which the console lists them. */
export const AWAY = ['dropped', 'left', 'absent', 'removed'];

/** @param {Entry} entry */
export const isHere = ({ state }) => !AWAY.includes(state);

const LONGEST_SUBJECT = 22;

/**
 * A long name must not push the rest of its sentence off the screen.
 * @param {Who | null} who
 */
function subjectOf(who) {
  const letters = [...nameOf(who)];
  return letters.length > LONGEST_SUBJECT ? `${letters.slice(0, LONGEST_SUBJECT - 1).join('')}…` : nameOf(who);
}

/**
 * Puts a player's name into a sentence that the server has worded.
 * @param {Card} card
 * @param {Sentence | null} sentence
 */
function spell({ players }, sentence) {
  if (sentence === null) return '';
  return sentence.subject === null ? sentence.text : `${subjectOf(players[sentence.subject])} ${sentence.text}`;
}

/** @param {Card} card */
export const outcomeOf = (card) => spell(card, card.outcome);

/** @param {Replay} replay */
export const lastMoveOf = (replay) => spell(replay, replay.story);

/** @param {Replay} replay */
export const verdictOf = (replay) => spell(replay, replay.verdict);
