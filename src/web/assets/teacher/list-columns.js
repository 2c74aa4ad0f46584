// The choice of a class list's columns and encoding, for when the server cannot tell or is wrong.

import { byId, html } from '../common/dom.js';
import { input, select } from './fields.js';

/** @import { Reading } from './shapes.js' */

const ENCODINGS = {
  'windows-1252': 'Western European',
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

const [name, restOfName, id, encoding] = ['name', 'rest', 'id', 'encoding'].map((it) => select(`roster-${it}`));
const hasNoHeadings = input('roster-bare');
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
  return !hasNoHeadings.checked && isUnique && /\p{L}/u.test(heading) ? heading.replaceAll(',', ' ') : value;
}

/** What the teacher has chosen, as parameters of `POST roster`. */
export function chosenColumns() {
  const query = new URLSearchParams();
  if (changed.has(name) || changed.has(restOfName)) query.set('name', [name, restOfName].map(columnOf).join());
  if (changed.has(id)) query.set('id', columnOf(id) || 'none');
  if (changed.has(encoding)) query.set('encoding', encoding.value);
  return query;
}

export function forgetColumns() {
  changed.clear();
  hasNoHeadings.checked = false;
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

/** @param {Partial<Reading>} read A list that was refused has only its headings. */
export function showColumns(read) {
  headings = read.headings ?? [];
  const [first, second] = read.name_columns ?? [];
  offerColumns(name, 'Choose a column', first);
  offerColumns(restOfName, 'Nothing more', changed.has(name) ? Number(restOfName.value) || undefined : second);
  offerColumns(id, 'No ids', read.id_columns?.[0]);
  byId('roster-columns').hidden = headings.length === 0;
  // Headings that the server found by itself are not a student.
  byId('roster-bare-choice').hidden = read.name_columns !== undefined && !changed.has(name);
  if (read.encoding) {
    const all = Object.entries({ [read.encoding]: read.encoding, ...ENCODINGS });
    encoding.replaceChildren(...all.map(([value, label]) => html('option', { value }, label)));
    encoding.value = read.encoding;
  }
  byId('roster-encodings').hidden = !changed.has(encoding) && (read.encoding ?? 'UTF').startsWith('UTF');
}

/** @param {() => unknown} react */
export function onColumnsChosen(react) {
  byId('roster-preview').addEventListener('change', ({ target }) => {
    changed.add(target);
    react();
  });
}
