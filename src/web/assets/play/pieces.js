// One pile, or the line of squares, as controls for choosing how many to take.

import { html, setText } from '../common/dom.js';
import { counted } from '../common/words.js';

/** @import { Game } from './game.js' */

/**
 * @typedef {object} PileView
 * @property {HTMLElement} element
 * @property {(game: Game, chosen: number, isLive: boolean) => void} update
 * @property {HTMLInputElement} [field]
 */

/**
 * Enter plays what it chooses, and so does a second tap.
 * @typedef {(count: number, how: 'tap' | 'enter' | 'adjust') => void} Choose
 */

/**
 * @param {Game} game
 * @param {number} pile
 */
export function mostFrom({ piles, about }, pile) {
  return Math.min(piles[pile - 1], about.max_take ?? Infinity);
}

/**
 * Enter is for what has the focus, whatever was chosen in another pile.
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
export function nameMove({ about }, pile, count) {
  return about.noun === 'chip' ? `Take ${count} from pile ${pile}` : `Fill ${counted(count, 'square')}`;
}

/**
 * A chip or a square. It is a radio button, so arrow keys and screen readers know it.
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
  /** @param {number} held */
  const setHeld = (held) => {
    setText(count, held);
    element.setAttribute('aria-label', `Pile ${pile}, ${counted(held, 'chip')}`);
  };
  return { element, setHeld };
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
  const { element, setHeld } = framePile(pile, row);
  return {
    element,
    update(game, chosen, isLive) {
      const [held, { last }] = [game.piles[pile - 1], game];
      const justTaken = last?.pile === pile ? last.count : 0;
      setHeld(held);
      chips.forEach((chip, at) => {
        const count = held - at;
        const isLegal = isLive && count > 0 && count <= mostFrom(game, pile);
        const absent = at < held + justTaken ? `taken-by-${last?.by}` : 'gone';
        const look = count <= 0 ? absent : count <= chosen ? 'chosen' : 'held';
        const move = isLegal ? { count, name: nameMove(game, pile, count) } : null;
        chip.update(look, look === 'chosen' ? String(count) : '', move, chosen);
      });
    },
  };
}

/**
 * For a pile too large to pick single chips from: a slider, and a field for the exact number.
 * @param {number} pile
 * @param {Choose} choose
 * @returns {PileView}
 */
export function chipBar(pile, choose) {
  const slider = html('input', { type: 'range', min: 0, tabindex: -1, 'aria-hidden': 'true' });
  const field = html('input', { type: 'number', min: 0, inputmode: 'numeric', placeholder: 'Take' });
  field.setAttribute('aria-label', `Chips to take from pile ${pile}`);
  const track = html('div', { class: 'track' }, slider);
  const { element, setHeld } = framePile(pile, html('div', { class: 'bar' }, track, field));
  // The field is rewritten only when the choice is made elsewhere, so nothing typed is lost.
  let [shown, most] = [0, 0];
  slider.addEventListener('input', () => choose(Math.min(Number(slider.max) - Number(slider.value), most), 'adjust'));
  field.addEventListener('input', () => choose((shown = Number(field.value)), 'adjust'));
  playOnEnter(field, choose);
  return {
    element,
    field,
    update(game, chosen, isLive) {
      const held = game.piles[pile - 1];
      most = mostFrom(game, pile);
      const taken = Number.isInteger(chosen) && chosen > 0 && chosen <= most ? chosen : 0;
      setHeld(held);
      slider.disabled = field.disabled = !isLive || held === 0;
      slider.max = String(held);
      slider.value = String(held - taken);
      field.max = String(most);
      field.setAttribute('aria-invalid', String(taken !== chosen));
      if (shown !== chosen) field.value = chosen ? String(chosen) : '';
      shown = chosen;
      track.style.setProperty('--held', String(held / Math.max(...game.piles)));
      track.style.setProperty('--kept', String(held && 1 - taken / held));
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
      element.setAttribute('aria-label', `${counted(game.piles[0], 'square')} left of ${length}`);
      squares.forEach((square, at) => {
        const [mark, count] = [game.board[at], at + 1 - game.board.length];
        const isLegal = isLive && count > 0 && count <= mostFrom(game, 1);
        const move = isLegal ? { count, name: nameMove(game, 1, count) } : null;
        if (mark) square.update(mark.toLowerCase(), mark, null, chosen);
        else if (count <= chosen) square.update('chosen', 'X', move, chosen);
        else square.update(isLegal ? 'open' : 'empty', isLegal ? String(count) : '', move, chosen);
      });
    },
  };
}
