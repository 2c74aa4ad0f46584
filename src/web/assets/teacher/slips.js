// The students' codes, as slips to print and cut up.

import { byId, html, setText, svg } from '../common/dom.js';
import { counted } from '../common/words.js';
import { attempt, connect } from './actions.js';
import { call } from './api.js';
import { showScreen } from './screens.js';

/** @import { Join, Roster, Slip } from './shapes.js' */

/** The blank border that a QR code needs, in its own squares. */
const QUIET_ZONE = 4;
/** The slips that are shown and printed at a time. They fill ten sheets. */
const BATCH = 100;

let offset = 0;

/** @param {string[]} rows In which 1 is dark. */
function drawQrCode(rows) {
  const runs = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map((run) => `M${run.index} ${y}h${run[0].length}v1h-${run[0].length}z`),
  );
  const side = rows.length + 2 * QUIET_ZONE;
  const viewBox = `${-QUIET_ZONE} ${-QUIET_ZONE} ${side} ${side}`;
  return svg('svg', { viewBox, role: 'img', 'aria-label': 'QR code' }, svg('path', { d: runs.join('') }));
}

/**
 * @param {Slip} slip
 * @param {Join} join
 */
function drawSlip({ id, real_name, name, code, qr }, join) {
  return html(
    'li',
    {},
    html('h3', {}, html('bdi', {}, real_name ?? name), ' ', html('small', {}, id ?? '')),
    html(
      'div',
      {},
      html('p', {}, 'Scan this, or open ', html('b', {}, join.url), ' and enter your code:'),
      html('p', { class: 'code' }, code),
      html('p', {}, 'In a terminal: ', html('b', {}, join.nc)),
      html('p', {}, `You play as ${name}. Keep the code to yourself.`),
    ),
    qr ? drawQrCode(qr) : '',
  );
}

/**
 * @param {string} query
 * @param {number} first How many slips come before these.
 */
async function showSlips(query, first) {
  /** @type {Roster} */
  const { join, students, total } = await call('GET', `roster?qr=true&offset=${first}&limit=${BATCH}&${query}`);
  offset = first;
  // The slips look like a page of their own, so the browser's Back button must lead to the console.
  if (!history.state?.isSlips) history.pushState({ isSlips: true }, '');
  showScreen('slips');
  const which = total > BATCH ? `Slips ${first + 1} to ${first + students.length} of ${total}` : counted(total, 'slip');
  setText(byId('slips-title'), `${which} to cut out. Keep codes off the projector.`);
  byId('slip-list').replaceChildren(...students.map((slip) => drawSlip(slip, join)));
  byId('slips-previous').hidden = first === 0;
  byId('slips-next').hidden = first + BATCH >= total;
  byId('slips-print').focus();
}

/** @param {string} [only] The generated name of the one student whose slip is wanted. */
export const openSlips = (only) => showSlips(only ? `name=${only}` : '', 0);

addEventListener('popstate', () => {
  if (byId('slips').hidden) return;
  showScreen('console');
  byId('open-roster').focus();
});
connect({
  'slips-print': () => print(),
  'slips-previous': () => attempt(() => showSlips('', offset - BATCH)),
  'slips-next': () => attempt(() => showSlips('', offset + BATCH)),
  'slips-back': () => history.back(),
});
