// Chooses what takes the middle of the projector, and names it in the heading.

import { byId, setText, showText } from '../common/dom.js';
import { counted } from '../common/words.js';
import { countLeaves, nest } from './branches.js';
import { showLearner } from './learner.js';
import { showPractice } from './practice.js';
import { showReplay } from './replay.js';
import { leagueOf } from './scores.js';
import { showInterval, showPodium, showTable } from './tournament.js';
import { showTree } from './tree.js';
import { showWall } from './wall.js';
import { showWelcome } from './welcome.js';

/** @import { Board, Card, Description, TournamentOnBoard } from '../common/shapes.js' */
/** @import { Shape } from './wall.js' */

/**
 * @typedef {object} Scene
 * @property {Record<string, () => void>} panels What draws each panel on show, by its id.
 * @property {[Shape, Card[]]} [wall]
 * @property {string} [headline] In place of the tally.
 * @property {string} game
 * @property {string} [remark]
 */

/** A tree with more rows than this needs the room that the wall would take. */
const MOST_LEAVES_ABOVE_WALL = 7;
const REHEARSAL = 'A rehearsal with bots';

/**
 * @param {TournamentOnBoard} tournament
 * @param {Card[]} wall
 * @returns {Scene}
 */
function tournamentScene(tournament, wall) {
  const { game, round, rounds, playing, pairs, last_games: lastGames } = tournament;
  if (tournament.finished) {
    const remark = `${counted(tournament.entrants, 'entrant')}, ${counted(round, 'round')}`;
    return { panels: { podium: () => showPodium(tournament) }, headline: 'The winners', game, remark };
  }
  const ofBots = tournament.who === 'bots';
  const matches = wall.filter(({ players }) => players[1]?.bot === ofBots);
  const games = lastGames.length || !playing ? lastGames : matches;
  const interval = games.length ? null : { interval: () => showInterval(tournament) };
  return {
    panels: { table: () => showTable(tournament), ...interval },
    wall: ['half', games],
    headline: `Round ${round} of ${rounds}`,
    game,
    remark: playing ? `${playing} of ${counted(pairs, 'pair')} still playing` : 'The round is over',
  };
}

/**
 * @param {Description} game
 * @param {Board} board
 * @returns {Scene}
 */
function wallScene(game, { wall, round, practice }) {
  const welcome = wall.length ? null : { welcome: () => showWelcome(game, round !== null) };
  const progress = practice && !round ? { practice: () => showPractice(practice) } : null;
  return { panels: { ...welcome, ...progress }, wall: ['full', wall], game: game.title };
}

/**
 * @param {Board} board
 * @returns {Scene}
 */
function sceneOf(board) {
  const { replay, tournament, round, practice, learner, tree, about, wall } = board;
  if (replay) return { panels: { replay: () => showReplay(replay) }, game: replay.title };
  if (tournament) return tournamentScene(tournament, wall);
  if (round) return { ...wallScene(round, board), remark: 'A round of matches' };
  if (practice?.assigned) {
    const [game, remark] = [practice.skill ?? '', practice.of_bots ? REHEARSAL : ''];
    return { panels: { practice: () => showPractice(practice) }, headline: 'Practice', game, remark };
  }
  if (learner) {
    const record = learner.games ? `It has won ${learner.wins} of ${counted(learner.games, 'game')}` : '';
    const remark = learner.of_bots ? REHEARSAL : record;
    const panels = { learner: () => showLearner(learner, about) };
    return { panels, headline: 'Teach the machine', game: about.title, remark };
  }
  if (!tree || (tree.nodes.length === 1 && tree.wins === 0)) return wallScene(about, board);
  const isFull = board.announcement !== null || countLeaves(nest(tree.nodes)) > MOST_LEAVES_ABOVE_WALL;
  return { panels: { tree: () => showTree(tree, about) }, wall: ['strip', isFull ? [] : wall], game: about.title };
}

/** @param {Board} board */
function usualRemark(board) {
  const { matches } = leagueOf(board);
  if (board.rehearsal) return REHEARSAL;
  return matches ? `${counted(matches, 'match', 'matches')} played` : null;
}

/** @param {Board} board */
export function showStage(board) {
  const { panels, wall: [shape, cards] = ['full', []], headline, game, remark } = sceneOf(board);
  byId('tally').hidden = headline !== undefined;
  showText(byId('headline'), headline ?? null);
  setText(byId('game'), game);
  showText(byId('aside'), remark ?? usualRemark(board));
  byId('stage').classList.toggle('split', shape === 'half');
  for (const panel of byId('stage').querySelectorAll('section')) panel.hidden = !(panel.id in panels);
  showWall(cards, shape);
  // Last, since a panel is drawn to fit the room that it has been left.
  Object.values(panels).forEach((draw) => draw());
}
