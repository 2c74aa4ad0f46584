// A pile, a heap or a line of squares, as controls for choosing how many to take.

import { html, redraw, setText } from '../common/dom.js';
import { layHeap, picture } from '../common/drawing.js';
import { capitalized, counted } from '../common/words.js';

/** @import { Game } from './game.js' */

/**
 * @typedef {object} PileView
 * @property {HTMLElement} element
 * @property {(game: Game, chosen: number, isLive: boolean) => void} update
 * @property {HTMLInputElement} [field]
 */

/**
 * Reports a chosen count. Enter and a second tap also play it, and an adjustment does not.
 * @typedef {(count: number, how: 'tap' | 'enter' | 'adjust') => void} Choose
 */

/** A heap with more legal counts than this has a slider in place of a button for each. */
export const MOST_COUNT_BUTTONS = 10;
/** The width of a heap's picture over its height, at the most. */
const HEAP_ASPECT = 1.6;

/**
 * Enter plays the control that has the focus, whatever was chosen in another pile.
 * @param {HTMLInputElement} input
 * @param {Choose} choose
 */
function playOnEnter(input, choose) {
  input.addEventListener('keydown', (event) => {
    if (event.key !== 'Enter') return;
    event.preventDefault();
    if (!event.repeat) choose(Number(input.value), 'enter');
  });
}

/**
 * @param {Game} game
 * @param {number} pile
 * @param {number} count
 */
export function nameMove({ about: { noun, verb, layout } }, pile, count) {
  return `${capitalized(verb)} ${layout === 'piles' ? `${count} from pile ${pile}` : counted(count, noun)}`;
}

/**
 * One count to choose. It is a radio button, so arrow keys and screen readers know it.
 * @param {number} pile
 * @param {Choose} choose
 */
function createPiece(pile, choose) {
  const input = html('input', { type: 'radio', name: `pile-${pile}` });
  const face = html('span', { 'aria-hidden': 'true' });
  const element = html('span', { class: 'piece' }, input, face);
  input.addEventListener('click', (event) => choose(Number(input.value), event.detail > 0 ? 'tap' : 'adjust'));
  playOnEnter(input, choose);
  /** @type {(look: string, text: string, move: {count: number, name: string} | null, chosen: number) => void} */
  const update = (look, text, move, chosen) => {
    element.className = `piece ${look}`;
    setText(face, text);
    input.hidden = !move;
    input.value = String(move?.count ?? 0);
    input.checked = move?.count === chosen;
    input.setAttribute('aria-label', move?.name ?? '');
  };
  return { element, update };
}

/**
 * @param {number} pile
 * @param {HTMLElement} body
 */
function framePile(pile, body) {
  const count = html('strong');
  const label = html('p', { 'aria-hidden': 'true' }, `Pile ${pile}`, count);
  const element = html('div', { class: 'pile', role: 'group' }, label, body);
  /** @param {Game} game */
  const showHeld = ({ piles, about }) => {
    setText(count, piles[pile - 1]);
    element.setAttribute('aria-label', `Pile ${pile}, ${counted(piles[pile - 1], about.noun)}`);
  };
  return { element, showHeld };
}

/**
 * Choosing a chip takes it and those to its right.
 * @param {number} pile
 * @param {number} length
 * @param {Choose} choose
 * @returns {PileView}
 */
export function chipRow(pile, length, choose) {
  const chips = Array.from({ length }, () => createPiece(pile, choose));
  const row = html('div', { class: 'chips' }, ...chips.map((chip) => chip.element));
  const { element, showHeld } = framePile(pile, row);
  return {
    element,
    update(game, chosen, isLive) {
      const held = game.piles[pile - 1];
      const { last } = game;
      const justTaken = last?.pile === pile ? last.count : 0;
      const legal = isLive ? game.legalCounts(pile) : [];
      showHeld(game);
      chips.forEach((chip, at) => {
        const count = held - at;
        const isLegal = legal.includes(count);
        const absent = at < held + justTaken ? `taken-by-${last?.by}` : 'gone';
        const present = count <= chosen ? 'chosen' : 'held';
        const look = count > 0 ? present : absent;
        const move = isLegal ? { count, name: nameMove(game, pile, count) } : null;
        // Where the rule limits the counts, a number marks each chip that can be chosen.
        const isNumbered = game.takes ? isLegal : look === 'chosen';
        chip.update(look, isNumbered ? String(count) : '', move, chosen);
      });
    },
  };
}

/**
 * A slider that stops only at legal counts, and a field for the exact number.
 * @param {number} pile
 * @param {Choose} choose
 * @returns {PileView}
 */
function countSlider(pile, choose) {
  const slider = html('input', { type: 'range', min: 0, tabindex: -1, 'aria-hidden': 'true' });
  const field = html('input', { type: 'number', min: 0, inputmode: 'numeric' });
  const track = html('div', { class: 'track' }, slider);
  /** @type {number[]} */
  let legal = [];
  // The field is rewritten only when the choice is made elsewhere, so nothing typed is lost.
  let shown = 0;
  slider.addEventListener('input', () => {
    const wanted = Number(slider.max) - Number(slider.value);
    choose(Math.max(0, ...legal.filter((count) => count <= wanted)), 'adjust');
  });
  field.addEventListener('input', () => {
    shown = Number(field.value);
    choose(shown, 'adjust');
  });
  playOnEnter(field, choose);
  return {
    element: html('div', { class: 'bar' }, track, field),
    field,
    update(game, chosen, isLive) {
      const held = game.piles[pile - 1];
      const { noun, verb, layout } = game.about;
      legal = game.legalCounts(pile);
      const taken = legal.includes(chosen) ? chosen : 0;
      slider.disabled = !isLive || legal.length === 0;
      field.disabled = slider.disabled;
      slider.max = String(held);
      slider.value = String(held - taken);
      field.max = String(Math.max(0, ...legal));
      field.placeholder = capitalized(verb);
      const source = layout === 'piles' ? ` from pile ${pile}` : '';
      field.setAttribute('aria-label', `${capitalized(noun)}s to ${verb}${source}`);
      field.setAttribute('aria-invalid', String(taken !== chosen));
      if (shown !== chosen) field.value = chosen ? String(chosen) : '';
      shown = chosen;
      track.style.setProperty('--held', String(held / Math.max(...game.piles)));
      track.style.setProperty('--kept', String(held > 0 ? 1 - taken / held : 0));
    },
  };
}

/**
 * For a pile too large to pick single chips from.
 * @param {number} pile
 * @param {Choose} choose
 * @returns {PileView}
 */
export function chipBar(pile, choose) {
  const slider = countSlider(pile, choose);
  const { element, showHeld } = framePile(pile, slider.element);
  return {
    element,
    field: slider.field,
    update(game, chosen, isLive) {
      showHeld(game);
      slider.update(game, chosen, isLive);
    },
  };
}

/**
 * A button for each legal count of a heap.
 * @param {Choose} choose
 * @returns {PileView}
 */
function countButtons(choose) {
  const buttons = Array.from({ length: MOST_COUNT_BUTTONS }, () => createPiece(1, choose));
  return {
    element: html('div', { class: 'counts' }, ...buttons.map((one) => one.element)),
    update(game, chosen) {
      const legal = game.legalCounts(1);
      buttons.forEach((button, at) => {
        const count = legal[at] ?? 0;
        const move = count ? { count, name: nameMove(game, 1, count) } : null;
        button.update(count === chosen ? 'chosen' : 'open', String(count), move, chosen);
        button.element.hidden = !move;
      });
    },
  };
}

/**
 * One pile that is counted down: the number left, every piece, and the choice of a count.
 * @param {boolean} hasSlider
 * @param {Choose} choose
 * @returns {PileView}
 */
export function heap(hasSlider, choose) {
  const left = html('strong');
  const unit = html('span');
  const drawing = html('div', { class: 'picture' });
  const picker = hasSlider ? countSlider(1, choose) : countButtons(choose);
  return {
    element: html('div', { class: 'heap', role: 'group' }, html('p', {}, left, ' ', unit), drawing, picker.element),
    field: picker.field,
    update(game, chosen, isLive) {
      const { start, piles, about: { noun, layout } } = game;
      const last = game.last && { ...game.last, by: game.last.by === 'you' ? 0 : 1 };
      const legal = isLive ? game.legalCounts(1) : [];
      setText(left, piles[0]);
      setText(unit, piles[0] === 1 ? `${noun} left` : `${noun}s left`);
      redraw(drawing, [piles, last, legal, chosen], () => {
        const marked = legal.includes(chosen) ? chosen : 0;
        const { width, height, pieces } = layHeap({ layout, start, piles, last }, HEAP_ASPECT, marked);
        // As in a row of chips, a tap on a piece chooses it and those after it.
        for (const count of legal) pieces[piles[0] - count].addEventListener('click', () => choose(count, 'tap'));
        drawing.style.aspectRatio = `${width} / ${height}`;
        drawing.style.setProperty('--width', String(width));
        return [picture(width, height, `${piles[0]} left of ${start[0]}`, pieces)];
      });
      picker.element.hidden = !isLive;
      picker.update(game, chosen, isLive);
    },
  };
}

/**
 * Choosing a square fills it and the empty ones before it.
 * @param {number} length
 * @param {Choose} choose
 * @returns {PileView}
 */
export function squareLine(length, choose) {
  const squares = Array.from({ length }, () => createPiece(1, choose));
  const element = html('div', { class: 'squares', role: 'group' }, ...squares.map((one) => one.element));
  return {
    element,
    update(game, chosen, isLive) {
      element.setAttribute('aria-label', `${counted(game.piles[0], game.about.noun)} left of ${length}`);
      const legal = isLive ? game.legalCounts(1) : [];
      squares.forEach((square, at) => {
        const mark = game.board[at];
        const count = at + 1 - game.board.length;
        const isLegal = legal.includes(count);
        const move = isLegal ? { count, name: nameMove(game, 1, count) } : null;
        if (mark) square.update(mark.toLowerCase(), mark, null, chosen);
        else if (count <= chosen) square.update('chosen', 'X', move, chosen);
        else square.update(isLegal ? 'open' : 'empty', isLegal ? String(count) : '', move, chosen);
      });
    },
  };
}
