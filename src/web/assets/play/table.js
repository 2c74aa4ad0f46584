// The drawn game. A tap chooses a move, and a second tap, the button or Enter plays it.

import { byId, onSubmit, setText } from '../common/dom.js';
import { counted, listed } from '../common/words.js';
import { MOST_COUNT_BUTTONS, chipBar, chipRow, heap, nameMove, squareLine } from './pieces.js';

/** @import { Layout } from '../common/shapes.js' */
/** @import { Game } from './game.js' */
/** @import { Choose, PileView } from './pieces.js' */
/** @import { Move } from './shapes.js' */
/** @import { State } from './state.js' */

const MOST_SINGLE_CHIPS = 24;
const NOTHING = { pile: 0, count: 0 };

/**
 * @typedef {object} Controls
 * @property {(game: Game) => boolean} needsSlider
 * @property {(pile: number, length: number, hasSlider: boolean, choose: Choose) => PileView} view
 * @property {(move: Move) => string} line The move as it is typed.
 */

/** @type {Record<Layout, Controls>} */
const LAYOUTS = {
  piles: {
    needsSlider: ({ piles }) => Math.max(...piles) > MOST_SINGLE_CHIPS,
    view: (pile, length, hasSlider, choose) => (hasSlider ? chipBar(pile, choose) : chipRow(pile, length, choose)),
    line: ({ pile, count }) => `${pile} ${count}`,
  },
  line: {
    needsSlider: () => false,
    view: (_pile, length, _hasSlider, choose) => squareLine(length, choose),
    line: ({ count }) => 'X'.repeat(count),
  },
  heap: {
    needsSlider: (game) => game.legalCounts(1).length > MOST_COUNT_BUTTONS,
    view: (_pile, _length, hasSlider, choose) => heap(hasSlider, choose),
    line: ({ count }) => String(count),
  },
};

/**
 * Why a number typed in a pile's field is no move.
 * @param {Game} game
 * @param {Move} move
 */
function objectionTo(game, { pile, count }) {
  if (count === 0) return '';
  if (!Number.isInteger(count) || count < 0) return 'Type a whole number';
  const held = game.piles[pile - 1];
  const legal = game.legalCounts(pile);
  const { noun, verb, layout } = game.about;
  if (legal.includes(count)) return '';
  const source = layout === 'piles' ? `Pile ${pile}` : 'The pile';
  if (count > held || legal.length === 0) return `${source} has only ${counted(held, noun)}`;
  const isRange = legal[legal.length - 1] === legal.length;
  return isRange ? `The most is ${legal.length}` : `You may ${verb} ${listed(legal, 'or')}`;
}

export class Table {
  #state;
  #send;
  /** @type {PileView[]} */
  #piles = [];
  /** What the controls on show were built for. */
  #builtFor = '';
  #hasSlider = false;
  #gameId = 0;
  #position = '';
  #chosen = NOTHING;
  /** Whether a line was sent after the choice was made. If not, the choice is for the next turn, and is kept. */
  #isSpent = false;

  /**
   * @param {State} state
   * @param {(line: string, label: string) => boolean} send
   */
  constructor(state, send) {
    this.#state = state;
    this.#send = send;
    onSubmit('table', () => this.#play());
  }

  /**
   * @param {number} pile
   * @param {number} count
   */
  choose(pile, count) {
    this.#chosen = { pile, count };
    this.#isSpent = false;
    this.render();
  }

  spendChoice() {
    this.#isSpent = true;
  }

  render() {
    const { game, phase, canMove, link } = this.#state;
    byId('table').hidden = !game;
    if (!game) return;
    const isStale = game.position !== this.#position && this.#isSpent;
    if (isStale || game.id !== this.#gameId || game.result) this.#chosen = NOTHING;
    this.#buildControls(game);
    this.#gameId = game.id;
    this.#position = game.position;
    if (!this.#hasSlider && objectionTo(game, this.#chosen)) this.#chosen = NOTHING;

    const { pile, count } = this.#chosen;
    const isLive = phase === 'game' && !game.result;
    this.#piles.forEach((view, at) => view.update(game, pile === at + 1 ? count : 0, isLive));
    const move = byId('move');
    const objection = objectionTo(game, this.#chosen);
    move.hidden = !isLive;
    // Not `disabled`, which would throw the focus away after every move.
    move.setAttribute('aria-disabled', String(!canMove || count === 0 || objection !== ''));
    move.classList.toggle('refused', objection !== '' && link === 'open');
    const advice = `Choose ${game.about.noun}s to ${game.about.verb}`;
    setText(move, objection || (count ? nameMove(game, pile, count) : advice));
  }

  /**
   * Builds the piles' controls, unless those on show already fit the game.
   * @param {Game} game
   */
  #buildControls(game) {
    const { id, start, about: { layout } } = game;
    const isTyping = id === this.#gameId && this.#piles.some(({ field }) => field === document.activeElement);
    this.#hasSlider = LAYOUTS[layout].needsSlider(game) || isTyping;
    const needed = `${layout} ${start} ${this.#hasSlider}`;
    if (needed === this.#builtFor) return;
    this.#builtFor = needed;
    const lengths = start.map((size) => (layout === 'piles' ? Math.min(size, MOST_SINGLE_CHIPS) : size));
    this.#piles = lengths.map((length, at) => {
      /** @type {Choose} */
      const choose = (count, how) => {
        const isRepeat = this.#chosen.pile === at + 1 && this.#chosen.count === count;
        this.choose(at + 1, count);
        if (how === 'enter' || (how === 'tap' && isRepeat)) this.#play();
      };
      return LAYOUTS[layout].view(at + 1, length, this.#hasSlider, choose);
    });
    byId('pieces').style.setProperty('--longest', String(Math.max(...lengths)));
    byId('pieces').classList.toggle('crowded', start.length > 4 || Math.max(...lengths) > 14);
    byId('pieces').replaceChildren(...this.#piles.map((view) => view.element));
  }

  #play() {
    const { game, canMove, link } = this.#state;
    const { pile, count } = this.#chosen;
    if (!game || count === 0 || objectionTo(game, this.#chosen)) return;
    // With no connection the move is still tried, so that the player is told that it was not sent.
    if (!canMove && link === 'open') return;
    this.#state.isMoveDue = false;
    const line = LAYOUTS[game.about.layout].line(this.#chosen);
    const { field } = this.#piles[pile - 1];
    const isSent = this.#send(line, nameMove(game, pile, count));
    // The field is emptied at once, or the digits of the next move would be added to these.
    if (isSent && field) {
      field.value = '';
      this.#chosen = NOTHING;
    }
    this.render();
  }
}
