// The teacher's console: signs in, and keeps every part up to date.

import { byId, onSubmit, setText, typedById } from '../common/dom.js';
import { poll } from '../common/request.js';
import { actions, watchForActions } from './actions.js';
import { Refusal, call, hasToken, takeTokenFromAddress, useToken } from './api.js';
import { connectControls, showControls } from './controls.js';
import { connectListing, showListing, wantsGames } from './listing.js';
import { showReplay } from './replay.js';
import { assess } from './trouble.js';

/** @import { Card, Lesson, Student } from '../common/shapes.js' */

const POLL_MS = 1000;

let [asked, shown] = [0, 0];

/** @param {boolean} isSignedIn */
function showScreen(isSignedIn) {
  byId('sign-in').hidden = isSignedIn;
  for (const id of ['console', 'pause', 'summary']) byId(id).hidden = !isSignedIn;
  if (isSignedIn) byId('refused').hidden = true;
}

/**
 * @param {Lesson} lesson
 * @param {Student[]} students
 * @param {Card[] | null} games
 */
function show(lesson, students, games) {
  const here = students.filter(({ state }) => state !== 'dropped' && state !== 'left').length;
  setText(byId('summary'), `${lesson.paused ? 'Paused · ' : ''}${here} here · ${lesson.game}`);
  showScreen(true);
  showControls(lesson);
  showReplay(lesson.replay);
  showListing(assess(students, lesson.paused), games);
}

async function refresh() {
  if (!hasToken()) {
    showScreen(false);
    return;
  }
  const [number, isUndisturbed] = [++asked, watchForActions()];
  const answers = await Promise.all([
    call('GET', 'lesson'),
    call('GET', 'players'),
    wantsGames() ? call('GET', 'games') : null,
  ]).catch((error) => (error instanceof Refusal && error.status === 401 ? 'refused' : null));
  byId('offline').hidden = answers !== null;
  if (answers === 'refused' && !hasToken()) {
    byId('refused').hidden = false;
    showScreen(false);
  } else if (Array.isArray(answers) && number > shown && isUndisturbed()) {
    shown = number;
    show(...answers);
  }
}

onSubmit('sign-in-form', () => {
  const field = typedById('token', HTMLInputElement);
  useToken(field.value);
  field.value = '';
  refresh();
});
addEventListener('hashchange', () => {
  takeTokenFromAddress();
  refresh();
});
actions.addEventListener('done', refresh);
takeTokenFromAddress();
connectControls();
connectListing(refresh);
poll(POLL_MS, refresh);
