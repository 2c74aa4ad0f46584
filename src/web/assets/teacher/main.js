// The teacher's console: signs in, and keeps every part up to date.

import { byId, setText, showText } from '../common/dom.js';
import { poll } from '../common/request.js';
import { actions, connect, ignoreSecondClick, toast, watchForActions } from './actions.js';
import { showActivities } from './activities.js';
import { Refusal, call, hasToken, signIn } from './api.js';
import { showControls } from './controls.js';
import { input } from './fields.js';
import { showGame } from './game.js';
import { showGuests } from './guests.js';
import { isListing, showListing } from './listing.js';
import { showPractice } from './practice.js';
import { showReplay } from './replay.js';
import { refreshRuns, showResults } from './results.js';
import { showRoster } from './roster.js';
import { showScreen } from './screens.js';
import { showTournament } from './tournament.js';

/** @import { Latest } from './listing.js' */

const POLL_MS = 1000;
const STALE = 'That token was refused. Without --room, each run of nimd makes a new one.';

/** Polls are numbered, so that a slow answer does not replace a newer one. */
let lastAsked = 0;
let lastShown = 0;
/**
 * A link that the server has yet to take or refuse.
 * @type {string | null}
 */
let link = null;

/** @param {Latest} latest */
function show(latest) {
  const { lesson, players } = latest;
  setText(byId('summary'), lesson.captions.summary);
  byId('refused').hidden = true;
  if (byId('slips').hidden) showScreen('console');
  showListing(latest);
  showGuests(lesson);
  showActivities(lesson);
  showGame(lesson);
  showPractice(lesson);
  showTournament(lesson);
  showControls(lesson);
  showResults(lesson);
  showRoster(players);
  showReplay(lesson.replay);
}

async function load() {
  if (link !== null) {
    const tried = link;
    link = null;
    await signIn(tried).catch((error) => {
      if (!isAboutTheLink(error)) link ??= tried;
      throw error;
    });
  }
  if (!hasToken()) return showScreen('sign-in');
  lastAsked += 1;
  const number = lastAsked;
  const isUndisturbed = watchForActions();
  const [lesson, players] = await Promise.all([call('GET', 'lesson'), call('GET', 'players?removed=true')]);
  /** @type {Latest} */
  const answers = { lesson, players };
  if (isListing('games')) answers.games = await call('GET', 'games');
  if (isListing('standings') && lesson.has_standings) answers.tournament = await call('GET', 'tournament');
  if (number < lastShown || !isUndisturbed()) return;
  lastShown = number;
  return answers;
}

/**
 * @param {unknown} error
 * @returns {error is Refusal}
 */
const isAboutTheLink = (error) => error instanceof Refusal && [401, 403].includes(error.status);

async function refresh() {
  const wasOffline = !byId('offline').hidden;
  let answers;
  try {
    answers = await load();
  } catch (error) {
    byId('offline').hidden = isAboutTheLink(error);
    if (isAboutTheLink(error)) showRefusal(error);
    return;
  }
  byId('offline').hidden = true;
  if (answers) show(answers);
  if (wasOffline && hasToken()) refreshRuns();
}

/** @param {Refusal} refusal */
function showRefusal({ status, message }) {
  if (hasToken()) return toast('That link no longer works. This tab is still signed in.', 'bad');
  showText(byId('refused'), status === 401 ? STALE : message);
  showScreen('sign-in');
}

/** This screen may be on the projector, so the token does not stay in the address bar. */
function takeLinkFromAddress() {
  if (!location.hash) return;
  link = location.hash;
  history.replaceState(null, '', location.pathname);
}

connect({
  'sign-in-form': () => {
    link = input('token').value;
    input('token').value = '';
    return refresh();
  },
});
addEventListener('hashchange', () => {
  takeLinkFromAddress();
  refresh();
});
addEventListener('click', ignoreSecondClick, { capture: true });
actions.addEventListener('stale', refresh);
takeLinkFromAddress();
poll(POLL_MS, refresh);
