// Downloading the records, saying when they have gaps, and starting the scores again.

import { byId, html, redraw, setText, typedById } from '../common/dom.js';
import { counted } from '../common/words.js';
import { act, attempt, connect, toast } from './actions.js';
import { call, fetchFile } from './api.js';
import { input, select } from './fields.js';
import { mayGoOn } from './losses.js';

/** @import { Health, Lesson, Run, Runs } from './shapes.js' */

const GROUPINGS = ['student', 'player', 'game'];
const KEEP_FILE_MS = 60_000;
const STARTED = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

const selection = typedById('selection', HTMLDetailsElement);
const run = select('run');
const since = input('since');
const until = input('until');
let isNamedRoom = false;

/** With no run chosen, the server gives every run of a named room or between dates, and otherwise this one. */
function describeSelection() {
  const hasDates = Boolean(since.value || until.value);
  const usual = isNamedRoom || hasDates ? 'All runs' : 'This run';
  if (run.options.length === 0) run.append(html('option', { value: '' }));
  setText(run.options[0], usual);
  const runs = { '': usual, all: 'All runs' }[run.value] ?? `Run ${run.value}`;
  setText(byId('selected'), hasDates ? `${runs}, some days` : runs);
}

/** @param {Run} one */
function runOption({ run: number, started_utc, games }) {
  const started = STARTED.format(new Date(`${started_utc.replace(' ', 'T')}Z`));
  return html('option', { value: number }, `${number}: ${started}, ${counted(games, 'game')}`);
}

async function listRuns() {
  /** @type {Runs} */
  const { runs, room } = await call('GET', 'runs');
  const chosen = run.value;
  const all = room === null ? [html('option', { value: 'all' }, 'All runs')] : [];
  redraw(run, runs, () => [run.options[0], ...all, ...runs.map(runOption)]);
  run.value = chosen;
  // After a restart with another file, the chosen run may be gone.
  if (run.selectedIndex < 0) run.selectedIndex = 0;
}

/** A restart of the server begins a new run. */
export function refreshRuns() {
  if (selection.open && !selection.hidden) attempt(listRuns);
}

/**
 * The teacher means their own day, and the records are in UTC.
 * @param {HTMLInputElement} day
 * @param {string} time
 */
const inUtc = (day, time) => day.value && new Date(`${day.value}T${time}`).toISOString().slice(0, 19);

/**
 * A plain link cannot carry the token, so the file is fetched and then handed to the browser.
 * @param {string} by
 */
async function download(by) {
  if (!since.checkValidity() || !until.checkValidity()) {
    selection.open = true;
    if (!since.reportValidity() || !until.reportValidity()) return;
  }
  const query = { by, run: run.value, since: inUtc(since, '00:00:00'), until: inUtc(until, '23:59:59') };
  const response = await fetchFile(`export.csv?${new URLSearchParams(query)}`);
  const missing = Number(response.headers.get('nimd-games-missing'));
  const gap = missing > 0 ? ` ${counted(missing, 'game')} of this run could not be saved.` : '';
  if (response.headers.get('nimd-rows') === '0') {
    const advice = by === 'student' ? 'Add a class list first.' : 'Try another run, or other dates.';
    toast(`There is no ${by} to download. ${advice}${gap}`, 'bad');
    if (by !== 'student') selection.open = true;
    return;
  }
  const name = /filename="(.+)\.csv"/.exec(response.headers.get('Content-Disposition') ?? '')?.[1];
  const href = URL.createObjectURL(await response.blob());
  html('a', { href, download: `${name ?? 'nimd'}-${by}s.csv` }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_FILE_MS);
  if (gap) toast(`The file may have gaps.${gap}`, 'bad');
}

async function resetScores() {
  const words = { question: 'Reset the scores?', verb: 'Reset', note: 'The records keep every game.' };
  if (!(await mayGoOn({ step: 'reset-scores' }, words))) return;
  await act(() => call('POST', 'reset-scores').then(() => 'The scores are reset.'));
}

async function beginNewLesson() {
  const note =
    'The game, the switches and the announcement start again. ' +
    'Students keep their codes and their practice, and the records keep every game.';
  if (!(await mayGoOn({ step: 'new-lesson' }, { question: 'Begin a new lesson?', verb: 'Begin', note }))) return;
  await act(() => call('POST', 'new-lesson').then(() => 'A new lesson has begun.'));
}

/** @param {Health | null} health */
function warningOf(health) {
  if (!health?.why) return null;
  const unsaved = health.not_saved + health.waiting;
  return unsaved > 0 ? `${counted(unsaved, 'game is', 'games are')} not saved. ${health.why}` : health.why;
}

/** @param {Lesson} lesson */
export function showResults({ room, has_records, records }) {
  isNamedRoom = room !== null;
  for (const id of ['csv-student', 'open-roster', 'new-lesson']) byId(id).hidden = !isNamedRoom;
  for (const by of GROUPINGS) byId(`csv-${by}`).toggleAttribute('disabled', !has_records);
  selection.hidden = !has_records;
  byId('no-records').hidden = has_records;
  describeSelection();
  const warning = warningOf(records);
  setText(byId('unsaved-text'), warning ?? '');
  byId('unsaved').hidden = warning === null;
  byId('dismiss-unsaved').hidden = !records?.can_dismiss;
}

const dismissWarning = () => act(() => call('POST', 'dismiss-warning').then(() => {}));

selection.addEventListener('toggle', refreshRuns);
// A quick restart can fall between two polls, and so go unnoticed.
run.addEventListener('focus', refreshRuns);
selection.addEventListener('change', describeSelection);
for (const by of GROUPINGS) connect({ [`csv-${by}`]: () => attempt(() => download(by)) });
connect({
  reset: () => attempt(resetScores),
  'new-lesson': () => attempt(beginNewLesson),
  'dismiss-unsaved': dismissWarning,
});
