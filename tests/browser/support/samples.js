// Runs a lesson that uses everything, and keeps all the JSON, each value with the name of its type.

import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { delimiter, join as joinPath } from 'node:path';
import { joinAsPupil, legalMoves, playWell } from './pupil.js';
import { startServer } from './server.js';
import { until } from './until.js';

async function openRoom(t, samples, ...flags) {
  const server = await startServer(t, ...flags);
  const pupils = [];
  const keep = (type, value) => {
    samples.push([type, value]);
    return value;
  };
  const ask = async (type, ...request) => keep(`teacher.${type}`, await server.teach(...request));
  return {
    server,
    ask,
    change: (...request) => ask('Lesson', ...request),
    async join() {
      const pupil = await joinAsPupil(t, server);
      pupils.push(pupil);
      return pupil;
    },
    /** All that the board and the console poll, once the board has what `isReady` waits for. */
    async look(isReady = () => true) {
      await until(async () => isReady(keep('common.Board', await (await fetch(`${server.url}/api/board`)).json())));
      await ask('Lesson', 'GET', 'lesson');
      await ask('Player[]', 'GET', 'players?removed=true');
      await ask('RecentGame[]', 'GET', 'games');
    },
    close: () => pupils.flatMap((pupil) => pupil.messages).forEach((message) => keep('play.Message', message)),
  };
}

/** Says each line, and waits for a message with the fields beside it. */
async function converse(pupil, ...exchanges) {
  for (const [line, fields] of exchanges) {
    pupil.say(line);
    await pupil.hears(fields);
  }
}

async function playAlone({ change, look }, pupil) {
  await look();
  await converse(
    pupil,
    ['name Zoë', { topic: 'name' }], ['hlep', { type: 'error' }], ['help', { topic: 'help' }],
    ['help misere', { topic: 'word' }], ['rules', { topic: 'rules' }], ['echo 1', { topic: 'echo' }],
    ['3', { type: 'start' }], ['hint', { type: 'hint' }], ['1', { kind: 'move', pile: 1 }], ['1', { by: 'opponent' }],
    ['undo', { type: 'undo' }], ['resign', { type: 'result' }], ['review', { type: 'review' }],
    ['squares', { type: 'start' }], ['board', { topic: 'empty_board' }], ['XX', { type: 'move', by: 'opponent' }],
    ['XXX', { topic: 'award' }], ['undo', { type: 'start' }], ['XXX', { topic: 'not_counted' }],
    ['who', { type: 'who' }], ['scores', { type: 'scores' }],
    ['class', { type: 'class' }], ['stones 9 take=1,3,4', { type: 'start' }], ['2', { code: 'not_allowed' }],
    [new Uint8Array(1), { type: 'pong' }],
  );
  await change('POST', 'game', { game: 'squares', when: 'now' });
  await pupil.hears({ type: 'start' });
  await converse(pupil, ['XXX', { type: 'result' }], ['review', { type: 'review' }]);
  await look((board) => board.tree?.nodes.length > 1);
}

async function playTogether({ ask, change, join, look }, one, other) {
  await converse(one, ['match', { type: 'waiting' }], ['cancel', { topic: 'cancelled' }]);
  await converse(one, [`challenge ${other.name}`, { type: 'waiting' }]);
  await other.hears({ type: 'challenge' });
  await converse(other, ['decline', { topic: 'declined' }], [`watch ${one.name}`, { type: 'watching' }]);
  await look();

  await ask('Paired', 'POST', 'pair', { game: 'chips 3 4 5' });
  await look((board) => board.round);
  await one.hears({ event: 'paired' });
  const [first, second] = (await one.hears({ type: 'start' })).first === 'you' ? [one, other] : [other, one];
  await converse(second, ['1 1', { topic: 'kept' }]);
  await converse(first, ['1 1', { type: 'move', by: 'opponent' }]);
  await converse(second, ['1 1', { topic: 'kept' }]);
  await change('POST', 'game', { game: 'squares', when: 'now' });
  await second.hears({ topic: 'discarded' });

  const leaver = await join();
  await converse(leaver, ['match', { type: 'waiting' }]);
  leaver.leave();
  await until(async () => (await ask('Player[]', 'GET', 'players')).every(({ state }) => state !== 'waiting'));
  const back = await join();
  await converse(back, [`resume ${leaver.resume}`, { event: 'offer_lost' }], ['match', { type: 'waiting' }]);
  one.say('match');
  await back.hears({ type: 'start' });
  back.leave();
  await one.hears({ event: 'dropped' });
  await look();
  const again = await join();
  await converse(again, [`resume ${leaver.resume}`, { type: 'hello', resumed: true }]);
  await converse(other, [`watch ${leaver.name}`, { type: 'watching' }]);
  await converse(again, ['quit', { type: 'goodbye' }]);
  await other.hears({ type: 'result' });
  const idler = await join();
  await converse(idler, ['XXX', { type: 'result' }]);
  await converse(other, [`watch ${idler.name}`, { type: 'watching' }]);
  idler.say('quit');
  await other.hears({ event: 'left' });
}

async function teach({ ask, change, join, look }, pupil) {
  await ask('CheckedGame', 'GET', 'game?game=chips');
  for (const text of ['Look up.', '']) await change('POST', 'announce', { text });
  for (const paused of [true, false]) {
    await change('PATCH', 'lesson', { paused, show_names: true });
    await pupil.hears({ event: paused ? 'paused' : 'unpaused' });
  }
  await change('PATCH', `players/${pupil.name}`, { real_name: 'Zoe' });
  const games = await ask('RecentGame[]', 'GET', 'games');
  const { id } = games.find(({ board }) => board === 'XXXOOO');
  for (const [reveal, step] of [[false, 0], [false, 1], [true, 1]]) {
    await change('PATCH', 'lesson', { reveal });
    await change('PUT', 'replay', { id, step });
    await look((board) => board.replay);
  }
  await change('DELETE', 'replay');

  await ask('Enrolled', 'POST', 'roster', 'id,name\n007,Ada\n008,Bo\n');
  const [student] = (await ask('Roster', 'GET', 'roster?qr=true')).students;
  const { code } = await ask('NewCode', 'POST', `players/${student.name}/code`);
  await change('POST', `players/${(await join()).name}/merge`, { into: student.name });
  // A guest's games go with their code, until the student's pace has run out.
  await until(async () => {
    const guest = await join();
    await converse(guest, ['XXX', { type: 'result' }], [`resume ${code}`, { type: 'hello', resumed: true }]);
    await converse(guest, ['echo told', { topic: 'echo' }]);
    return guest.messages.some(({ event }) => event === 'played_as_guest');
  });
  const unwanted = await join();
  await converse(unwanted, ['X', { type: 'move' }]);
  await change('DELETE', `players/${unwanted.name}`);
  await ask('Removed', 'POST', 'remove-silent');
  await ask('Runs', 'GET', 'runs');
  await look();

  for (const event of ['game_locked', 'practice_locked']) {
    await converse(pupil, ['match chips 2 8', { type: 'waiting' }]);
    await change('PATCH', 'lesson', { locked: true });
    await pupil.hears({ event });
    await change('POST', 'practice', { lock: false });
    await pupil.hears({ kind: 'order' });
  }
  await change('PATCH', 'lesson', { closed: true });
  await (await join()).hears({ kind: 'resume' });
}

async function runActivities({ ask, change, join, look }) {
  const pupils = [await join(), await join(), await join()];
  const [one, other] = pupils;
  await change('POST', 'practice', { skill: 'mirror' });
  await one.hears({ kind: 'order' });
  await converse(one, ['hint', { topic: 'order' }], ['progress', { type: 'progress' }], ['who', { type: 'who' }]);
  one.plays((prompt) => legalMoves(prompt).at(-1), () => 'practice');
  await look((board) => board.practice.skills[0].trying);
  await one.hears({ type: 'progress', outcome: 'missed' });
  await until(async () => (await ask('Player[]', 'GET', 'players')).some(({ stuck }) => stuck));
  one.plays(null);

  await change('POST', 'game', { game: 'squares 5 level=learner', when: 'now' });
  // The first pupil's last line may still be on its way.
  await other.hears({ event: 'game_set' });
  await other.hears({ kind: 'move' });
  other.plays(playWell);
  await other.hears({ event: 'learned' });
  await look((board) => board.learner.thrown);
  other.plays(null);
  await change('DELETE', 'learner');

  await ask('Tournament', 'POST', 'tournament', { game: 'chips 1 2', rounds: 2 });
  await look((board) => board.tournament.last_games.length);
  await converse(await join(), ['standings', { type: 'standings' }], ['sit out', { state: 'sitting_out' }],
    ['quit', { type: 'goodbye' }]);
  pupils.forEach((pupil) => pupil.plays(playWell));
  await look((board) => board.tournament.break_seconds !== null);
  await ask('Tournament', 'GET', 'tournament');
  await ask('Tournament', 'POST', 'tournament/next');
  await one.hears({ event: 'tournament', state: 'finished' });
  await look((board) => board.tournament.finished);
  await ask('Tournament', 'DELETE', 'tournament');
  await ask('Tournament', 'POST', 'tournament/podium');
  await ask('Removed', 'POST', 'clear-guests', { within: '5m' });
  await change('POST', 'reset-scores');
  await change('POST', 'new-lesson');
}

async function keepWaiting({ ask, join }) {
  const pupils = [await join(), await join()];
  await ask('Paired', 'POST', 'pair');
  await until(() => pupils.some(({ messages }) => messages.some(({ event }) => event === 'turn_warning')));
}

async function comeBackLate({ ask, join }) {
  await ask('Enrolled', 'POST', 'roster', 'Ada\nBo');
  const [ada, bo] = (await ask('Roster', 'GET', 'roster')).students;
  const first = await join();
  await converse(first, [ada.code, { type: 'hello', resumed: true }], ['squares 21', { game: 'squares 21' }]);
  await converse(first, ['X', { type: 'move', by: 'opponent' }]);
  first.leave();
  await until(async () => (await ask('Player[]', 'GET', 'players')).some(({ state }) => state === 'left'));
  const again = await join();
  await converse(again, [ada.code, { event: 'game_expired' }]);

  const guest = await join();
  await ask('Tournament', 'POST', 'tournament');
  await converse(guest, [bo.code, { type: 'hello', resumed: true }]);
  await again.hears({ event: 'signed_in' });
}

/** `--open` hands its ticket to a program, which here only writes it down. */
async function signIn(t) {
  const folder = await mkdtemp(joinPath(tmpdir(), 'nimd-opener-'));
  const path = process.env.PATH;
  t.after(() => rm(folder, { recursive: true }));
  await writeFile(joinPath(folder, 'xdg-open'), '#!/bin/sh\necho "$1" > opened\n', { mode: 0o755 });
  process.env.PATH = `${folder}${delimiter}${path}`;
  const server = await startServer(t, '--open').finally(() => (process.env.PATH = path));
  const opened = () => readFile(joinPath(server.folder, 'opened'), 'utf8').catch(() => '');
  const [, ticket] = await until(async () => /#ticket:(.+)\n/.exec(await opened()));
  const headers = { Authorization: `Bearer ${ticket}` };
  return (await fetch(`${server.url}/api/sign-in`, { method: 'POST', headers })).json();
}

export async function collectSamples(t) {
  const samples = [['teacher.SignedIn', await signIn(t)]];
  const lasting = await openRoom(t, samples, '--room', 'maths', '--think-delay', '10ms');
  const pupil = await lasting.join();
  await playAlone(lasting, pupil);
  await playTogether(lasting, pupil, await lasting.join());
  await teach(lasting, pupil);
  await lasting.server.stop();
  await pupil.hears({ type: 'goodbye' });
  lasting.close();

  const passing = await openRoom(t, samples);
  await runActivities(passing);
  passing.close();

  const hasty = await openRoom(t, samples, '--turn-timeout', '4s');
  await keepWaiting(hasty);
  hasty.close();

  const forgetful = await openRoom(t, samples, '--room', 'art', '--resume-window', '1s');
  await comeBackLate(forgetful);
  forgetful.close();
  return [...new Map(samples.map((sample) => [JSON.stringify(sample), sample])).values()];
}
