// The tournament's table, whose rows slide to their new places, and its podium.

import { byId, html, keyedList, redraw, setText } from '../common/dom.js';
import { counted, nameOf } from '../common/words.js';
import { sizeInRem } from './fit.js';

/** @import { Standing, TournamentOnBoard } from '../common/shapes.js' */

/** In rem. */
const LEAST_ROW = 2.15;
/** A small field is not blown up to fill the screen. */
const LEAST_ROWS = 7;
const STEPS = 3;
const RUNNERS_UP = 6;
const SLIDE = { duration: 480, easing: 'ease-in-out' };
const STILLNESS = matchMedia('(prefers-reduced-motion: reduce)');

function createRow() {
  const [place, points] = [html('span', { class: 'place' }), html('strong')];
  const name = html('bdi', { class: 'clipped' });
  const bar = html('div', { class: 'bar' });
  const element = html('li', {}, bar, place, name, points);
  let before = '';
  /** @param {Standing & {row: number, share: number}} standing */
  const update = (standing) => {
    setText(place, standing.place);
    setText(name, nameOf(standing));
    setText(points, standing.points);
    bar.style.width = `${100 * standing.share}%`;
    element.classList.toggle('leading', standing.place === 1 && standing.points > 0);
    const transform = `translateY(${100 * standing.row}%)`;
    if (transform === before) return;
    // A row that climbs passes in front of the others.
    element.style.zIndex = String(-standing.row);
    // A transition would not survive the row's move within the list.
    if (before && !STILLNESS.matches) element.animate({ transform: [before, transform] }, SLIDE);
    element.style.transform = before = transform;
  };
  return { element, update };
}

const showRows = keyedList(byId('standings'), (row) => row.name, createRow);

/** @param {TournamentOnBoard} tournament */
export function showTable({ standings, entrants, who }) {
  const list = byId('standings');
  const shown = standings.slice(0, Math.max(Math.floor(sizeInRem(list).height / LEAST_ROW), 1));
  list.style.setProperty('--rows', String(Math.max(shown.length, LEAST_ROWS)));
  const field = counted(entrants, who === 'bots' ? 'bot' : 'player');
  setText(byId('table-title'), shown.length < entrants ? `The best ${shown.length} of ${field}` : field);
  const most = Math.max(shown[0]?.points ?? 0, 1);
  showRows(shown.map((standing, row) => ({ ...standing, row, share: standing.points / most })));
}

/** @param {TournamentOnBoard} tournament */
export function showInterval({ round, break_seconds: seconds }) {
  const title = seconds ? `Round ${round + 1} begins in` : `Round ${round + 1} is about to begin`;
  setText(byId('interval-title'), seconds === null ? 'The round is not over yet' : title);
  setText(byId('interval-seconds'), seconds || '');
}

/** @param {TournamentOnBoard} tournament */
export function showPodium({ standings }) {
  /** @param {Standing} standing */
  const step = (standing) => {
    const name = html('bdi', {}, nameOf(standing));
    const block = html('p', {}, html('strong', {}, String(standing.place)), counted(standing.points, 'point'));
    return html('li', { class: `place-${standing.place}` }, name, block);
  };
  /** @param {Standing} standing */
  const line = (standing) => html(
    'li',
    {},
    html('span', { class: 'place' }, String(standing.place)),
    html('bdi', { class: 'clipped' }, nameOf(standing)),
    html('strong', {}, String(standing.points)),
  );
  const best = standings.slice(0, STEPS);
  byId('steps').style.setProperty('--length', String(Math.max(1, ...best.map((one) => nameOf(one).length))));
  redraw(byId('steps'), standings, () => best.map(step));
  redraw(byId('runners-up'), standings, () => standings.slice(STEPS, STEPS + RUNNERS_UP).map(line));
}
