// The commands that need more room: a name, a code, another game, who is here, and long replies.

import { button, byId, html, onSubmit, redraw, setText, showText, typedById } from '../common/dom.js';
import { activityOf, capitalized, counted, nameOf } from '../common/words.js';
import { buttonList } from './buttons.js';
import { choicesFor, commandsFor, suggestedAfter } from './commands.js';
import { skillButtons } from './practice.js';
import { layOut } from './replies.js';

/** @import { Entry } from '../common/shapes.js' */
/** @import { Command } from './commands.js' */
/** @import { Message, Roll } from './shapes.js' */
/** @import { State } from './state.js' */

/**
 * @typedef {object} Page
 * @property {(line: string) => unknown} send
 * @property {(command: Command) => unknown} press
 * @property {(code: string) => void} resume
 * @property {() => void} forget
 * @property {() => void} update
 */

const GAMES = [
  ['chips', 'Two equal piles'],
  ['squares', 'Six squares in a line'],
  ['stones', 'One pile, counted down'],
  ['stones take=1,3,4', 'You may not take 2'],
  ['chips 3 4 5', 'Three piles, and you can win'],
  ['squares 21', 'A longer line'],
  ['chips 3 4 5 misere', 'The last chip loses'],
  ['squares 16 level=learner', 'Teach a computer that learns'],
];

const LONG_REPLIES = ['hint', 'review', 'scores', 'standings', 'rules', 'help'];
/** Below this, as in page.css, the transcript shows only a few lines. */
const WIDE_SCREEN = matchMedia('(min-width: 52rem)');

/** @typedef {'name' | 'code' | 'games' | 'skills' | 'roll' | 'reply' | 'help' | 'leave'} DialogName */

/** @param {DialogName} name */
const dialog = (name) => typedById(`${name}-dialog`, HTMLDialogElement);

/** @param {string} id */
const field = (id) => typedById(id, HTMLInputElement);

/** @param {string} [selector] */
function close(selector = 'dialog') {
  for (const open of document.querySelectorAll(selector)) if (open instanceof HTMLDialogElement) open.close();
}

/**
 * A form of one field, which says so when that is blank.
 * @param {string} id
 * @param {(text: string) => void} submit
 */
function onAnswer(id, submit) {
  const [input, problem] = [field(id), byId(`${id}-blank`)];
  input.addEventListener('input', () => (problem.hidden = true));
  onSubmit(`${id}-form`, () => {
    const text = input.value.trim();
    problem.hidden = text !== '';
    if (text) submit(text);
    else input.focus();
  });
}

export class Dialogs {
  #state;
  #page;
  #showAdvice;
  #nextPage = 1;
  #awaited = '';
  /** What the name's field was last filled with. Anything else in it is a draft, which is kept. */
  #knownName = '';

  /**
   * @param {State} state
   * @param {Page} page
   */
  constructor(state, page) {
    this.#state = state;
    this.#page = page;
    const answer = (/** @type {Command} */ { line = '' }) => this.#answer(line);
    this.#showAdvice = buttonList(byId('advice'), answer);
    buttonList(byId('games'), answer)(GAMES.map(([label, note]) => ({ label, note, line: label })));
    for (const closer of document.querySelectorAll('[data-closes]')) closer.addEventListener('click', () => close());
    for (const closing of document.querySelectorAll('dialog')) closing.addEventListener('close', () => page.update());
    byId('open-name').addEventListener('click', () => this.open('name'));
    byId('identity').addEventListener('click', () => this.open('code'));
    for (const id of ['progress', 'open-skills']) byId(id).addEventListener('click', () => this.open('skills'));
    byId('open-leave').addEventListener('click', () => this.open('leave'));
    byId('leave').addEventListener('click', () => this.#answer('quit'));
    byId('leave-forgotten').addEventListener('click', () => {
      this.#answer('quit');
      page.forget();
    });
    byId('help-typed').addEventListener('click', () => {
      close();
      page.press({ label: 'Help', line: 'help' });
    });
    byId('roll-more').addEventListener('click', () => page.send(`who ${this.#nextPage}`));
    onSubmit('games-form', () => this.#answer(field('own-game').value));
    onAnswer('real-name', (name) => this.#answer(`name ${name}`));
    // This one stays open until the code is known to be right.
    onAnswer('other-code', page.resume);
  }

  /** @param {DialogName} name */
  open(name) {
    if (name === 'name' && ['', this.#knownName].includes(field('real-name').value.trim())) {
      field('real-name').value = this.#knownName = this.#state.player.realName ?? '';
    }
    if (name === 'code') this.#showCode();
    if (name === 'help') this.#showHelp();
    if (name === 'roll') byId('roll').replaceChildren(html('li', { class: 'note' }, 'Asking…'));
    if (name === 'skills') this.#showSkills();
    if (name === 'roll' || name === 'skills') this.#page.send(name === 'roll' ? 'who' : 'progress');
    close(`dialog:not(#${name}-dialog)`);
    if (!dialog(name).open) dialog(name).showModal();
    if (name === 'code' && byId('own-code').hidden) field('other-code').focus();
    this.#page.update();
  }

  /** Empties what the closed dialogs still hold of a player. */
  clear() {
    field('real-name').value = field('other-code').value = this.#knownName = '';
    setText(byId('code'), '');
  }

  /** @param {string} command What a button has just sent. */
  awaitReply(command) {
    this.#awaited = LONG_REPLIES.includes(command) && !WIDE_SCREEN.matches ? command : '';
  }

  /** @param {Message} message */
  hear(message) {
    if (message.type === 'who') this.#showRoll(message);
    if (message.type === 'progress') this.#showSkills();
    if (message.type === 'hello') dialog('code').close();
    if (message.type === 'controls' && message.refused.includes('name')) dialog('name').close();
    // A question such as "Resign this game?", which has no id, must not outlive its game.
    if (message.type === 'result' && !message.watching) close('dialog:not([id])');
    if (message.type === 'error' || message.type === 'goodbye') this.#awaited = '';
    const kind = message.type === 'info' ? message.topic : message.type;
    // The hint at a puzzle's question has a topic of its own.
    if (this.#awaited !== (kind === 'order' ? 'hint' : kind)) return;
    setText(byId('reply-title'), capitalized(this.#awaited));
    byId('reply').replaceChildren(...layOut(message, this.#state.player.name));
    this.#showAdvice(message.type === 'review' && this.#state.own ? suggestedAfter(this.#state.own) : []);
    this.#awaited = '';
    this.open('reply');
  }

  /**
   * A dialog must not cover a game that someone else has begun. Only a match, whose clock runs,
   * is worth interrupting a player who is typing.
   * @param {boolean} isMatch
   */
  makeWayForGame(isMatch) {
    this.#awaited = '';
    close(isMatch ? 'dialog' : 'dialog:not(#name-dialog, #code-dialog)');
  }

  #showSkills() {
    const { skills } = this.#state.practice;
    redraw(byId('skills'), skills, () => skillButtons(skills, (line) => this.#answer(line)));
  }

  #showHelp() {
    const state = this.#state;
    showText(byId('help-rules'), state.game?.about.rules.join(' ') ?? null);
    const explained = [...choicesFor(state), ...commandsFor(state)];
    byId('help-buttons').replaceChildren(
      ...explained.flatMap(({ label, meaning }) => (meaning ? [html('dt', {}, label), html('dd', {}, meaning)] : [])),
    );
  }

  #showCode() {
    const { player: { name, code, isStudent }, phase } = this.#state;
    const hasCode = Boolean(name && code) && phase !== 'door';
    byId('own-code').hidden = !hasCode;
    byId('open-leave').hidden = !hasCode || !isStudent;
    setText(byId('code-title'), hasCode ? 'Your code' : 'Type your code');
    setText(byId('code'), code ?? '');
    const use = isStudent ? 'on any day and any device' : 'on another device, or after you are cut off';
    setText(byId('code-use'), `It makes you ${name} ${use}. Keep it to yourself.`);
    setText(byId('other-code-label'), hasCode ? 'Use another code' : 'The code from your teacher, or from before');
    field('other-code').value = '';
  }

  /** @param {Roll} roll */
  #showRoll({ here, page, pages, players }) {
    const others = players.filter((entry) => entry.name !== this.#state.player.name);
    const nobody = html('li', { class: 'note' }, 'Nobody else yet.');
    setText(byId('roll-title'), `${counted(here, 'player')} here`);
    byId('roll').replaceChildren(...(here > 1 ? others.map((entry) => this.#row(entry)) : [nobody]));
    this.#nextPage = (page % pages) + 1;
    showText(byId('roll-more'), pages > 1 ? `Page ${this.#nextPage} of ${pages}` : null);
    if (dialog('roll').open) byId('roll-title').focus();
  }

  /** @param {Entry} entry */
  #row(entry) {
    const name = html('strong', {}, nameOf(entry), entry.bot ? ' (bot)' : '');
    const about = `${entry.real_name ? `${entry.name} · ` : ''}${activityOf(entry)}`;
    const verbs = this.#state.refused.includes('match') ? ['Watch'] : ['Watch', 'Challenge'];
    const buttons = verbs.map((verb) => {
      const press = () => this.#answer(`${verb.toLowerCase()} ${entry.name}`);
      return button(verb, press, { 'aria-label': `${verb} ${entry.name}` });
    });
    return html('li', {}, html('div', {}, name, html('span', { class: 'note' }, about)), ...buttons);
  }

  /** @param {string} line */
  #answer(line) {
    close();
    this.#page.send(line);
  }
}
