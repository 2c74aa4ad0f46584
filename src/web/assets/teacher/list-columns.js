// The choice of a class list's sheet, columns and encoding, for when the server cannot tell or is wrong.

import { byId, html } from '../common/dom.js';
import { input, select } from './fields.js';

/** @import { Reading } from './shapes.js' */

const ENCODINGS = {
  'windows-1252': 'Western European',
  macintosh: 'Western European (Mac)',
  'windows-1250': 'Central European',
  'windows-1251': 'Cyrillic',
  'windows-1253': 'Greek',
  'windows-1254': 'Turkish',
  'windows-1255': 'Hebrew',
  'windows-1256': 'Arabic',
  'windows-1257': 'Baltic',
  'windows-1258': 'Vietnamese',
  'windows-874': 'Thai',
  Shift_JIS: 'Japanese',
  'EUC-KR': 'Korean',
  GBK: 'Simplified Chinese',
  Big5: 'Traditional Chinese',
};

const name = select('roster-name');
const restOfName = select('roster-rest');
const id = select('roster-id');
const sheet = select('roster-sheet');
const encoding = select('roster-encoding');
const skipFirstRow = input('roster-skip');
/**
 * The fields that the teacher has changed. The server works out the others.
 * @type {Set<EventTarget | null>}
 */
const changed = new Set();
/** @type {string[]} */
let headings = [];

/**
 * A column is named by its heading where that is unambiguous, which also tells the server which row
 * the headings are in.
 * @param {HTMLSelectElement} field
 */
function columnOf({ value }) {
  const heading = headings[Number(value) - 1] ?? '';
  const isUnique = headings.filter((other) => other.toLowerCase() === heading.toLowerCase()).length === 1;
  return skipFirstRow.checked && isUnique && /\p{L}/u.test(heading) ? heading.replaceAll(',', ' ') : value;
}

const isNameChosen = () => changed.has(name) || changed.has(restOfName);

/** What the teacher has chosen, as parameters of `POST roster`. */
export function choices() {
  const query = new URLSearchParams();
  if (isNameChosen()) query.set('name', [name, restOfName].map(columnOf).join());
  if (changed.has(id)) query.set('id', columnOf(id) || 'none');
  if (changed.has(sheet) && sheet.value) query.set('sheet', sheet.value);
  if (changed.has(encoding)) query.set('encoding', encoding.value);
  // The box starts ticked under any refusal that has columns, which may yet turn out a plain list.
  const isFirstRowDecided = changed.has(skipFirstRow) || isNameChosen();
  if (isFirstRowDecided && skipFirstRow.checked) query.set('skip_first_row', 'true');
  return query;
}

export function forgetChoices() {
  changed.clear();
  skipFirstRow.checked = false;
}

/**
 * @param {HTMLSelectElement} field
 * @param {string} none The label for no column.
 * @param {number | undefined} found
 */
function offerColumns(field, none, found) {
  const value = changed.has(field) ? field.value : String(found ?? '');
  const columns = headings.map((heading, at) => html('option', { value: at + 1 }, heading || `Column ${at + 1}`));
  field.replaceChildren(html('option', { value: '' }, none), ...columns);
  field.value = value;
}

/** @param {Partial<Reading>} read */
function showColumns(read) {
  headings = read.headings ?? [];
  const [first, second] = read.name_columns ?? [];
  offerColumns(name, 'Choose a column', first);
  offerColumns(restOfName, 'Nothing more', changed.has(name) ? Number(restOfName.value) || undefined : second);
  offerColumns(id, 'No ids', read.id_columns?.[0]);
  byId('roster-columns').hidden = headings.length === 0;
}

/** @param {Partial<Reading>} read */
function showFirstRow(read) {
  // A table's first row is usually its headings, and a plain list's is usually a student.
  if (!changed.has(skipFirstRow)) skipFirstRow.checked = headings.length > 0;
  const hasKnownHeadings = read.has_headings === true && !isNameChosen();
  const hasNoRows = read.has_headings === undefined && headings.length === 0;
  byId('roster-skip-choice').hidden = !changed.has(skipFirstRow) && (hasKnownHeadings || hasNoRows);
}

/** @param {Partial<Reading>} read */
function showSheets({ sheets = [] }) {
  const chosen = changed.has(sheet) ? sheet.value : '';
  const options = sheets.map((title) => html('option', { value: title }, title));
  sheet.replaceChildren(html('option', { value: '' }, 'Choose a sheet'), ...options);
  sheet.value = chosen;
  byId('roster-sheets').hidden = sheets.length < 2;
}

/** @param {Partial<Reading>} read */
function showEncodings(read) {
  if (read.encoding) {
    const all = Object.entries({ [read.encoding]: read.encoding, ...ENCODINGS });
    encoding.replaceChildren(...all.map(([value, label]) => html('option', { value }, label)));
    encoding.value = read.encoding;
  }
  const isUnicode = (read.encoding ?? 'UTF').startsWith('UTF');
  byId('roster-encodings').hidden = isUnicode && !changed.has(encoding);
}

/** @param {Partial<Reading>} read A list that was refused has only its headings, sheets and encoding. */
export function showChoices(read) {
  showSheets(read);
  showColumns(read);
  showFirstRow(read);
  showEncodings(read);
}

/** Columns cannot be judged while the letters are wrong, so only the encoding is left to choose. */
export function showOnlyEncodings() {
  byId('roster-columns').hidden = true;
  byId('roster-skip-choice').hidden = true;
}

/** @param {() => unknown} react */
export function onChoice(react) {
  byId('roster-preview').addEventListener('change', ({ target }) => {
    // Another sheet has other columns.
    if (target === sheet) forgetChoices();
    changed.add(target);
    react();
  });
}
