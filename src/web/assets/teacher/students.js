// The table of students.

import { button, byId, html, keyedList, setText, showText } from '../common/dom.js';
import { AWAY, isHere, nameOf } from '../common/words.js';
import { attempt } from './actions.js';
import { editPlayer, removePlayer } from './player.js';

/** @import { Who } from '../common/shapes.js' */
/** @import { Player } from './shapes.js' */

const SCORES = /** @type {const} */ (['games', 'wins', 'thrown_away', 'assisted_games', 'points']);
const MINOR_SCORES = ['thrown_away', 'assisted_games'];

const collator = new Intl.Collator();
/** @type {Map<string, string>} */
let shownNames = new Map();
/** @type {Player[]} */
let roster = [];

/** @param {string} name A generated name. */
export const listedAs = (name) => shownNames.get(name) ?? name;

/**
 * The server's words for what a player is doing, with the other player called as this list calls them.
 * @param {Player} player
 */
function activityOf({ activity, opponent, watching }) {
  const other = opponent ?? watching;
  return other ? activity.split(other).join(listedAs(other)) : activity;
}

/** The cell that heads a player's row, in any table. */
export function createNameCell() {
  const name = html('bdi');
  const alias = html('span', { class: 'note clipped' });
  return {
    element: html('th', { scope: 'row' }, name, alias),
    /** @param {Who & {student?: boolean}} player */
    update(player) {
      setText(name, nameOf(player));
      const isGuest = roster.length > 0 && player.student === false && !player.bot;
      const notes = [player.bot && 'bot', isGuest && 'guest', player.real_name && player.name];
      setText(alias, notes.filter(Boolean).join(' · '));
    },
  };
}

/** @param {Player} player */
function createRow(player) {
  const name = createNameCell();
  const doing = html('span', { class: 'doing' });
  const trouble = html('strong', { class: 'trouble' });
  const scores = SCORES.map((score) => html('td', { class: MINOR_SCORES.includes(score) ? 'number minor' : 'number' }));
  const edit = button('', () => editPlayer(player, roster), { class: 'quiet' });
  const remove = button('Remove', () => attempt(() => removePlayer(player)), { class: 'quiet' });
  remove.setAttribute('aria-label', `Remove ${player.name}`);
  const actions = html('td', { class: 'actions' }, edit, remove);
  const element = html('tr', {}, name.element, html('td', {}, trouble, doing), ...scores, actions);
  /** @param {Player} latest */
  const update = (latest) => {
    player = latest;
    element.className = player.stuck ? `${player.state} stuck` : player.state;
    name.update(player);
    setText(doing, activityOf(player));
    showText(trouble, player.trouble);
    SCORES.forEach((score, at) => setText(scores[at], player[score]));
    // With a class list, the dialog also has a student's code or a guest's merge.
    const verb = roster.length > 0 || player.student ? 'Edit' : 'Rename';
    setText(edit, verb);
    edit.setAttribute('aria-label', `${verb} ${player.name}`);
    remove.hidden = player.state === 'removed';
  };
  return { element, update };
}

export const showStudents = keyedList(byId('student-rows'), (player) => player.name, createRow);

/** The order in which guests are listed. */
const GROUPS = ['stalled', 'stuck', 'here', ...AWAY, 'bot'];

/** @param {Player} player */
function groupOf(player) {
  if (player.stuck) return 'seconds' in player.stuck ? 'stalled' : 'stuck';
  if (player.bot) return 'bot';
  return isHere(player) ? 'here' : player.state;
}

/** @param {Player} player */
const rank = (player) => GROUPS.indexOf(groupOf(player));

/**
 * Learns what everyone is called.
 * @param {Player[]} players The server lists students in the order of the class list.
 * @returns {Player[]} The students in that order, and then the guests by rank and name.
 */
export function takePlayers(players) {
  shownNames = new Map(players.map((player) => [player.name, nameOf(player)]));
  const students = players.filter(({ student }) => student);
  roster = students.filter(({ state }) => state !== 'removed');
  const guests = players.filter(({ student }) => !student);
  guests.sort((one, other) => rank(one) - rank(other) || collator.compare(nameOf(one), nameOf(other)));
  return [...students, ...guests];
}
