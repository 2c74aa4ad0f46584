// The table of each student by skill.

import { byId, html, keyedList, redraw } from '../common/dom.js';
import { createNameCell } from './students.js';

/** @import { Lesson, Player, SkillStanding } from './shapes.js' */

/** @type {Record<string, string>} The server's word for each standing. */
let words = {};
/** @type {SkillStanding[]} The row of someone who has tried no puzzle. */
let untouched = [];

/**
 * @param {Lesson} lesson
 * @param {Player[]} players
 */
export function showSkillHeadings({ skills, captions }, players) {
  words = Object.fromEntries(captions.standings.map(({ standing, word }) => [standing, word]));
  untouched = skills.map(() => 'not_begun');
  const people = players.filter(({ bot }) => !bot);
  const counts = skills.map((_, at) => people.filter((one) => one.skills?.[at] === 'mastered').length);
  redraw(byId('skill-headings'), [skills, counts, people.length], () => [
    html('th', { class: 'who' }, 'Student'),
    ...skills.map((skill, at) => html('th', {}, skill, html('small', {}, `${counts[at]} of ${people.length}`))),
  ]);
}

function createRow() {
  const name = createNameCell();
  const element = html('tr');
  /** @param {Player} player */
  const update = (player) => {
    const standings = player.skills ?? untouched;
    name.update(player);
    redraw(element, standings, () => [
      name.element,
      ...standings.map((standing) => html('td', {}, html('span', { class: `skill ${standing}` }, words[standing]))),
    ]);
  };
  return { element, update };
}

/** @type {(players: Player[]) => void} */
export const showSkills = keyedList(byId('skill-rows'), (player) => player.name, createRow);
