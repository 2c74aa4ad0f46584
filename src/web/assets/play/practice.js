// Practice: how far the player is in each skill, and what their last puzzle taught.

import { button, byId, html, redraw, showText } from '../common/dom.js';
import { withFigures } from './replies.js';

/** @import { Message, ProgressCaptions, PuzzleReport, SkillCaptions, SkillReport } from './shapes.js' */
/** @import { State } from './state.js' */
/** @import { Status } from './status.js' */

/** @typedef {SkillReport & {captions: SkillCaptions}} WordedSkill */
/** @typedef {PuzzleReport & {text: string, captions: ProgressCaptions}} Report */

export class Practice {
  /** @type {WordedSkill[]} */
  skills = [];
  /** @type {Report | null} */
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
    if ('skills' in message) {
      this.skills = message.skills.map((skill, at) => ({ ...skill, captions: message.captions.skills[at] }));
    }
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
export function masteryOf({ practice, game, phase, paused }) {
  const mastery = practice.report?.captions.mastery;
  if (!mastery || !game?.result || phase !== 'game' || paused) return null;
  return { ...mastery, tone: 'you' };
}

/** @param {Report} report */
const lessonOf = ({ captions, explanation, text }) => captions.mastery?.next ?? explanation ?? text;

/**
 * A dot for each puzzle of the streak that masters a skill.
 * @param {WordedSkill} skill
 */
function pips(skill) {
  const pip = (/** @type {number} */ at) => html('i', skill.mastered || at < skill.streak ? { class: 'won' } : {});
  const row = Array.from({ length: skill.goal }, (_, at) => pip(at));
  return html('span', { class: 'pips', role: 'img', 'aria-label': skill.captions.streak }, ...row);
}

/** @param {Report | null} report */
function drawLesson(report) {
  byId('lesson').hidden = !report;
  byId('lesson').classList.toggle('missed', Boolean(report?.explanation));
  byId('medal').hidden = !report?.newly_mastered;
  const words = report ? lessonOf(report) : '';
  redraw(byId('lesson'), words, () => withFigures(words));
}

/** @param {State} state */
export function drawPractice({ practice: { skills, report }, game, refused }) {
  const current = skills.find(({ skill }) => skill === game?.skill);
  byId('open-skills').hidden = refused.includes('practice');
  byId('progress').hidden = !current;
  byId('progress').toggleAttribute('disabled', refused.includes('skills'));
  redraw(byId('progress'), [skills, current], () =>
    skills.map((one) => {
      const look = `${one === current ? 'current' : ''} ${one.mastered ? 'mastered' : ''}`;
      return html('span', { class: look }, one.skill, ' ', pips(one));
    }),
  );
  drawLesson(game?.skill ? report : null);

  const isStreakAtStake = current && current.streak > 0 && !current.mastered && !game?.result;
  const warning = isStreakAtStake ? 'Leaving this puzzle ends your streak.' : null;
  for (const element of document.querySelectorAll('.streak-warning')) {
    if (element instanceof HTMLElement) showText(element, warning);
  }
}

/**
 * @param {WordedSkill[]} skills
 * @param {(line: string) => void} send
 */
export function skillButtons(skills, send) {
  return skills.map((one) => {
    const choice = button(one.skill, () => send(`practice ${one.skill}`));
    choice.append(' ', pips(one), ' ', html('span', { class: 'note' }, one.captions.note));
    return choice;
  });
}
