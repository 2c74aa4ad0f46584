// The drawn game. A tap chooses a move, and a second tap, the button or Enter plays it.

import { byId, onSubmit, setText } from '../common/dom.js';
import { chipBar, chipRow, nameMove, squareLine } from './pieces.js';

/** @import { Choose, PileView } from './pieces.js' */
/** @import { Game, State } from './state.js' */

const MOST_SINGLE_CHIPS = 24;
const NOTHING = { pile: 0, count: 0 };

export class Table {
  #state;
  #send;
  /** @type {PileView[]} */
  #piles = [];
  #layout = '';
  #position = '';
  #chosen = NOTHING;

  /**
   * @param {State} state
   * @param {(line: string) => void} send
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
    this.render();
  }

  render() {
    const { game, phase, canMove } = this.#state;
    byId('table').hidden = !game;
    if (!game) return;
    const position = `${game.id} ${game.piles}`;
    if (position !== this.#position || game.result) this.#chosen = NOTHING;
    this.#position = position;
    this.#lay(game);

    const [{ pile, count }, isLive] = [this.#chosen, phase === 'game' && !game.result];
    this.#piles.forEach((view, at) => view.update(game, pile === at + 1 ? count : 0, isLive));
    const move = byId('move');
    move.hidden = !isLive;
    // Not `disabled`, which would throw the focus away after every move.
    move.setAttribute('aria-disabled', String(!canMove || count === 0));
    const advice = `Choose ${game.rules.noun === 'chip' ? 'chips to take' : 'squares to fill'}`;
    setText(move, count ? nameMove(game, pile, count) : advice);
  }

  /** @param {Game} game */
  #lay({ start, piles, rules }) {
    const hasBars = rules.noun === 'chip' && Math.max(...piles) > MOST_SINGLE_CHIPS;
    const layout = `${rules.noun} ${start} ${hasBars}`;
    if (layout === this.#layout) return;
    this.#layout = layout;
    const lengths = start.map((size) => (rules.noun === 'chip' ? Math.min(size, MOST_SINGLE_CHIPS) : size));
    this.#piles = lengths.map((length, at) => {
      /** @type {Choose} */
      const choose = (count, isTap) => {
        const isRepeat = this.#chosen.pile === at + 1 && this.#chosen.count === count;
        if (isTap && isRepeat) this.#play();
        else this.choose(at + 1, count);
      };
      if (rules.noun === 'square') return squareLine(length, choose);
      return hasBars ? chipBar(at + 1, choose) : chipRow(at + 1, length, choose);
    });
    byId('pieces').style.setProperty('--longest', String(Math.max(...lengths)));
    byId('pieces').classList.toggle('crowded', start.length > 4 || Math.max(...lengths) > 14);
    byId('pieces').replaceChildren(...this.#piles.map((view) => view.element));
  }

  #play() {
    const { game, canMove } = this.#state;
    const { pile, count } = this.#chosen;
    if (!game || !canMove || count === 0) return;
    this.#state.isMoveDue = false;
    this.#send(game.rules.noun === 'chip' ? `${pile} ${count}` : 'X'.repeat(count));
  }
}
