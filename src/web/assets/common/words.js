// Names, counts and sentences, as more than one page spells them.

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

/** @param {Who} who */
export const nameOf = (who) => who.real_name ?? who.name;

/**
 * @param {Card} card
 * @param {number} side
 */
export function nameOfSide({ players, computer }, side) {
  const who = players[side];
  return who ? nameOf(who) : computer;
}

/** The states of those who are not here, in the order in which the console lists them. */
export const AWAY = ['dropped', 'left', 'absent', 'removed'];

/** @param {Entry} entry */
export const isHere = ({ state }) => !AWAY.includes(state);

const LONGEST_SUBJECT = 22;

/**
 * A long name must not push the rest of its sentence off the screen.
 * @param {string} name
 */
function shortened(name) {
  const letters = [...name];
  return letters.length > LONGEST_SUBJECT ? `${letters.slice(0, LONGEST_SUBJECT - 1).join('')}…` : name;
}

/**
 * Puts a player's name into a sentence that the server has worded.
 * @param {Card} card
 * @param {Sentence | null} sentence
 */
function spell(card, sentence) {
  if (sentence === null) return '';
  if (sentence.subject === null) return sentence.text;
  return `${shortened(nameOfSide(card, sentence.subject))} ${sentence.text}`;
}

/** @param {Card} card */
export const outcomeOf = (card) => spell(card, card.outcome);

/** @param {Replay} replay */
export const lastMoveOf = (replay) => spell(replay, replay.story);

/** @param {Replay} replay */
export const verdictOf = (replay) => spell(replay, replay.verdict);
