// The projector: asks for a snapshot twice a second, and shows what fits the lesson.

import { drawPosition } from '../common/drawing.js';
import { byId, html, redraw, setText, showText } from '../common/dom.js';
import { poll, request } from '../common/request.js';
import { explainRules, readRules } from '../common/rules.js';
import { counted, nameOf } from '../common/words.js';
import { showReplay } from './replay.js';
import { countLeaves, showTree } from './tree.js';
import { showWall } from './wall.js';

/** @import { Board, League } from '../common/shapes.js' */

const POLL_MS = 500;
const LEADERS = 7;
/** A tree with more rows than this needs the room that the wall would take. */
const MOST_LEAVES_ABOVE_WALL = 7;
const SAMPLE_PILES = [7, 7];

/** @param {League} league */
const hasScore = (league) => league.computer + league.class + league.matches > 0;

/**
 * Text that the style sheet shrinks to fit, by its length.
 * @param {string} id
 * @param {string | null} text
 */
function showFitted(id, text) {
  showText(byId(id), text);
  byId(id).style.setProperty('--length', String(text?.length ?? 1));
}

/** @param {Board} board */
function showScores({ people, bots, game, replay }) {
  const isRehearsal = !hasScore(people) && hasScore(bots);
  const league = isRehearsal ? bots : people;
  setText(byId('computer-score'), league.computer);
  setText(byId('class-score'), league.class);
  setText(byId('class-name'), isRehearsal ? 'Bots' : 'Class');
  byId('tally').classList.toggle('long', `${league.computer}${league.class}`.length > 7);
  setText(byId('game'), replay?.game ?? game);
  const matches = league.matches ? `${counted(league.matches, 'match', 'matches')} played` : null;
  showText(byId('aside'), isRehearsal ? 'A rehearsal with bots' : matches);

  const leaders = league.leaders.slice(0, LEADERS);
  setText(byId('leaders-title'), isRehearsal ? 'Leading bots' : 'Leaders');
  byId('no-leaders').hidden = leaders.length > 0;
  redraw(byId('leaders'), leaders, () =>
    leaders.map((leader) => {
      const name = html('bdi', { class: 'clipped' }, nameOf(leader));
      return html('li', {}, name, html('strong', {}, String(leader.points)));
    }),
  );
}

/** @param {string} game */
function showWelcome(game) {
  const rules = readRules(game);
  const piles = rules.piles.length ? rules.piles : SAMPLE_PILES;
  const position = { start: piles, piles, board: rules.noun === 'square' ? '' : null };
  redraw(byId('welcome-picture'), game, () => [drawPosition(position, 'large')]);
  setText(byId('welcome-rules'), explainRules(rules).join('\n'));
}

/** @param {Board} board */
function showStage({ replay, tree, wall, game, announcement }) {
  const hasGrown = tree && (tree.nodes.length > 1 || tree.wins > 0);
  // The tree counts only games against the computer, so it makes way for a round of matches.
  const matches = wall.filter((card) => card.players[1]);
  const isRound = matches.length > wall.length / 2 && matches.some((card) => card.turn !== null);
  const shownTree = !replay && !isRound && hasGrown ? tree : null;
  const isFull = shownTree && (countLeaves(shownTree) > MOST_LEAVES_ABOVE_WALL || announcement);
  const hasWall = !replay && !isFull && wall.length > 0;
  byId('replay').hidden = !replay;
  byId('tree').hidden = !shownTree;
  byId('wall').hidden = !hasWall;
  byId('welcome').hidden = Boolean(replay || shownTree || hasWall);
  showWelcome(game);
  showWall(hasWall ? wall : [], shownTree !== null);
  if (replay) showReplay(replay);
  if (shownTree) showTree(shownTree, readRules(game));
}

/** @param {Board} board */
function show(board) {
  showFitted('url', board.join.url);
  showFitted('nc', board.join.nc);
  showFitted('announcement', board.announcement);
  setText(byId('here'), board.here);
  byId('paused').hidden = !board.paused;
  byId('closed').hidden = !board.closed;
  showScores(board);
  showStage(board);
}

poll(POLL_MS, async () => {
  /** @type {Board | null} */
  const board = await request('/api/board')
    .then((response) => (response.ok ? response.json() : null))
    .catch(() => null);
  byId('offline').hidden = board !== null;
  if (board) show(board);
});
