// The tournament's table, whose rows slide to their new places, and its podium.

import { byId, html, keyedList, redraw, setText, showText } from '../common/dom.js';
import { nameOf } from '../common/words.js';
import { sizeInRem } from './fit.js';
import { distinctNameOf } from './names.js';
import { createPager } from './paging.js';

/** @import { Standing, Step, TournamentCaptions, TournamentOnBoard } from '../common/shapes.js' */

/** The height of the lowest row that can be read, in rem. */
const LEAST_ROW_HEIGHT = 2.15;
/** A small field is not blown up to fill the screen. */
const LEAST_ROWS = 7;
const RUNNERS_UP = 6;
const SLIDE = { duration: 480, easing: 'ease-in-out' };
const REDUCED_MOTION = matchMedia('(prefers-reduced-motion: reduce)');

function createRow() {
  const place = html('span', { class: 'place' });
  const points = html('strong');
  const tieBreak = html('small');
  const name = html('bdi', { class: 'clipped' });
  const bar = html('div', { class: 'bar' });
  const element = html('li', {}, bar, place, name, points, tieBreak);
  let shownTransform = '';
  /** @param {Standing & {row: number, share: number}} standing */
  const update = (standing) => {
    setText(place, standing.place);
    setText(name, distinctNameOf(standing));
    setText(points, standing.points);
    setText(tieBreak, tieBreakOf(standing));
    bar.style.width = `${100 * standing.share}%`;
    element.classList.toggle('leading', standing.place === 1 && standing.points > 0);
    const transform = `translateY(${100 * standing.row}%)`;
    if (transform === shownTransform) return;
    // A row that climbs passes in front of the others.
    element.style.zIndex = String(-standing.row);
    // A CSS transition would be cancelled when the row is moved within the list.
    if (shownTransform && !REDUCED_MOTION.matches) element.animate({ transform: [shownTransform, transform] }, SLIDE);
    element.style.transform = transform;
    shownTransform = transform;
  };
  return { element, update };
}

const showRows = keyedList(byId('standings'), (row) => row.name, createRow);
const pageOfTable = createPager();

/**
 * @param {TournamentOnBoard} tournament
 * @param {TournamentCaptions} captions
 */
export function showTable({ standings, entrants, round, playing }, { field }) {
  const list = byId('standings');
  const capacity = Math.max(Math.floor(sizeInRem(list).height / LEAST_ROW_HEIGHT), 1);
  // It goes back to the top when a round begins and when it ends.
  const { first, size, rows: shown } = pageOfTable(standings, capacity, `${round} ${playing > 0}`);
  list.style.setProperty('--rows', String(Math.max(size, LEAST_ROWS)));
  const part = first === 0 ? `The best ${shown.length}` : `${first + 1} to ${first + shown.length}`;
  setText(byId('table-title'), shown.length < entrants ? `${part} of ${field}` : field);
  const most = Math.max(standings[0]?.points ?? 0, 1);
  showRows(shown.map((standing, row) => ({ ...standing, row, share: standing.points / most })));
}

/** @param {TournamentCaptions} captions */
export function showInterval({ interval, countdown }) {
  setText(byId('interval-title'), interval);
  setText(byId('interval-seconds'), countdown ?? '');
}

/** @param {Standing} standing */
const tieBreakOf = ({ opponents_points: points }) => `(${points})`;

/**
 * The lines of text that stand on a step.
 * @param {Step} step
 */
function linesOn({ named, more }) {
  const names = named.map(nameOf);
  return more === null ? names : [...names, more];
}

/** @param {Step} step */
function drawStep(step) {
  const lines = linesOn(step).map((line) => html('bdi', {}, line));
  const block = html('p', {}, html('strong', {}, String(step.place)), step.points, html('small', {}, step.tie_break));
  const look = `place-${step.place}${lines.length > 1 ? ' shared' : ''}`;
  return html('li', { class: look }, ...lines, block);
}

/** @param {Standing} standing */
function drawRunnerUp(standing) {
  return html(
    'li',
    {},
    html('span', { class: 'place' }, String(standing.place)),
    html('bdi', { class: 'clipped' }, distinctNameOf(standing)),
    html('strong', {}, String(standing.points)),
    html('small', {}, tieBreakOf(standing)),
  );
}

const pageOfRunnersUp = createPager();

/**
 * Whoever is not named on a step is listed with the runners-up.
 * @param {TournamentOnBoard} tournament
 * @param {TournamentCaptions} captions
 */
export function showPodium({ standings }, { podium: steps, no_podium: noPodium }) {
  const hasPodium = steps.length > 0;
  const named = steps.flatMap((step) => step.named);
  const isNamed = (/** @type {Standing} */ { name }) => named.some((who) => who.name === name);
  const runnersUp = hasPodium ? standings.filter((standing) => !isNamed(standing)) : [];
  const { rows } = pageOfRunnersUp(runnersUp, RUNNERS_UP, JSON.stringify(steps));
  showText(byId('no-podium'), hasPodium ? null : noPodium);
  byId('steps').hidden = !hasPodium;
  byId('steps').style.setProperty('--length', String(Math.max(1, ...named.map((who) => nameOf(who).length))));
  byId('steps').style.setProperty('--lines', String(hasPodium ? linesOn(steps[0]).length : 1));
  redraw(byId('steps'), steps, () => steps.map(drawStep));
  redraw(byId('runners-up'), rows, () => rows.map(drawRunnerUp));
}
