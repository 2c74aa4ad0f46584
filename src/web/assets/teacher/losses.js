// A step that destroys something says so first. The server counts what would be lost, and words it.

import { confirmed } from '../common/confirm.js';
import { call } from './api.js';

/** @import { Losses } from './shapes.js' */

/** @typedef {{step: string} & Record<string, unknown>} Step A step's name, and the fields that its route takes. */

/**
 * @param {Step} step
 * @returns {Promise<Losses>}
 */
export const lossesOf = (step) => call('POST', 'preview', step);

/**
 * The lesson goes on while the teacher reads, and a yes does not cover people who were not counted.
 * @param {Losses} now
 * @param {Losses} agreed
 */
export function takesMorePeople(now, agreed) {
  return now.students + now.guests > agreed.students + agreed.guests;
}

/**
 * Asks the teacher if the step would lose anything. It throws the refusal that the step itself would get.
 * @param {Step} step
 * @param {{question: string, verb: string, note?: string}} words The note says what else the step does.
 * @returns {Promise<boolean>} Whether to go on.
 */
export async function mayGoOn(step, { question, verb, note }) {
  /** @param {Losses} losses */
  const ask = ({ sentence }) => confirmed(question, [sentence, note].filter(Boolean).join('\n'), verb);
  const counted = await lossesOf(step);
  if (!counted.loses) return true;
  if (!(await ask(counted))) return false;
  // It asks again only once, because a flood of guests may never pause.
  const now = await lossesOf(step);
  return takesMorePeople(now, counted) ? ask(now) : true;
}
