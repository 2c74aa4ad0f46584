// Notices, challenges and announcements. They are shown after the game, so that they move no chip or button.

import { button, byId, html, keyedList, setText, showText } from '../common/dom.js';
import { buttonList } from './buttons.js';
import { ignoreTapsBriefly } from './taps.js';

/** @import { Press } from './buttons.js' */
/** @import { Challenge } from './shapes.js' */
/** @import { State } from './state.js' */

/** @param {Challenge} challenge */
function describe({ captions: { invitation, cost }, gives_up_game: givesUpGame }) {
  return givesUpGame ? `${invitation} ${cost}` : invitation;
}

/**
 * A challenge, with a button for each answer.
 * @param {string} name The challenger's.
 * @param {Press} press
 */
function createBanner(name, press) {
  const words = html('p');
  const accept = button('Accept', () => press({ label: 'Accept', line: `accept ${name}` }), { class: 'primary' });
  const decline = button('Decline', () => press({ label: 'Decline', line: `decline ${name}` }));
  return {
    element: html('li', { class: 'banner row' }, words, accept, decline),
    update: (/** @type {Challenge} */ challenge) => setText(words, describe(challenge)),
  };
}

/** @param {State} state */
function troubleOf({ link, goodbye, wayAround }) {
  if (link !== 'retrying' || goodbye?.reason === 'room_closed') return null;
  if (wayAround) {
    const cause = 'The server is running, but a filter or a proxy is blocking WebSockets, which this page needs.';
    return `${cause} Tell your teacher, or play in a terminal: ${wayAround}`;
  }
  return `${goodbye?.captions.notice ?? 'The connection is lost.'} Reconnecting…`;
}

export class Alerts {
  #state;
  #tray = byId('alerts');
  #showOffer;
  #showChallenges;
  #shown = '';

  /**
   * @param {State} state
   * @param {Press} press
   * @param {(change: () => void) => void} update
   */
  constructor(state, press, update) {
    this.#state = state;
    this.#showOffer = buttonList(byId('offer'), press);
    const create = (/** @type {Challenge} */ { name }) => createBanner(name, press);
    this.#showChallenges = keyedList(byId('challenges'), ({ name }) => name, create);
    byId('dismiss').addEventListener('click', () => update(() => state.dismissAnnouncement()));
    byId('device-own').addEventListener('click', () => update(() => state.player.answerDeviceQuestion(true)));
    byId('device-shared').addEventListener('click', () => update(() => state.player.answerDeviceQuestion(false)));
    // The move's button sticks to the foot of a phone's screen too, and must stay above these.
    const noteHeight = () => document.body.style.setProperty('--alerts', `${this.#tray.offsetHeight}px`);
    new ResizeObserver(noteHeight).observe(this.#tray);
  }

  render() {
    const { announcement, absence, notice, challenges, isBusy, link, player } = this.#state;
    // Behind a dialog they could be neither read nor answered.
    const dialog = document.querySelector('dialog[id][open]');
    if (dialog && this.#tray.parentNode !== dialog) dialog.append(this.#tray);
    if (!dialog && this.#tray.closest('dialog')) byId('playing').after(this.#tray);

    showText(byId('offline'), troubleOf(this.#state));
    showText(byId('absence'), absence);
    byId('device-question').hidden = link !== 'open' || !player.needsDeviceQuestion;
    byId('announced').hidden = !announcement;
    setText(byId('announcement'), announcement);
    byId('notice').hidden = !notice;
    byId('notice').classList.toggle('bad', notice?.isBad ?? false);
    setText(byId('notice-text'), notice?.text ?? '');
    this.#showOffer(notice?.offer ? [notice.offer] : [], isBusy);
    this.#showChallenges(challenges);
    // An alert that has just appeared lets taps through, to the control that they were aimed at.
    const shown = this.#tray.textContent ?? '';
    if (shown !== this.#shown) ignoreTapsBriefly(this.#tray);
    this.#shown = shown;
  }
}
