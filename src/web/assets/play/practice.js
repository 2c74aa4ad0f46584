// Practice: how far the player is in each skill, and what their last puzzle taught.

import { button, byId, html, redraw, showText } from '../common/dom.js';
import { counted } from '../common/words.js';
import { withFigures } from './replies.js';

/** @import { Message, PuzzleReport, SkillReport } from './shapes.js' */

export class Practice {
  /** @type {SkillReport[]} */
  skills = [];
  /** @type {(PuzzleReport & {text: string}) | null} */
  report = null;
  /** The report of a puzzle that was left for another comes with the new one, and stays for it. */
  #isReportRead = false;

  get isBegun() {
    return this.skills.some(({ attempts }) => attempts > 0);
  }

  /** @param {Message} message */
  hear(message) {
    if ('skills' in message) this.skills = message.skills;
    if (message.type === 'progress' && 'outcome' in message) [this.report, this.#isReportRead] = [message, false];
    if (message.type === 'prompt') this.#isReportRead = true;
    if (message.type === 'info' && message.topic === 'puzzle' && this.#isReportRead) this.report = null;
    if (message.type === 'start' && !message.watching) this.report = null;
  }
}

/** @param {SkillReport} skill */
const standingOf = ({ mastered, streak, goal }) => (mastered ? 'mastered' : `${streak} of ${goal} in a row`);

/** @param {SkillReport} skill */
function pips(skill) {
  const pip = (/** @type {number} */ at) => html('i', skill.mastered || at < skill.streak ? { class: 'won' } : {});
  const row = Array.from({ length: skill.goal }, (_, at) => pip(at));
  return html('span', { class: 'pips', role: 'img', 'aria-label': standingOf(skill) }, ...row);
}

/**
 * @param {Practice} practice
 * @param {string | null} current The skill of the puzzle on the screen.
 * @param {boolean} isOpen Whether that puzzle is unfinished.
 */
export function drawPractice({ skills, report }, current, isOpen) {
  byId('progress').hidden = !current || skills.length === 0;
  redraw(byId('progress'), [skills, current], () =>
    skills.map((one) => {
      const look = `${one.skill === current ? 'current' : ''} ${one.mastered ? 'mastered' : ''}`;
      return html('span', { class: look }, one.skill, ' ', pips(one));
    }),
  );
  const taught = current ? report : null;
  byId('lesson').hidden = !taught;
  byId('lesson').classList.toggle('missed', Boolean(taught?.explanation));
  const words = taught?.explanation ?? taught?.text ?? '';
  redraw(byId('lesson'), words, () => withFigures(words));

  const atStake = skills.find((one) => isOpen && one.skill === current && one.streak > 0 && !one.mastered);
  for (const warning of document.querySelectorAll('.streak-warning')) {
    if (warning instanceof HTMLElement) showText(warning, atStake ? 'Leaving this puzzle ends your streak.' : null);
  }
}

/**
 * @param {SkillReport[]} skills
 * @param {(line: string) => void} send
 */
export function skillButtons(skills, send) {
  return skills.map((one) => {
    const record = one.attempts > 0 ? ` · solved ${one.solved} of ${counted(one.attempts, 'puzzle')}` : '';
    const choice = button(one.skill, () => send(`practice ${one.skill}`));
    choice.append(' ', pips(one), ' ', html('span', { class: 'note' }, one.title + record));
    return choice;
  });
}
