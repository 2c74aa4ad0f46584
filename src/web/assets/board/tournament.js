// The tournament's table, whose rows slide to their new places, and its podium.

import { byId, html, keyedList, redraw, setText } from '../common/dom.js';
import { counted, nameOf } from '../common/words.js';
import { sizeInRem } from './fit.js';
import { distinctNameOf } from './names.js';
import { createPager } from './paging.js';

/** @import { Standing, TournamentCaptions, TournamentOnBoard } from '../common/shapes.js' */

/** In rem. */
const LEAST_ROW = 2.15;
/** A small field is not blown up to fill the screen. */
const LEAST_ROWS = 7;
const STEPS = [1, 2, 3];
const LINES_ON_A_STEP = 4;
const RUNNERS_UP = 6;
const SLIDE = { duration: 480, easing: 'ease-in-out' };
const STILLNESS = matchMedia('(prefers-reduced-motion: reduce)');

function createRow() {
  const place = html('span', { class: 'place' });
  const points = html('strong');
  const tieBreak = html('small');
  const name = html('bdi', { class: 'clipped' });
  const bar = html('div', { class: 'bar' });
  const element = html('li', {}, bar, place, name, points, tieBreak);
  let before = '';
  /** @param {Standing & {row: number, share: number}} standing */
  const update = (standing) => {
    setText(place, standing.place);
    setText(name, distinctNameOf(standing));
    setText(points, standing.points);
    setText(tieBreak, tieBreakOf(standing));
    bar.style.width = `${100 * standing.share}%`;
    element.classList.toggle('leading', standing.place === 1 && standing.points > 0);
    const transform = `translateY(${100 * standing.row}%)`;
    if (transform === before) return;
    // A row that climbs passes in front of the others.
    element.style.zIndex = String(-standing.row);
    // A CSS transition would be cancelled when the row is moved within the list.
    if (before && !STILLNESS.matches) element.animate({ transform: [before, transform] }, SLIDE);
    element.style.transform = transform;
    before = transform;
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
  const capacity = Math.max(Math.floor(sizeInRem(list).height / LEAST_ROW), 1);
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
 * Those whom a step has room to name. The others are listed with the runners-up.
 * @param {Standing[]} sharers
 */
const namedOf = (sharers) => (sharers.length > LINES_ON_A_STEP ? sharers.slice(0, LINES_ON_A_STEP - 1) : sharers);

/** @param {Standing[]} sharers All who have one place. */
function drawStep(sharers) {
  const { place, points } = sharers[0];
  const names = namedOf(sharers).map(nameOf);
  const others = sharers.length - names.length;
  const lines = others > 0 ? [...names, `and ${others} more`] : names;
  const tieBreak = html('small', {}, `tie-break ${sharers[0].opponents_points}`);
  const block = html('p', {}, html('strong', {}, String(place)), counted(points, 'point'), tieBreak);
  const look = `place-${place}${sharers.length > 1 ? ' shared' : ''}`;
  return html('li', { class: look }, ...lines.map((line) => html('bdi', {}, line)), block);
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
 * Those who share a place share its step. Nobody stands on one without a point.
 * @param {TournamentOnBoard} tournament
 * @param {TournamentCaptions} captions
 */
export function showPodium({ standings, has_podium: hasPodium }, captions) {
  const scorers = standings.filter(({ points }) => hasPodium && points > 0);
  const steps = STEPS.map((step) => scorers.filter(({ place }) => place === step)).filter(({ length }) => length);
  const named = steps.flatMap(namedOf);
  const rest = named.length ? standings.filter((standing) => !named.includes(standing)) : [];
  const { rows } = pageOfRunnersUp(rest, RUNNERS_UP, JSON.stringify(steps));
  setText(byId('no-podium'), captions.no_podium);
  byId('no-podium').hidden = named.length > 0;
  byId('steps').hidden = named.length === 0;
  byId('steps').style.setProperty('--length', String(Math.max(1, ...named.map((one) => nameOf(one).length))));
  byId('steps').style.setProperty('--lines', String(Math.min(steps[0]?.length ?? 1, LINES_ON_A_STEP)));
  redraw(byId('steps'), steps, () => steps.map(drawStep));
  redraw(byId('runners-up'), rows, () => rows.map(drawRunnerUp));
}
