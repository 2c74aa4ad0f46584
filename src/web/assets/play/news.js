// What each piece of news changes on the player's screen.

/** @import { News } from './shapes.js' */
/** @import { State } from './state.js' */

/** The text of these becomes a notice, since it would be missed in the transcript. */
const NEWS_TO_NOTICE = [
  'game_set',
  'played_as_guest',
  'games_brought',
  'game_expired',
  'progress_not_kept',
  'signed_in',
  'game_locked',
  'practice_set',
  'practice_locked',
  'paired',
  'renamed',
  'left',
  'challenge_over',
];

/**
 * @param {State} state
 * @param {News & {text: string}} news
 */
export function hearNews(state, news) {
  const { text } = news;
  if (NEWS_TO_NOTICE.includes(news.event)) state.notice = { text };
  switch (news.event) {
    case 'paused':
      state.pause = news.captions;
      break;
    case 'unpaused':
      state.pause = null;
      break;
    case 'dropped':
      state.absence = news.captions.notice;
      // A notice about the game, such as a warning that time is running out, is no longer true.
      if (state.notice?.endsWithGame) state.notice = null;
      break;
    case 'returned':
      state.absence = '';
      state.notice = { text, endsWithGame: true };
      break;
    case 'turn_warning':
      state.notice = { text: news.captions.notice, isBad: true, endsWithGame: true };
      break;
    case 'announcement':
    case 'announcement_cleared':
      state.hearAnnouncement(text);
      break;
    case 'learned':
      if (state.own) state.own.learned = news.captions.notice;
      break;
    case 'signed_in':
      state.own?.rename(news.guest, news.name);
      state.watched?.rename(news.guest, news.name);
      break;
    case 'round_begins':
      state.notice = null;
      break;
    case 'tournament':
      state.tournament = news;
      break;
    case 'offer_lost':
      state.notice = { text, offer: { label: 'Wait again', line: `match ${news.game}` } };
      break;
    case 'challenge_over':
      if (news.why === 'withdrawn' || news.why === 'lapsed') state.dropChallenge(news.name);
  }
}
