// The one rule for what may be a code or a token, which the page never repeats on the screen.

const MASK = '••••-••••-••••';
/** A code has twelve symbols. One that has lost or gained a symbol gives nearly as much away. */
const FEWEST_SYMBOLS = 11;
const GROUPS = 3;
const SHORTEST_GROUP = 3;

const SECRET_COMMAND = /^\s*(resume|teach)\W+\S/i;
const DASHED_GROUPS = /\b[a-z\d]{3,5}-[a-z\d]{3,5}-[a-z\d]{2,5}\b/i;
/** Two groups in a row, or a run of as many symbols, with none of the letters that a code leaves out. */
const PARTS = /\b(?:[^\W_ilou]{3,5}-[^\W_ilou]{3,5}(?:-[^\W_ilou]{1,2})?|[^\W_ilou]{8,10})\b/gi;
const FOUR_CONSONANTS = /\b[^\W\d_aeiouy]{4}\b/i;
const GROUPS_CUT_SHORT = /\b[a-z\d]{4} [a-z\d]{4} [a-z\d]{2}\b/i;
/** These words are left in front of the mask, so that the player can see what they asked for. */
const KNOWN_COMMAND = /^\s*(resume|teach|name)\b/i;

/** @param {string} word */
const mixesLettersAndDigits = (word) => /[a-z]/i.test(word) && /\d/.test(word);

/**
 * Whether up to three words in a row have the length of a code, and are not ordinary words or numbers.
 * @param {string} line
 */
function hasMixedGroups(line) {
  const words = line.split(/[^a-z\d]+/i).filter((word) => word.length >= SHORTEST_GROUP);
  return words.some((_, first) => {
    const groups = words.slice(first, first + GROUPS);
    return groups.join('').length >= FEWEST_SYMBOLS && groups.some(mixesLettersAndDigits);
  });
}

/**
 * Whether it has most of a code in it. A double-barrelled name has vowels, and no digit.
 * @param {string} line
 */
function hasMostOfACode(line) {
  const parts = [...(line.match(PARTS) ?? []), ...(line.match(GROUPS_CUT_SHORT) ?? [])];
  return parts.some((part) => mixesLettersAndDigits(part) || FOUR_CONSONANTS.test(part));
}

/** @param {string} line */
export function mayHoldSecret(line) {
  // A phone's keyboard may give full-width letters and long dashes, which the server reads too.
  const plain = line.normalize('NFKC').replace(/\p{Pd}/gu, '-');
  return SECRET_COMMAND.test(plain) || DASHED_GROUPS.test(plain) || hasMixedGroups(plain) || hasMostOfACode(plain);
}

/**
 * The line as others may see it.
 * @param {string} line
 */
export function masked(line) {
  if (!mayHoldSecret(line)) return line;
  const command = KNOWN_COMMAND.exec(line)?.[1];
  return command ? `${command} ${MASK}` : MASK;
}
