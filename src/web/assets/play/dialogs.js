// The commands that need more room: a name, a code, another game, who is here, and long replies.

import { button, byId, html, onSubmit, redraw, setText, showText, typedById } from '../common/dom.js';
import { capitalized, nameOf } from '../common/words.js';
import { buttonList } from './buttons.js';
import { choicesFor, commandsFor, suggestedAfter } from './commands.js';
import { skillButtons } from './practice.js';
import { kindOf, layOut } from './replies.js';
import { mayHoldSecret } from './secrets.js';

/** @import { Entry } from '../common/shapes.js' */
/** @import { Command } from './commands.js' */
/** @import { Session } from './session.js' */
/** @import { Message, Roll } from './shapes.js' */
/** @import { State } from './state.js' */

/**
 * @typedef {object} Page
 * @property {(line: string) => unknown} send
 * @property {(command: Command) => unknown} press
 * @property {(change?: () => void) => void} update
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
/** On any smaller screen, as page.css lays it out, the transcript has no room for a long reply. */
const LARGE_SCREEN = matchMedia('(min-width: 52rem) and (min-height: 30.01rem)');

/** @typedef {'name' | 'identity' | 'code' | 'games' | 'skills' | 'roll' | 'reply' | 'help' | 'leave'} DialogName */

/** @param {DialogName} name */
const dialog = (name) => typedById(`${name}-dialog`, HTMLDialogElement);

/** @param {string} id */
const field = (id) => typedById(id, HTMLInputElement);

/** @param {string} [selector] */
function close(selector = 'dialog') {
  for (const open of document.querySelectorAll(selector)) if (open instanceof HTMLDialogElement) open.close();
}

/**
 * A field keeps its text for next time, unless that may be a code.
 * @param {string} id
 */
function takeText(id) {
  const text = field(id).value.trim();
  if (mayHoldSecret(text)) field(id).value = '';
  return text;
}

/**
 * A form of one field, which says so when that is blank.
 * @param {string} id
 * @param {() => void} submit
 */
function onAnswer(id, submit) {
  const input = field(id);
  const problem = byId(`${id}-blank`);
  input.addEventListener('input', () => (problem.hidden = true));
  onSubmit(`${id}-form`, () => {
    const text = input.value.trim();
    problem.hidden = text !== '';
    if (text) submit();
    else input.focus();
  });
}

export class Dialogs {
  #state;
  #page;
  #showAdvice;
  #nextPage = 1;
  /** The command whose reply is to be shown in a dialog. */
  #awaited = '';
  /** What the name's field was last filled with. Anything else in it is a draft, which is kept. */
  #knownName = '';

  /**
   * @param {State} state
   * @param {Session} session
   * @param {Page} page
   */
  constructor(state, session, page) {
    this.#state = state;
    this.#page = page;
    const answer = (/** @type {Command} */ { line = '' }) => this.#answer(line);
    this.#showAdvice = buttonList(byId('advice'), answer);
    buttonList(byId('games'), answer)(GAMES.map(([label, note]) => ({ label, note, line: label })));
    this.#connectOpeners();
    this.#connectAnswers(session);
  }

  /** Connects the buttons that only open and close dialogs. */
  #connectOpeners() {
    const page = this.#page;
    for (const closer of document.querySelectorAll('[data-closes]')) closer.addEventListener('click', () => close());
    for (const closing of document.querySelectorAll('dialog')) closing.addEventListener('close', () => page.update());
    byId('open-name').addEventListener('click', () => this.open('name'));
    byId('identity').addEventListener('click', () => this.open('identity'));
    for (const id of ['progress', 'open-skills']) byId(id).addEventListener('click', () => this.open('skills'));
    for (const id of ['open-code', 'name-to-code']) byId(id).addEventListener('click', () => this.open('code'));
    byId('open-leave').addEventListener('click', () => this.open('leave'));
  }

  /**
   * Connects the buttons and forms that act on what was chosen in a dialog.
   * @param {Session} session
   */
  #connectAnswers(session) {
    const page = this.#page;
    byId('leave').addEventListener('click', () => session.leave());
    byId('leave-forgotten').addEventListener('click', () => session.leaveAndForget());
    field('own-device').addEventListener('change', () => {
      page.update(() => this.#state.player.answerDeviceQuestion(field('own-device').checked));
    });
    dialog('code').addEventListener('close', () => (field('other-code').value = ''));
    byId('help-typed').addEventListener('click', () => {
      close();
      page.press({ label: 'Help', line: 'help more' });
    });
    byId('roll-more').addEventListener('click', () => page.send(`who ${this.#nextPage}`));
    onSubmit('games-form', () => this.#answer(takeText('own-game')));
    onAnswer('real-name', () => this.#answer(`name ${takeText('real-name')}`));
    // The code's dialog stays open until the code is known to be right.
    onAnswer('other-code', () => session.resume(field('other-code').value.trim()));
  }

  /** @param {DialogName} name */
  open(name) {
    if (name === 'name') this.#showName();
    if (name === 'identity') this.#showIdentity();
    if (name === 'leave') this.#showLeave();
    if (name === 'help') this.#showHelp();
    if (name === 'roll') {
      byId('roll').replaceChildren(html('li', { class: 'note' }, 'Asking…'));
      this.#page.send('who');
    }
    if (name === 'skills') {
      this.#showSkills();
      this.#page.send('progress');
    }
    close(`dialog:not(#${name}-dialog)`);
    if (!dialog(name).open) dialog(name).showModal();
    this.#page.update();
  }

  /** Closes the dialogs, and empties what they hold of a player. */
  clear() {
    close();
    for (const id of ['real-name', 'other-code', 'own-game']) field(id).value = '';
    for (const id of ['code', 'identity-title', 'reply']) setText(byId(id), '');
    this.#knownName = '';
  }

  /** @param {string} line What a button has just sent. */
  awaitReply(line) {
    const [command] = line.split(' ');
    this.#awaited = LONG_REPLIES.includes(command) && !LARGE_SCREEN.matches ? command : '';
  }

  /** @param {Message} message */
  hear(message) {
    if (message.type === 'who') this.#showRoll(message);
    if (message.type === 'progress') this.#showSkills();
    if (message.type === 'hello' && message.resumed) dialog('code').close();
    if (message.type === 'controls' && message.refused.includes('name')) dialog('name').close();
    // A question such as "Resign this game?", which has no id, must not outlive its game.
    if (message.type === 'result' && !message.watching) close('dialog:not([id])');
    if (message.type === 'error' || message.type === 'goodbye') this.#awaited = '';
    if (kindOf(message) === this.#awaited) this.#showReply(message);
  }

  /** @param {Message} message */
  #showReply(message) {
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
    close(isMatch ? 'dialog' : 'dialog:not(#name-dialog, #identity-dialog, #code-dialog)');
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

  #showName() {
    const { realName, hasRoster, isStudent } = this.#state.player;
    byId('name-to-code').hidden = !hasRoster || isStudent;
    const hasDraft = !['', this.#knownName].includes(field('real-name').value.trim());
    if (hasDraft) return;
    this.#knownName = realName ?? '';
    field('real-name').value = this.#knownName;
  }

  /** A guest has no other way to learn their code. A student's is on their slip, and is never shown. */
  #showIdentity() {
    const { name, realName, code, isStudent, isRemembered } = this.#state.player;
    setText(byId('identity-title'), isStudent ? `You are ${realName ?? name}` : 'Your code');
    byId('guest-code').hidden = isStudent;
    setText(byId('code'), isStudent ? '' : (code ?? ''));
    setText(byId('code-use'), `It makes you ${name} on another device, or after you are cut off. Keep it to yourself.`);
    byId('own-device-choice').hidden = !isStudent;
    field('own-device').checked = isRemembered;
  }

  #showLeave() {
    const { isStudent, isRemembered } = this.#state.player;
    byId('leave-as-student').hidden = !isStudent;
    byId('leave-as-guest').hidden = isStudent;
    // On a device that is not their own, a student who leaves is always forgotten.
    byId('leave').hidden = !isRemembered;
  }

  /** @param {Roll} roll */
  #showRoll({ here, players, captions: { title, activities, next } }) {
    const own = this.#state.player.name;
    const rows = players.flatMap((entry, at) => (entry.name === own ? [] : this.#row(entry, activities[at])));
    if (here <= 1) rows.push(html('li', { class: 'note' }, 'Nobody else yet.'));
    setText(byId('roll-title'), title);
    byId('roll').replaceChildren(...rows);
    this.#nextPage = next?.number ?? 1;
    showText(byId('roll-more'), next?.label ?? null);
    if (dialog('roll').open) byId('roll-title').focus();
  }

  /**
   * @param {Entry} entry
   * @param {string} activity
   */
  #row(entry, activity) {
    const name = html('strong', {}, nameOf(entry), entry.bot ? ' (bot)' : '');
    const about = `${entry.real_name ? `${entry.name} · ` : ''}${capitalized(activity)}`;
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
