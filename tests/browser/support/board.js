// The projector's page.

import assert from 'node:assert/strict';
import { PROJECTORS, openPage, shows } from './browser.js';
import { findMisfits } from './misfits.js';
import { startServer } from './server.js';

export const OLD_PROJECTOR = { width: 1024, height: 768 };

export async function openBoard(t, ...flags) {
  const server = await startServer(t, ...flags);
  const board = await openPage(`${server.url}/board`);
  await shows(board, '#nc', 'nc');
  return { server, board };
}

/** Waits until the board has drawn a snapshot that it asked for from now on. */
export async function sees(board) {
  await board.waitForRequest('**/api/board');
  await board.waitForRequest('**/api/board');
}

export async function assertFits(board) {
  for (const size of [OLD_PROJECTOR, ...PROJECTORS]) {
    await board.setViewportSize(size);
    await sees(board);
    assert.deepEqual(await board.evaluate(findMisfits), [], `at ${size.width}x${size.height}`);
  }
}
