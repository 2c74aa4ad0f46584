// The play page: joins the connection, the state and the parts of the screen.

import { confirmed } from '../common/confirm.js';
import { button, byId, html, keyedList, onSubmit, setText, showText, typedById } from '../common/dom.js';
import { choicesFor, commandsFor, wouldBecomeBot } from './commands.js';
import { Connection } from './connection.js';
import { Dialogs } from './dialogs.js';
import { CHALLENGE_MS, State, isMatch } from './state.js';
import { matchupOf, statusOf } from './status.js';
import { Table } from './table.js';
import { addAnswer, addEntry, addMessage } from './transcript.js';

/** @import { Message } from '../common/shapes.js' */
/** @import { Command } from './commands.js' */
/** @import { Challenge } from './state.js' */

const state = new State();
const table = new Table(state, send);
const dialogs = new Dialogs(state, send);
const input = typedById('line', HTMLInputElement);
const connection = new Connection({
  opened: () => update(() => state.open()),
  closed: (willRetry) => update(() => state.close(willRetry)),
  heard,
});

const [showChoices, showCommands] = ['choices', 'commands'].map((id) =>
  keyedList(byId(id), (/** @type {Command} */ command) => command.label, commandButton),
);
const showChallenges = keyedList(byId('challenges'), (challenge) => challenge.name, challengeBanner);

/** @param {Command} command */
function commandButton({ label, line, action, isPrimary, warning }) {
  const press = async () => {
    const gameId = state.own?.id;
    if (warning && !(await confirmed(...warning, label))) return;
    dialogs.awaitReply(line ?? '');
    if (action === 'reconnect') connection.open();
    else if (action) dialogs.open(action);
    // The teacher may have begun another game while the question was up.
    else if (line && (line !== 'resign' || state.own?.id === gameId)) send(line);
  };
  return { element: button(label, press, isPrimary ? { class: 'primary' } : {}) };
}

/** @param {Challenge} challenge */
function challengeBanner({ name, game, rematch }) {
  /** @param {string} verb */
  const answer = (verb) => () => {
    state.dropChallenge(name);
    send(`${verb} ${name}`);
  };
  const wish = rematch ? 'wants a rematch of' : 'challenges you to';
  const element = html(
    'li',
    { class: 'banner row' },
    html('p', {}, `${name} ${wish} ${game.replace(' first=other', '')}.`),
    button('Accept', answer('accept'), { class: 'primary' }),
    button('Decline', answer('decline')),
  );
  return { element };
}

/** @param {Message} message */
function heard(message) {
  addMessage(message);
  update(() => state.hear(message));
  dialogs.hear(message);
  if (message.type === 'challenge') setTimeout(update, CHALLENGE_MS + 100);
  if (message.type === 'start' && state.own && isMatch(state.own)) dialogs.makeWayForMatch();
  if (message.type === 'hint' && message.pile && message.count) table.choose(message.pile, message.count);
}

/**
 * @param {string} line
 * @returns {boolean} Whether the line was dealt with.
 */
function send(line) {
  if (state.name && wouldBecomeBot(line)) {
    addEntry('error', 'The command bot is for programs. On this page you play as a person.');
    return true;
  }
  const isSent = connection.send(line);
  if (isSent) addAnswer(line);
  update(() => {
    state.notice = isSent ? null : { text: 'That was not sent: there is no connection.', isBad: true };
  });
  return isSent;
}

function render() {
  const { headline, detail, tone } = statusOf(state);
  setText(byId('headline'), headline);
  byId('headline').className = tone ?? '';
  showText(byId('detail'), detail);
  showText(byId('matchup'), matchupOf(state));
  document.title = `${headline} · Nim`;

  byId('identity').hidden = !state.name;
  setText(byId('name'), state.name);
  const canGiveName = state.name && state.link !== 'closed' && state.phase !== 'door';
  showText(byId('open-name'), canGiveName ? state.realName.get() ?? 'Your name' : null);
  const trouble = state.goodbye?.text ?? 'The connection is lost.';
  showText(byId('offline'), state.link === 'retrying' ? `${trouble} Reconnecting…` : null);
  byId('announced').hidden = !state.announcement;
  setText(byId('announcement'), state.announcement);
  showText(byId('notice'), state.notice?.text ?? null);
  byId('notice').classList.toggle('bad', state.notice?.isBad ?? false);

  table.render();
  showChoices(choicesFor(state));
  showCommands(commandsFor(state));
  showChallenges(state.challenges.filter(({ expires }) => expires > Date.now()));
}

/** @param {Element} element */
const isUsable = (element) => element.getClientRects().length > 0 && !element.matches(':disabled');

/**
 * Changes the state and the screen. If that takes away the focused control, the headline takes
 * the focus: it is one Tab before the next thing to do, and Enter there does nothing by mistake.
 * @param {() => void} [change]
 */
function update(change) {
  const focused = document.activeElement;
  change?.();
  render();
  if (focused && !isUsable(focused)) byId('headline').focus({ preventScroll: true });
}

byId('dismiss').addEventListener('click', () => update(() => (state.announcement = '')));
onSubmit('typing', () => {
  if (send(input.value)) input.value = '';
});
// On a touch screen, the focus would bring up a keyboard over the game.
if (matchMedia('(pointer: fine)').matches) input.focus({ preventScroll: true });
connection.open();
