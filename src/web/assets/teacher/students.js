// The table of students.

import { button, byId, html, keyedList, setText, showText } from '../common/dom.js';
import { AWAY, activityOf, counted, minutesAndSeconds, nameOf } from '../common/words.js';
import { editPlayer, removePlayer } from './player.js';

/** @import { Who } from '../common/shapes.js' */
/** @import { Player, Stuck } from './shapes.js' */

const SCORES = /** @type {const} */ (['games', 'wins', 'thrown_away', 'assisted_games', 'points']);
const MINOR_SCORES = ['thrown_away', 'assisted_games'];
const STALLED = { no_move: 'No move for', not_started: 'Not started for', no_opponent: 'No opponent for' };

const collator = new Intl.Collator();
/** @type {Map<string, string>} */
let shownNames = new Map();
/** @type {Player[]} */
let roster = [];

/** @param {string} name A generated name. */
export const listedAs = (name) => shownNames.get(name) ?? name;

/** @param {Stuck} stuck */
function troubleOf(stuck) {
  if (stuck.why === 'slips') return `${counted(stuck.slips, 'mistake')} without a win`;
  if (stuck.why === 'practice') return `Stuck on ${stuck.skill}`;
  return `${STALLED[stuck.why]} ${minutesAndSeconds(stuck.seconds)}`;
}

/** The cell that heads a player's row, in any table. */
export function createNameCell() {
  const [name, alias] = [html('bdi'), html('span', { class: 'note clipped' })];
  return {
    element: html('th', { scope: 'row' }, name, alias),
    /** @param {Who & {student?: boolean}} player */
    update(player) {
      setText(name, nameOf(player));
      const kind = player.bot ? 'bot' : roster.length > 0 && player.student === false && 'guest';
      setText(alias, [kind, player.real_name && player.name].filter(Boolean).join(' · '));
    },
  };
}

/** @param {Player} player */
function createRow(player) {
  const name = createNameCell();
  const [doing, trouble] = [html('span', { class: 'doing' }), html('strong', { class: 'trouble' })];
  const scores = SCORES.map((score) => html('td', { class: MINOR_SCORES.includes(score) ? 'number minor' : 'number' }));
  const edit = button('', () => editPlayer(player, roster), { class: 'quiet' });
  const remove = button('Remove', () => removePlayer(player), { class: 'quiet' });
  remove.setAttribute('aria-label', `Remove ${player.name}`);
  const actions = html('td', { class: 'actions' }, edit, remove);
  const element = html('tr', {}, name.element, html('td', {}, trouble, doing), ...scores, actions);
  /** @param {Player} latest */
  const update = (latest) => {
    player = latest;
    element.className = player.stuck ? `${player.state} stuck` : player.state;
    name.update(player);
    setText(doing, activityOf(player, listedAs));
    showText(trouble, player.stuck && troubleOf(player.stuck));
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

/** @param {Player} player */
function rank({ bot, state, stuck }) {
  if (stuck) return 'seconds' in stuck ? -2 : -1;
  return 1 + (bot ? AWAY.length : AWAY.indexOf(state));
}

/**
 * Learns what everyone is called.
 * @param {Player[]} players
 * @returns {Player[]} The stuck first, then other people, those who are away, and bots.
 */
export function takePlayers(players) {
  shownNames = new Map(players.map((player) => [player.name, nameOf(player)]));
  const byName = [...players].sort((one, other) => collator.compare(nameOf(one), nameOf(other)));
  roster = byName.filter(({ student, state }) => student && state !== 'removed');
  return byName.sort((one, other) => rank(one) - rank(other));
}
