// The projector: asks for a snapshot twice a second, and shows what fits the lesson.

import { byId, setText, showText, typedById } from '../common/dom.js';
import { poll, request } from '../common/request.js';
import { showFitted } from './fit.js';
import { learnNames } from './names.js';
import { showScores } from './scores.js';
import { showStage } from './stage.js';

/** @import { Board } from '../common/shapes.js' */

const POLL_MS = 500;
/** The board says that it is out of date when an answer takes this long, and goes on waiting. */
const LATE_MS = 2000;
const QR_RETRY_MS = 5000;

const qrCode = typedById('qr-code', HTMLImageElement);
/** @type {string | null} */
let addressInQrCode = null;
qrCode.addEventListener('error', () => setTimeout(() => (addressInQrCode = null), QR_RETRY_MS));

/** @param {Board['join']} join */
function showJoin({ url, nc }) {
  showFitted(byId('url'), url);
  showFitted(byId('nc'), nc);
  if (url === addressInQrCode) return;
  addressInQrCode = url;
  // The server ignores the query, which keeps the browser from reusing the old picture.
  qrCode.src = `join.svg?for=${encodeURIComponent(url)}`;
  qrCode.hidden = false;
}

/** @param {Board} board */
function show(board) {
  showJoin(board.join);
  showFitted(byId('announcement'), board.announcement);
  setText(byId('here'), board.here);
  setText(byId('here-caption'), board.captions.here);
  showText(byId('paused'), board.captions.paused);
  showText(byId('closed'), board.captions.closed);
  learnNames(board);
  showScores(board);
  showStage(board);
}

poll(POLL_MS, async () => {
  const late = setTimeout(() => (byId('offline').hidden = false), LATE_MS);
  /** @type {Board | null} */
  const board = await request('api/board')
    .then((response) => (response.ok ? response.json() : null))
    .catch(() => null);
  clearTimeout(late);
  byId('offline').hidden = board !== null;
  if (board) show(board);
});
