// Lays a message out for any width. Columns that a terminal pads with spaces become tables.

import { html } from '../common/dom.js';
import { counted } from '../common/words.js';

/** @import { League, Standing, Who } from '../common/shapes.js' */
/** @import { Message } from './shapes.js' */

/** The rows of one table in a message's text. Each is indented, or begins with a rank that fills its column. */
const TABLE_ROWS = /(?:^(?: |\d+\. ).*\n?)+/m;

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

/** @param {League} league */
function leadersOf({ leaders }) {
  return table('ranks', leaders.map((one, at) => [`${at + 1}.`, fullName(one), counted(one.points, 'point')]));
}

/**
 * @param {Standing[]} standings
 * @param {string} own The reader's name.
 */
function ranksOf(standings, own) {
  const rows = standings.map((row) => {
    const name = row.name === own ? html('strong', {}, `${fullName(row)} (you)`) : fullName(row);
    const tieBreak = html('small', {}, `tie-break ${row.opponents_points}`);
    return [`${row.place}.`, name, html('span', {}, counted(row.points, 'point'), ' ', tieBreak)];
  });
  return table('ranks', rows);
}

/**
 * Keeps the server's sentences, and puts a real table where it has padded rows with spaces.
 * @param {string} text
 * @param {HTMLElement[]} tables In the order in which the text has them.
 */
function withTables(text, tables) {
  const passages = text.split(TABLE_ROWS);
  return passages.flatMap((passage, at) => {
    const sentences = passage.split('\n').filter(Boolean).map(line);
    const isLast = at === passages.length - 1;
    return isLast ? sentences : [...sentences, tables[at] ?? ''];
  });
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
  if (message.type === 'standings') return withTables(text, [ranksOf(message.standings, own)]);
  if (message.type === 'class') return [figure(text.split('\n'))];
  if (message.type === 'scores') {
    const leagues = [message.people, message.bots].filter(({ leaders }) => leaders.length > 0);
    return withTables(text, leagues.map(leadersOf));
  }
  if (message.type === 'info' && message.topic === 'help') {
    const commands = glossary(message.commands.map(({ usage, meaning }) => [usage, meaning]));
    return withTables(text, [commands]);
  }
  if (message.type === 'prompt' && message.kind === 'menu' && message.choices.length > 0) {
    const choices = glossary(message.choices.map((one) => [`${one.number ?? ' '} ${one.command}`, one.meaning]));
    // The prompt stays bare text, so that the answer follows it on its line.
    const promptAt = text.lastIndexOf('\n') + 1;
    return [...withTables(text.slice(0, promptAt), [choices]), text.slice(promptAt)];
  }
  // A list's long rows wrap under their own beginning.
  const hang = (/** @type {string} */ row) => (row.startsWith(' ') ? html('p', { class: 'hanging' }, row) : line(row));
  return text.includes('\n ') ? text.split('\n').map(hang) : [text];
}
