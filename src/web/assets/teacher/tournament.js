// Starting a tournament, hurrying it, and ending it.

import { byId, setText } from '../common/dom.js';
import { counted } from '../common/words.js';
import { act, attempt, connect } from './actions.js';
import { call } from './api.js';
import { followingField, input, select } from './fields.js';
import { matchGameOf } from './game.js';
import { chooseView } from './listing.js';
import { mayGoOn } from './losses.js';

/** @import { TournamentSummary } from '../common/shapes.js' */
/** @import { Lesson, Tournament } from './shapes.js' */

const UNFINISHED = 'Whoever is away forfeits, and any other unfinished game has no winner.';

const game = followingField('tournament-game');
const rounds = input('rounds');
const who = select('who');
/** @type {Lesson} */
let latest;

async function start() {
  const terms = {
    game: await matchGameOf(game.field.value),
    rounds: rounds.value ? Number(rounds.value) : null,
    who: who.value,
    fresh: input('fresh').checked,
  };
  const played = terms.fresh ? `a random position like ${terms.game}` : terms.game;
  const words = {
    question: `Start a tournament of ${terms.who}?`,
    verb: 'Start',
    note: `In each round, each pair plays ${played} twice.`,
  };
  if (!(await mayGoOn({ step: 'tournament', ...terms }, words))) return;
  await act(async () => {
    /** @type {Tournament} */
    const begun = await call('POST', 'tournament', terms);
    chooseView('standings');
    return `${counted(begun.entrants, 'player')} will play ${counted(begun.rounds, 'round')}.`;
  });
}

/**
 * A tournament goes on while the question is open, and a yes holds only for what was asked about.
 * @param {(now: TournamentSummary) => boolean} isAsAsked
 * @param {string} method
 * @param {string} path
 */
function changeIf(isAsAsked, method, path) {
  return act(async () => {
    if (!isAsAsked(await call('GET', 'tournament'))) return 'That has happened by itself meanwhile.';
    /** @type {Tournament} */
    const { finished, has_podium, captions } = await call(method, path);
    return finished && !has_podium ? captions.state : undefined;
  });
}

async function nextRound() {
  if (!latest.tournament) return;
  const { round } = latest.tournament;
  const words = { question: 'Go on without the stragglers?', verb: 'Next round', note: UNFINISHED };
  if (!(await mayGoOn({ step: 'next-round' }, words))) return;
  await changeIf((now) => now.round === round && !now.finished, 'POST', 'tournament/next');
}

async function end() {
  if (!latest.tournament) return;
  const { finished } = latest.tournament;
  const note = `${UNFINISHED} The board then shows the podium.`;
  const words = { question: 'End the tournament?', verb: 'End it', note };
  if (!finished && !(await mayGoOn({ step: 'end-tournament' }, words))) return;
  await changeIf((now) => now.finished === finished, 'DELETE', 'tournament');
}

function suggestRounds() {
  const suggested = latest.suggested_rounds[who.value === 'bots' ? 'bots' : 'people'];
  rounds.placeholder = suggested > 0 ? `${suggested} suggested` : '';
}

/** @param {Lesson} lesson */
export function showTournament(lesson) {
  latest = lesson;
  const { tournament, title } = lesson;
  const captions = lesson.captions.tournament;
  game.follow(title);
  suggestRounds();
  byId('tournament-form').hidden = tournament !== null;
  byId('tournament').hidden = tournament === null;
  byId('last-tournament').hidden = !lesson.has_standings;
  if (!tournament || !captions) return;
  const { finished, round, rounds: lastRound } = tournament;
  setText(byId('tournament-round'), captions.heading);
  setText(byId('tournament-state'), captions.state);
  setText(byId('end-tournament'), finished ? 'Put the podium away' : 'End tournament');
  byId('next-round').hidden = finished || round === lastRound;
}

who.addEventListener('change', suggestRounds);
connect({
  'tournament-form': () => attempt(start),
  'next-round': () => attempt(nextRound),
  'end-tournament': () => attempt(end),
  'show-podium': () => act(() => call('POST', 'tournament/podium').then(() => chooseView('standings'))),
});
