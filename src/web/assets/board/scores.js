// The tally and the leaders, both of the league that the server has on show.

import { byId, html, redraw, setText, showText } from '../common/dom.js';
import { showFitted } from './fit.js';
import { distinctNameOf } from './names.js';

/** @import { Board } from '../common/shapes.js' */

const LEADERS = 7;
/** With more than these there is no room to say which wins count, and no need. */
const MOST_LEADERS_ABOVE_ADVICE = 3;

/** @param {Board} board */
const leagueOf = ({ rehearsal, people, bots }) => (rehearsal ? bots : people);

/** @param {Board} board */
export function showScores(board) {
  const { tournament, captions } = board;
  const league = leagueOf(board);
  setText(byId('computer-score'), league.computer);
  setText(byId('class-score'), league.class);
  setText(byId('computer-name'), captions.computer);
  setText(byId('class-name'), captions.class);
  byId('tally').classList.toggle('long', `${league.computer}${league.class}`.length > 7);

  // Beside a tournament's table, a second ranking with other points would only confuse.
  const leaders = tournament ? [] : league.leaders.slice(0, LEADERS);
  const advice = captions.tournament?.key ?? board.for_a_point;
  document.body.classList.toggle('leaderless', !tournament && leaders.length === 0);
  showText(byId('leaders-title'), tournament ? 'Points' : captions.leaders);
  showFitted(byId('for-a-point'), leaders.length > MOST_LEADERS_ABOVE_ADVICE ? null : advice);
  redraw(byId('leaders'), [leaders, leaders.map(distinctNameOf)], () =>
    leaders.map((leader) => {
      const name = html('bdi', { class: 'clipped' }, distinctNameOf(leader));
      return html('li', {}, name, html('strong', {}, String(leader.points)));
    }),
  );
}
