// The machine that the class teaches: its cups, its latest lesson, and how often it wins.

import { picture } from '../common/drawing.js';
import { byId, redraw, setText, svg } from '../common/dom.js';
import { capitalized } from '../common/words.js';
import { drawCups } from './cups.js';
import { showFitted, sizeInRem } from './fit.js';

/** @import { Learner, LearnerCaptions } from '../common/shapes.js' */

/** Only the cups nearest the end of the game are drawn, since learning begins there. */
const MOST_CUPS = 40;
/** The curve is drawn in tenths of a rem. */
const UNIT = 10;
const MARGIN = { left: 48, right: 66, top: 12, bottom: 22 };

/**
 * @param {Learner} learner
 * @param {string} title
 * @param {{width: number, height: number}} box
 */
function drawCurve({ curve, games }, title, box) {
  const width = box.width * UNIT;
  const height = box.height * UNIT;
  const left = MARGIN.left;
  const right = width - MARGIN.right;
  const top = MARGIN.top;
  const bottom = height - MARGIN.bottom;
  /** @param {number} percent */
  const heightOf = (percent) => bottom - (percent / 100) * (bottom - top);
  /** @type {SVGElement[]} */
  const shapes = [0, 50, 100].flatMap((level) => [
    svg('path', { class: 'grid', d: `M${left} ${heightOf(level)}H${right}` }),
    svg('text', { class: 'axis end', x: left - 6, y: heightOf(level) }, `${level}%`),
  ]);
  shapes.push(svg('text', { class: 'axis start', x: left, y: height - 9 }, title));
  if (curve.length === 0) return picture(width, height, 'It has played no game yet', shapes);

  const points = curve.map((point) => `${left + (point.games / games) * (right - left)} ${heightOf(point.percent)}`);
  const line = `M${left} ${heightOf(curve[0].percent)}L${points.join(' ')}`;
  const { percent } = curve[curve.length - 1];
  shapes.push(
    svg('path', { class: 'area', d: `${line}V${bottom}H${left}Z` }),
    svg('path', { class: 'line', d: line }),
    svg('circle', { class: 'now', cx: right, cy: heightOf(percent), r: 5 }),
    svg('text', { class: 'now start', x: right + 9, y: heightOf(percent) }, `${percent}%`),
  );
  return picture(width, height, `Lately it wins ${percent}% of its games`, shapes);
}

/**
 * @param {Learner} learner
 * @param {LearnerCaptions} captions
 */
export function showLearner(learner, captions) {
  const cups = learner.cups.slice(0, MOST_CUPS);
  const areAllShown = cups.length === learner.positions;
  setText(byId('cups-title'), areAllShown ? captions.title : `${cups.length} ${captions.of_all_cups}`);
  setText(byId('key-hopeless'), capitalized(captions.hopeless));
  setText(byId('cups-thrown'), captions.thrown);
  showFitted(byId('lesson'), captions.lesson);

  const cupsBox = sizeInRem(byId('cups'));
  const curveBox = sizeInRem(byId('curve'));
  redraw(byId('cups'), [cups, learner.period, cupsBox], () => [drawCups(cups, learner.period, cupsBox)]);
  redraw(byId('curve'), [learner.curve, curveBox], () => [drawCurve(learner, captions.curve, curveBox)]);
}
