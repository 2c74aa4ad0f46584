// The play page: joins the connection, the state and the parts of the screen.

import { confirmed } from '../common/confirm.js';
import { byId, onSubmit, setText, showText, typedById } from '../common/dom.js';
import { Alerts } from './alerts.js';
import { buttonList } from './buttons.js';
import { drawClock } from './clock.js';
import { choicesFor, commandsFor } from './commands.js';
import { Dialogs } from './dialogs.js';
import { drawPractice, masteryOf } from './practice.js';
import { masked, mayHoldSecret } from './secrets.js';
import { Session } from './session.js';
import { State } from './state.js';
import { statusOf } from './status.js';
import { Table } from './table.js';
import { ignoreTapsBriefly } from './taps.js';
import { drawTournament } from './tournament.js';
import { addAnswer, addMessage, clearTranscript } from './transcript.js';

/** @import { Command } from './commands.js' */
/** @import { Message } from './shapes.js' */

const CLOCK_TICK_MS = 250;

const state = new State();
const { player } = state;
const table = new Table(state, playMove);
const session = new Session(state, { update, heard, clearPrivate, askForCode: () => dialogs.open('code') });
const dialogs = new Dialogs(state, session, { send, press, update });
const alerts = new Alerts(state, press, update);
const showChoices = buttonList(byId('choices'), press);
const showCommands = buttonList(byId('commands'), press);
const input = typedById('line', HTMLInputElement);

/** @param {Command} command */
async function press({ label, line, dialog, action, warning }) {
  if (line && state.isBusy) return;
  if (warning && !(await confirmed(warning.question, warning.consequence, label))) return;
  dialogs.awaitReply(line ?? '');
  if (line) {
    const isSent = send(line, label);
    update(() => (state.isBusy = isSent));
  }
  if (dialog) dialogs.open(dialog);
  if (action) session[action]();
}

/** Removes what one person has typed or been shown, before the next uses this tab. */
function clearPrivate() {
  clearTranscript();
  dialogs.clear();
  input.value = '';
}

/**
 * @param {string} line
 * @param {string} [label] What the player would call it.
 * @returns {boolean} Whether there was a connection.
 */
function send(line, label = masked(line)) {
  const isSent = session.send(line);
  if (isSent) {
    addAnswer(masked(line));
    table.spendChoice();
  }
  update(() => state.attempt(label, isSent));
  return isSent;
}

/**
 * @param {string} line
 * @param {string} label
 */
function playMove(line, label) {
  ignoreTapsBriefly();
  return send(line, label);
}

/** @param {Message} message */
function heard(message) {
  const hasLeft = message.type === 'goodbye' && message.reason === 'quit';
  const isSomeoneElse = message.type === 'hello' && player.name !== '' && message.name !== player.name;
  if (hasLeft || isSomeoneElse) clearPrivate();
  addMessage(message, player.name);
  const before = state.own?.id;
  const isPuzzle = message.type === 'info' && message.topic === 'puzzle';
  update(() => {
    state.hear(message);
    if (state.own && state.own.id !== before) dialogs.makeWayForGame(state.own.isMatch);
    else if (isPuzzle) dialogs.makeWayForGame(false);
    dialogs.hear(message);
  });
  // A phone may be scrolled past the headline. Someone who is typing reads the transcript instead.
  const isNews = isPuzzle || state.own?.id !== before || (message.type === 'result' && !message.watching);
  if (isNews) byId('playing').scrollTop = 0;
  if (isNews && (document.activeElement !== input || state.own?.isMatch)) scrollTo(0, 0);
  if (message.type === 'hint' && message.pile && message.count) table.choose(message.pile, message.count);
}

/** The words around the game. */
function drawCaptions() {
  const { game, practice, challenges } = state;
  const mastery = masteryOf(state);
  const { headline, detail, tone } = mastery ?? statusOf(state);
  setText(byId('headline'), headline);
  byId('headline').className = tone ?? '';
  showText(byId('detail'), detail);
  showText(byId('matchup'), game?.captions.matchup ?? null);
  showText(byId('verdict'), [game?.learned, game?.verdict].filter(Boolean).join('\n'));
  byId('screen').dataset.phase = state.phase;
  byId('playing').classList.toggle('live', game !== null && !game.result);
  byId('playing').classList.toggle('explained', Boolean(game?.result && practice.report?.explanation));
  byId('playing').classList.toggle('mastery', mastery !== null);
  document.title = `${challenges.length > 0 ? 'A challenge' : headline} · Nim`;
}

/** The player's two names, at the head of the page. */
function drawNames() {
  const isInside = player.name !== '' && state.link !== 'closed' && state.phase !== 'door';
  byId('identity').hidden = !isInside;
  setText(byId('name'), player.name);
  const mayName = !state.refused.includes('name');
  const nameLabel = player.realName ?? (mayName ? 'Your name' : null);
  showText(byId('open-name'), isInside ? nameLabel : null);
  byId('open-name').toggleAttribute('disabled', !mayName);
}

function render() {
  drawCaptions();
  drawNames();
  drawPractice(state);
  drawTournament(state);
  drawClock(state);
  table.render();
  showChoices(choicesFor(state), state.isBusy);
  showCommands(commandsFor(state), state.isBusy);
  alerts.render();
}

/** When this value changes the buttons have changed, so a tap that was under way must be ignored. */
function scene() {
  const { phase, paused, game, tournament } = state;
  return [phase, paused, game?.id, !game?.result, !tournament].join();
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
  const before = scene();
  const wasBlank = state.phase === 'arriving';
  change?.();
  render();
  if (scene() !== before && !wasBlank) ignoreTapsBriefly();
  if (focused && !isUsable(focused)) byId('headline').focus({ preventScroll: true });
}

onSubmit('typing', () => {
  // A line that could not be sent stays for another try, unless others should not see it.
  if (send(input.value) || mayHoldSecret(input.value)) input.value = '';
});
setInterval(() => drawClock(state), CLOCK_TICK_MS);
// On a touch screen, the focus would bring up a keyboard over the game.
if (matchMedia('(pointer: fine)').matches) input.focus({ preventScroll: true });
session.start();
