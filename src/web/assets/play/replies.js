// Lays a message out for any width. Columns that a terminal pads with spaces become tables.

import { html } from '../common/dom.js';

/** @import { Message, Rank, Standings } from './shapes.js' */

/** The rows of one table in a message's text. Each is indented, or begins with a rank that fills its column. */
const TABLE_ROWS = /(?:^(?: |\d+\. ).*\n?)+/m;

/**
 * What a message is a reply to. The hint at a puzzle's question has a topic of its own, and counts as a hint.
 * @param {Message} message
 */
export function kindOf(message) {
  if (message.type !== 'info') return message.type;
  return message.topic === 'order' ? 'hint' : message.topic;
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

/** @param {Rank[]} ranks */
function leadersTable(ranks) {
  return table('ranks', ranks.map(({ place, who, points }) => [`${place}.`, who, points]));
}

/**
 * @param {Standings} message
 * @param {string} own The reader's name.
 */
function standingsTable({ standings, captions }, own) {
  const rows = captions.table.map(({ place, who, points, tie_break: tieBreak }, at) => {
    const name = standings[at].name === own ? html('strong', {}, `${who} (you)`) : who;
    return [`${place}.`, name, html('span', {}, points, ' ', html('small', {}, tieBreak ?? ''))];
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
  if (kindOf(message) === 'hint') return withFigures(text);
  if ('outcome' in message) return withFigures(message.explanation ?? text);
  if (message.type === 'standings') return withTables(text, [standingsTable(message, own)]);
  if (message.type === 'class') return [figure(text.split('\n'))];
  if (message.type === 'scores') return withTables(text, message.captions.tables.map(leadersTable));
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
