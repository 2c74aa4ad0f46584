// Practice: how far the player is in each skill, and what their last puzzle taught.

import { button, byId, html, redraw, showText } from '../common/dom.js';
import { counted } from '../common/words.js';
import { withFigures } from './replies.js';

/** @import { Message, PuzzleReport, SkillReport } from './shapes.js' */
/** @import { State } from './state.js' */
/** @import { Status } from './status.js' */

export class Practice {
  /** @type {SkillReport[]} */
  skills = [];
  /** @type {(PuzzleReport & {text: string}) | null} */
  report = null;
  /** Leaving one puzzle for another sends the report and the new puzzle together, and both are shown. */
  #isReportRead = false;

  get isBegun() {
    return this.skills.some(({ attempts }) => attempts > 0);
  }

  /**
   * @param {Message} message
   * @param {boolean} isResuming A finished puzzle's report then comes before the `start` of its game.
   */
  hear(message, isResuming) {
    if ('skills' in message) this.skills = message.skills;
    if (message.type === 'progress' && 'outcome' in message) {
      this.report = message;
      this.#isReportRead = false;
    }
    if (message.type === 'hello') this.report = null;
    if (message.type === 'prompt') this.#isReportRead = true;
    if (message.type === 'info' && message.topic === 'puzzle' && this.#isReportRead) this.report = null;
    if (message.type === 'start' && !message.watching && !isResuming) this.report = null;
  }
}

/**
 * The headline for the puzzle that has just mastered a skill.
 * @param {State} state
 * @returns {Status | null}
 */
export function masteryOf({ practice: { report, skills }, game, phase, paused }) {
  if (!report?.newly_mastered || !game?.result || phase !== 'game' || paused) return null;
  const goal = skills.find(({ skill }) => skill === report.skill)?.goal;
  const detail = `That is ${goal} in a row, and you get a point.`;
  return { headline: `You have mastered ${report.skill}!`, detail, tone: 'you' };
}

/**
 * @param {PuzzleReport & {text: string}} report
 * @param {State} state
 */
function lessonOf({ newly_mastered, skill, explanation, text }, { practice, refused }) {
  if (!newly_mastered) return explanation ?? text;
  const next = practice.skills.find(({ mastered }) => !mastered);
  if (!next) return 'That is every skill. You can now win any game of Nim that can be won.';
  return refused.includes('skills') ? `The class stays on ${skill} for now.` : `Next comes ${next.skill}.`;
}

/** @param {SkillReport} skill */
const standingOf = ({ mastered, streak, goal }) => (mastered ? 'mastered' : `${streak} of ${goal} in a row`);

/** @param {SkillReport} skill */
function pips(skill) {
  const pip = (/** @type {number} */ at) => html('i', skill.mastered || at < skill.streak ? { class: 'won' } : {});
  const row = Array.from({ length: skill.goal }, (_, at) => pip(at));
  return html('span', { class: 'pips', role: 'img', 'aria-label': standingOf(skill) }, ...row);
}

/** @param {State} state */
export function drawPractice(state) {
  const { practice: { skills, report }, game } = state;
  const current = game?.skill ?? null;
  const isOpen = !game?.result;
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
  byId('medal').hidden = !taught?.newly_mastered;
  const words = taught ? lessonOf(taught, state) : '';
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
