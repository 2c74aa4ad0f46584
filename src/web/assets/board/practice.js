// How much of the class has mastered each skill.

import { byId, html, keyedList, setText } from '../common/dom.js';
import { capitalized } from '../common/words.js';

/** @import { Practice, PracticeCaptions, SkillCount } from '../common/shapes.js' */

function createRow() {
  const name = html('strong');
  const title = html('span');
  const count = html('strong');
  const total = html('span');
  const mastered = html('div', { class: 'mastered' });
  const trying = html('div', { class: 'trying' });
  const element = html(
    'li',
    {},
    html('p', { class: 'skill' }, name, ' ', title),
    html('div', { class: 'meter' }, mastered, trying),
    html('p', { class: 'share' }, count, ' ', total),
  );
  /** @param {SkillCount & {players: number, ofClass: string, isFocus: boolean}} row */
  const update = (row) => {
    setText(name, row.skill);
    setText(title, row.title);
    setText(count, row.mastered);
    setText(total, row.ofClass);
    mastered.style.width = `${(100 * row.mastered) / Math.max(row.players, 1)}%`;
    trying.style.width = `${(100 * row.trying) / Math.max(row.players, 1)}%`;
    element.classList.toggle('complete', row.players > 0 && row.mastered === row.players);
    element.classList.toggle('focus', row.isFocus);
  };
  return { element, update };
}

const showRows = keyedList(byId('skills'), (row) => row.skill, createRow);

/**
 * @param {Practice} practice
 * @param {PracticeCaptions} captions
 */
export function showPractice({ assigned, class: players, skill: focus, skills }, captions) {
  byId('practice').classList.toggle('brief', !assigned);
  setText(byId('practice-title'), captions.title);
  setText(byId('key-mastered'), capitalized(captions.mastered));
  setText(byId('key-trying'), capitalized(captions.trying));
  showRows(skills.map((skill) => ({ ...skill, players, ofClass: captions.of_class, isFocus: skill.skill === focus })));
}
