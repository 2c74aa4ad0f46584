// The commands that need more room: a name, another game, who is here, and long replies.

import { button, byId, html, onSubmit, setText, showText, typedById } from '../common/dom.js';
import { activityOf, counted, nameOf } from '../common/words.js';

/** @import { Entry, Message, Roll } from '../common/shapes.js' */
/** @import { State } from './state.js' */

const GAMES = [
  ['chips', 'Two equal piles'],
  ['squares', 'Six squares in a line'],
  ['chips 3 4 5', 'Three piles, and you can win'],
  ['squares 21', 'A longer line'],
  ['chips 3 4 5 misere', 'The last chip loses'],
];

const LONG_REPLIES = ['hint', 'review', 'scores', 'rules', 'help'];
/** Below this, as in page.css, the transcript shows only a few lines. */
const WIDE_SCREEN = matchMedia('(min-width: 52rem)');

/** @param {'name' | 'games' | 'roll' | 'reply'} name */
const dialog = (name) => typedById(`${name}-dialog`, HTMLDialogElement);

function closeAll() {
  for (const open of document.querySelectorAll('dialog')) open.close();
}

/**
 * The help has two columns, which a phone would wrap into each other.
 * @param {string} text
 */
function stackHelp(text) {
  return text.replace(/\n {3,}/g, ' ').split('\n').map((line) => {
    const [, command, meaning] = /^ {2}(\S.*?) {2,}(.+)$/.exec(line) ?? [];
    return command ? html('p', {}, html('kbd', {}, command), meaning) : html('p', {}, line);
  });
}

export class Dialogs {
  #state;
  #send;
  #nextPage = 1;
  #awaited = '';

  /**
   * @param {State} state
   * @param {(line: string) => void} send
   */
  constructor(state, send) {
    this.#state = state;
    this.#send = send;
    const [realName, ownGame] = ['real-name', 'own-game'].map((id) => typedById(id, HTMLInputElement));
    for (const closer of document.querySelectorAll('[data-closes]')) {
      closer.addEventListener('click', closeAll);
    }
    byId('open-name').addEventListener('click', () => {
      realName.value = state.realName.get() ?? '';
      dialog('name').showModal();
    });
    byId('roll-more').addEventListener('click', () => send(`who ${this.#nextPage}`));
    onSubmit('name-form', () => this.#answer(`name ${realName.value}`));
    onSubmit('games-form', () => this.#answer(ownGame.value));
    for (const [game, about] of GAMES) {
      const choice = button(game, () => this.#answer(game));
      choice.append(' ', html('span', { class: 'note' }, about));
      byId('games').append(choice);
    }
  }

  /** @param {'games' | 'roll'} name */
  open(name) {
    if (name === 'roll') {
      byId('roll').replaceChildren(html('li', { class: 'note' }, 'Asking…'));
      this.#send('who');
    }
    dialog(name).showModal();
  }

  /** @param {string} command What a button has just sent. */
  awaitReply(command) {
    this.#awaited = LONG_REPLIES.includes(command) && !WIDE_SCREEN.matches ? command : '';
  }

  /** @param {Message} message */
  hear(message) {
    if (message.type === 'who') this.#showRoll(message);
    if (message.type === 'error') this.#awaited = '';
    if (this.#awaited !== (message.type === 'info' ? message.topic : message.type)) return;
    setText(byId('reply-title'), this.#awaited[0].toUpperCase() + this.#awaited.slice(1));
    byId('reply').replaceChildren(...(this.#awaited === 'help' ? stackHelp(message.text) : [message.text]));
    this.#awaited = '';
    if (!dialog('reply').open) dialog('reply').showModal();
  }

  /** A dialog must not cover a match whose clock is running. */
  makeWayForMatch() {
    dialog('games').close();
    dialog('roll').close();
    dialog('reply').close();
  }

  /** @param {Roll} roll */
  #showRoll({ here, page, pages, players }) {
    const others = players.filter((entry) => entry.name !== this.#state.name);
    const nobody = html('li', { class: 'note' }, 'Nobody else yet.');
    setText(byId('roll-title'), `${counted(here, 'player')} here`);
    byId('roll').replaceChildren(...(here > 1 ? others.map((entry) => this.#row(entry)) : [nobody]));
    this.#nextPage = (page % pages) + 1;
    showText(byId('roll-more'), pages > 1 ? `Page ${this.#nextPage} of ${pages}` : null);
    if (dialog('roll').open) byId('roll-title').focus();
  }

  /** @param {Entry} entry */
  #row(entry) {
    const name = html('strong', { class: 'clipped' }, nameOf(entry), entry.bot ? ' (bot)' : '');
    const about = `${entry.real_name ? `${entry.name} · ` : ''}${activityOf(entry)}`;
    const buttons = ['Watch', 'Challenge'].map((verb) => {
      const press = () => this.#answer(`${verb.toLowerCase()} ${entry.name}`);
      return button(verb, press, { 'aria-label': `${verb} ${entry.name}` });
    });
    return html('li', {}, html('div', {}, name, html('span', { class: 'note clipped' }, about)), ...buttons);
  }

  /** @param {string} line */
  #answer(line) {
    closeAll();
    this.#send(line);
  }
}
