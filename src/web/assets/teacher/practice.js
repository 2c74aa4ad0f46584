// Starting everyone on practice.

import { html, redraw } from '../common/dom.js';
import { act, connect } from './actions.js';
import { mayMoveOn } from './activities.js';
import { call } from './api.js';
import { input, select } from './fields.js';
import { chooseView } from './listing.js';

/** @import { Lesson } from './shapes.js' */

const [skill, lock] = [select('skill'), input('practice-lock')];
let followed = '';

async function start() {
  const course = { skill: skill.value || null, lock: lock.checked };
  if (!(await mayMoveOn())) return;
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
  const set = JSON.stringify([practice, locked]);
  if (practice && set !== followed) [skill.value, lock.checked] = [practice.skill ?? '', locked];
  followed = set;
}

connect({ 'practice-form': start });
