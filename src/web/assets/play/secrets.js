// The one rule for what may be a code or a token, which the page never repeats on the screen.

const MASK = '••••-••••-••••';
/** A code has twelve symbols. One that has lost or gained a symbol gives nearly as much away. */
const FEWEST_SYMBOLS = 11;
const GROUPS = 3;
const SHORTEST_GROUP = 3;

const SECRET_COMMAND = /^\s*(resume|teach)\W+\S/i;
const DASHED_GROUPS = /\b[a-z\d]{3,5}-[a-z\d]{3,5}-[a-z\d]{2,5}\b/i;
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

/** @param {string} line */
export function mayHoldSecret(line) {
  // A phone's keyboard may give full-width letters and long dashes, which the server reads too.
  const plain = line.normalize('NFKC').replace(/\p{Pd}/gu, '-');
  return SECRET_COMMAND.test(plain) || DASHED_GROUPS.test(plain) || hasMixedGroups(plain);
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
