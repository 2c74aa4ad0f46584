// Decides who is stuck.

import { counted } from '../common/words.js';

/** @import { Student } from '../common/shapes.js' */

/** @typedef {Student & {trouble: string, urgency: number}} Assessed */

const LONG_WAIT_SECONDS = 45;
/** Slips, not losses: classic chips cannot be won, and losing it is the lesson. */
const MANY_SLIPS = 3;

/** @type {Partial<Record<Student['state'], string>>} */
const STALLED = { playing: 'No move for', starting: 'Not started for', waiting: 'No opponent for' };

/**
 * The server times only a move that is due, so other waits are timed from when they were first seen.
 * @type {Map<string, {stage: string, seconds: number}>}
 */
let waits = new Map();
let assessedAt = Date.now();

/** @param {number} seconds */
function clock(seconds) {
  return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, '0')}`;
}

/**
 * @param {Student} student
 * @param {number} secondsInState
 */
function troubleOf({ state, bot, turn_seconds, wins, thrown_away }, secondsInState) {
  const waited = state === 'playing' ? (turn_seconds ?? 0) : secondsInState;
  if (bot || state === 'left' || state === 'dropped') return { trouble: '', urgency: 0 };
  if (STALLED[state] && waited >= LONG_WAIT_SECONDS) {
    return { trouble: `${STALLED[state]} ${clock(waited)}`, urgency: 2 };
  }
  if (wins === 0 && thrown_away >= MANY_SLIPS) {
    return { trouble: `${counted(thrown_away, 'slip')}, no win yet`, urgency: 1 };
  }
  return { trouble: '', urgency: 0 };
}

/**
 * @param {Student[]} students
 * @param {boolean} isPaused
 * @returns {Assessed[]}
 */
export function assess(students, isPaused) {
  const [before, elapsed] = [waits, isPaused ? 0 : (Date.now() - assessedAt) / 1000];
  [waits, assessedAt] = [new Map(), Date.now()];
  return students.map((student) => {
    const [stage, wait] = [`${student.state} ${student.games}`, before.get(student.name)];
    const seconds = wait?.stage === stage ? wait.seconds + elapsed : 0;
    waits.set(student.name, { stage, seconds });
    return { ...student, ...troubleOf(student, seconds) };
  });
}
