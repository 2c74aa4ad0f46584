// Names for places where a long one is cut short. Two that begin alike must still differ.

import { nameOf } from '../common/words.js';

/** @import { Board, Who } from '../common/shapes.js' */

/** The narrowest tile shows about this many letters. */
const LETTERS_SHOWN = 12;
/** A word, with the space or hyphen that follows it. */
const WORD = /[^\s-]+[\s-]*/gu;

/** @type {string[]} */
let namesOnBoard = [];

/** @param {Board} board */
export function learnNames({ wall, people, tournament }) {
  const cards = [...wall, ...(tournament?.last_games ?? [])];
  const players = cards.flatMap((card) => card.players).filter((who) => who !== null);
  namesOnBoard = [...players, ...people.leaders, ...(tournament?.standings ?? [])].map(nameOf);
}

/**
 * The name, with initials for the words that it shares with a lookalike: "C. Williamson".
 * @param {Who} who
 */
export function distinctNameOf(who) {
  const name = nameOf(who);
  const lookalikes = namesOnBoard.filter((other) => other !== name && other.startsWith(name.slice(0, LETTERS_SHOWN)));
  if (name.length < LETTERS_SHOWN || lookalikes.length === 0) return name;
  const words = [...name.matchAll(WORD)].map(([word]) => word);
  const shortened = words.map((word, at) => {
    const beginning = words.slice(0, at + 1).join('');
    const isShared = at < words.length - 1 && lookalikes.some((other) => other.startsWith(beginning));
    return isShared ? `${[...word][0]}. ` : word;
  });
  return shortened.join('');
}
