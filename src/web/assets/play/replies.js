// Lays a message out for any width. Columns that a terminal pads with spaces become tables.

import { html } from '../common/dom.js';
import { counted } from '../common/words.js';

/** @import { Who } from '../common/shapes.js' */
/** @import { Message, Scores, Standings } from './shapes.js' */
/** @import { League } from '../common/shapes.js' */

/**
 * The generated name comes first, so that a real name cannot pass for another player.
 * @param {Who} who
 */
export function fullName({ name, real_name, bot }) {
  return `${name}${real_name ? ` (${real_name})` : ''}${bot ? ' (bot)' : ''}`;
}

/**
 * @param {'ranks' | 'terms'} kind
 * @param {(Node | string)[][]} rows
 */
function table(kind, rows) {
  const cells = (/** @type {(Node | string)[]} */ row) => row.map((cell) => html('td', {}, cell));
  return html('table', { class: kind }, html('tbody', {}, ...rows.map((row) => html('tr', {}, ...cells(row)))));
}

/** @param {[string, string][]} terms */
const glossary = (terms) => table('terms', terms.map(([term, meaning]) => [html('kbd', {}, term), meaning]));

/** @param {string} text */
const line = (text) => html('p', {}, text);

/** @param {League} tally */
function leadersOf({ leaders }) {
  return table('ranks', leaders.map((one, at) => [`${at + 1}.`, fullName(one), counted(one.points, 'point')]));
}

/** @param {Scores} scores */
function layOutScores({ people, bots, you, for_a_point }) {
  const ofBots = `Bots, scored apart: ${bots.class} won and ${bots.computer} lost against the computer`;
  return [
    line(`Computer ${people.computer}, Class ${people.class}`),
    people.leaders.length > 0 ? leadersOf(people) : line('No leaders yet.'),
    line(for_a_point),
    ...(bots.class + bots.computer + bots.matches > 0 ? [line(ofBots), leadersOf(bots)] : []),
    line(`You: ${counted(you.games, 'game')}, ${counted(you.wins, 'win')}, ${counted(you.points, 'point')}`),
  ];
}

/**
 * @param {Standings} standings
 * @param {string} own The reader's name.
 */
function layOutStandings({ finished, round, rounds, standings, playing, still_playing: pairs }, own) {
  const rows = standings.map((row) => {
    const name = row.name === own ? html('strong', {}, `${fullName(row)} (you)`) : fullName(row);
    return [`${row.place}.`, name, `${counted(row.points, 'point')} (${row.opponents_points})`];
  });
  const unfinished = pairs.map(({ players, away }) => {
    const [one, other] = players.map((name) => (away.includes(name) ? `${name} (away)` : name));
    return line(`Still playing: ${one} and ${other}`);
  });
  return [
    line(finished ? 'The final standings:' : `The standings in round ${round} of ${rounds}:`),
    table('ranks', rows),
    line("The tie-break, in brackets, adds up the opponents' points. Equals share a place."),
    ...unfinished,
    ...(playing > pairs.length ? [line(`And ${counted(playing - pairs.length, 'other pair')}.`)] : []),
  ];
}

/**
 * Rows that keep their columns. They shrink to fit, and then scroll.
 * @param {string[]} rows
 */
function figure(rows) {
  const element = html('pre', { tabindex: 0 }, rows.join('\n'));
  element.style.setProperty('--columns', String(Math.max(...rows.map((row) => row.length))));
  return element;
}

/**
 * Prose wraps, and its indented lines are a figure.
 * @param {string} text
 */
export function withFigures(text) {
  const blocks = text.match(/(?:^ .*(?:\n|$))+|^.+$/gm) ?? [];
  return blocks.map((block) => {
    if (!block.startsWith(' ')) return line(block);
    const rows = block.trimEnd().split('\n');
    const margin = Math.min(...rows.map((row) => row.length - row.trimStart().length));
    return figure(rows.map((row) => row.slice(margin)));
  });
}

/**
 * @param {Message} message
 * @param {string} own The reader's name.
 * @returns {(Node | string)[]}
 */
export function layOut(message, own) {
  const text = message.text.replace(/^\n+|\n+$/g, '');
  const kind = message.type === 'info' ? message.topic : message.type;
  if (kind === 'hint' || kind === 'order') return withFigures(text);
  if ('outcome' in message) return withFigures(message.explanation ?? text);
  if (message.type === 'standings') return layOutStandings(message, own);
  if (message.type === 'class') return [figure(text.split('\n'))];
  if (message.type === 'scores') return layOutScores(message);
  if (message.type === 'info' && message.topic === 'help') {
    const commands = glossary(message.commands.map(({ usage, meaning }) => [usage, meaning]));
    return [line('Type any of these, or help WORD for more on one.'), commands];
  }
  if (message.type === 'prompt' && message.kind === 'menu' && message.choices.length > 0) {
    const choices = glossary(message.choices.map((one) => [`${one.number ?? ' '} ${one.command}`, one.meaning]));
    return [line('What next? Type a number or a command.'), choices, 'nimd> '];
  }
  // A list's long rows wrap under their own beginning.
  const hang = (/** @type {string} */ row) => (row.startsWith(' ') ? html('p', { class: 'hanging' }, row) : line(row));
  return text.includes('\n ') ? text.split('\n').map(hang) : [text];
}
