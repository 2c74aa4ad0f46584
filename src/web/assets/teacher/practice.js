// Starting everyone on practice.

import { html, redraw } from '../common/dom.js';
import { act, attempt, connect } from './actions.js';
import { call } from './api.js';
import { input, select } from './fields.js';
import { chooseView } from './listing.js';
import { mayGoOn } from './losses.js';

/** @import { Lesson } from './shapes.js' */

const skill = select('skill');
const lock = input('practice-lock');
/** What the two fields were last set from. Each follows the server only when its own part changes. */
let followedPractice = '';
let followedLock = '';

async function start() {
  const course = { skill: skill.value || null, lock: lock.checked };
  const words = { question: 'Start practice now?', verb: 'Start' };
  if (!(await mayGoOn({ step: 'practice', skill: course.skill }, words))) return;
  await act(async () => {
    await call('POST', 'practice', course);
    chooseView('skills');
    return `Everyone is practising ${course.skill ?? 'their next skill'}.`;
  });
}

/** @param {Lesson} lesson */
export function showPractice({ skills, practice, locked }) {
  redraw(skill, skills, () => [
    html('option', { value: '' }, 'Every skill, in order'),
    ...skills.map((name) => html('option', { value: name }, `Only ${name}`)),
  ]);
  const practiceNow = JSON.stringify(practice);
  const lockNow = JSON.stringify([practice, locked]);
  if (practice && practiceNow !== followedPractice) skill.value = practice.skill ?? '';
  if (practice && lockNow !== followedLock) lock.checked = locked;
  followedPractice = practiceNow;
  followedLock = lockNow;
}

connect({ 'practice-form': () => attempt(start) });
