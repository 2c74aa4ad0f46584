// Reads a game's description, as the server spells it.

/**
 * @typedef {object} Rules
 * @property {'chip' | 'square'} noun
 * @property {number[]} piles Empty when each player chooses a size.
 * @property {number} maxTake
 * @property {boolean} misere
 */

const CLASSIC_SQUARES = 6;
const CLASSIC_SQUARES_MAX = 3;

/**
 * @param {string} game Such as `chips 3 4 5 max=2 misere`.
 * @returns {Rules}
 */
export function readRules(game) {
  const words = game.split(' ');
  const numbers = words.filter((word) => /^\d+$/.test(word)).map(Number);
  const max = Number(/\bmax=(\d+)/.exec(game)?.[1]);
  const misere = words.includes('misere');
  if (words[0] === 'squares') {
    const piles = [numbers[0] ?? CLASSIC_SQUARES];
    return { noun: 'square', piles, maxTake: max || CLASSIC_SQUARES_MAX, misere };
  }
  const piles = numbers.length === 1 ? [numbers[0], numbers[0]] : numbers;
  return { noun: 'chip', piles, maxTake: max || Infinity, misere };
}

/**
 * @param {Rules} rules
 * @returns {[string, string]} How to move, and how it ends.
 */
export function explainRules({ noun, maxTake, misere }) {
  const limited = maxTake === 1 ? `one ${noun}` : `1 to ${maxTake} ${noun}s`;
  const amount = maxTake === Infinity ? `any number of ${noun}s` : limited;
  return [
    noun === 'chip' ? `Take ${amount} from one pile.` : `Fill ${amount} each turn.`,
    `The last ${noun} ${misere ? 'loses' : 'wins'}.`,
  ];
}
