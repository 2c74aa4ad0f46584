// Notices, challenges and announcements. They are shown after the game, so that they move no chip or button.

import { button, byId, html, keyedList, setText, showText } from '../common/dom.js';
import { buttonList } from './buttons.js';
import { fullName } from './replies.js';
import { ignoreTapsBriefly } from './taps.js';

/** @import { Press } from './buttons.js' */
/** @import { Challenge } from './shapes.js' */
/** @import { State } from './state.js' */

/** @param {Challenge} challenge */
function describe(challenge) {
  const { title, rematch, you_start, gives_up_game } = challenge;
  const wish = `${fullName(challenge)} ${rematch ? 'wants a rematch of' : 'challenges you to'} ${title}.`;
  return `${wish} ${you_start ? 'You' : 'They'} start.${gives_up_game ? ' Accepting gives up your game.' : ''}`;
}

/** @param {State} state */
function troubleOf({ link, goodbye, wayAround }) {
  if (link !== 'retrying' || goodbye?.reason === 'room_closed') return null;
  if (wayAround) {
    const cause = 'The server is running, but a filter or a proxy is blocking WebSockets, which this page needs.';
    return `${cause} Tell your teacher, or play in a terminal: ${wayAround}`;
  }
  if (goodbye?.resume) return 'The server has stopped, and your place is kept. Reconnecting…';
  return `${goodbye?.text ?? 'The connection is lost.'} Reconnecting…`;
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
    this.#showChallenges = keyedList(byId('challenges'), (challenge) => challenge.name, banner);
    byId('dismiss').addEventListener('click', () => update(() => state.dismissAnnouncement()));
    byId('device-own').addEventListener('click', () => update(() => state.player.answerDeviceQuestion(true)));
    byId('device-shared').addEventListener('click', () => update(() => state.player.answerDeviceQuestion(false)));
    // The move's button sticks to the foot of a phone's screen too, and must stay above these.
    const noteHeight = () => document.body.style.setProperty('--alerts', `${this.#tray.offsetHeight}px`);
    new ResizeObserver(noteHeight).observe(this.#tray);

    /** @param {Challenge} challenge */
    function banner({ name }) {
      /** @param {string} label */
      const answer = (label) => () => press({ label, line: `${label.toLowerCase()} ${name}` });
      const words = html('p');
      const buttons = [button('Accept', answer('Accept'), { class: 'primary' }), button('Decline', answer('Decline'))];
      const element = html('li', { class: 'banner row' }, words, ...buttons);
      return { element, update: (/** @type {Challenge} */ challenge) => setText(words, describe(challenge)) };
    }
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
