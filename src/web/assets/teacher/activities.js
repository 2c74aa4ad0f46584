// What the class is doing: a game, practice or a tournament. One panel for each shares a card.

import { byId } from '../common/dom.js';

/** @import { Lesson } from './shapes.js' */

const PANELS = ['game', 'practice', 'tournament'];

let current = '';

/** @param {string} chosen */
function showPanel(chosen) {
  for (const name of PANELS) {
    byId(`tab-${name}`).setAttribute('aria-pressed', String(name === chosen));
    byId(`panel-${name}`).hidden = name !== chosen;
  }
}

/** @param {Lesson} lesson */
function panelFor({ tournament, practice }) {
  if (tournament) return 'tournament';
  return practice ? 'practice' : 'game';
}

/**
 * The panel changes when the class's activity does, and otherwise stays where the teacher put it.
 * @param {Lesson} lesson
 */
export function showActivities(lesson) {
  const activity = panelFor(lesson);
  if (activity !== current) showPanel(activity);
  current = activity;
  for (const name of ['practice', 'tournament']) byId(`tab-${name}`).hidden = lesson.classic;
}

for (const name of PANELS) byId(`tab-${name}`).addEventListener('click', () => showPanel(name));
