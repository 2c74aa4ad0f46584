// The pages' types are written by hand. This has tsc check them against what a real server sends.

import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { collectSamples } from './support/samples.js';

const pathOf = (relative) => fileURLToPath(new URL(relative, import.meta.url));
const COMPILER = pathOf('node_modules/typescript/bin/tsc');

/**
 * The fields that tell one kind of message from another, and the kinds that the samples lack:
 * one is for a watcher who is hundreds of moves behind, and two are for terminals.
 */
const NOT_SAMPLED = { type: ['skipped'], kind: [], topic: ['half_typed', 'still_here'], event: [] };

/** Each claim is a type, such as `play.Message`, and a value. Returns those that tsc rejects. */
async function findFalse(t, claims) {
  const folder = await mkdtemp(join(tmpdir(), 'nimd-shapes-'));
  t.after(() => rm(folder, { recursive: true }));
  const imports = ['common', 'play', 'teacher'].map(
    (page) => `import type * as ${page} from ${JSON.stringify(pathOf(`../../src/web/assets/${page}/shapes.js`))};`,
  );
  // A literal, unlike a variable, may have no field that its type lacks.
  const lines = claims.map(([type, value], at) => `const claim${at}: ${type} = ${JSON.stringify(value)};`);
  await writeFile(join(folder, 'claims.ts'), [...lines, ...imports].join('\n'));
  const project = { extends: pathOf('tsconfig.json'), include: ['claims.ts'] };
  await writeFile(join(folder, 'tsconfig.json'), JSON.stringify(project));

  const tsc = spawnSync(process.execPath, [COMPILER, '--pretty', 'false'], { cwd: folder, encoding: 'utf8' });
  const complaints = tsc.stdout.split(/^(?=\S)/m).filter(Boolean);
  assert.equal(tsc.status === 0, complaints.length === 0, tsc.stderr);
  return complaints.map((complaint) => {
    const claim = claims[/^claims\.ts\((\d+),/.exec(complaint)?.[1] - 1];
    assert.ok(claim, complaint);
    return { claim, complaint };
  });
}

test("what the server sends has exactly the pages' types", async (t) => {
  const samples = await collectSamples(t);
  const messages = samples.filter(([type]) => type === 'play.Message').map(([, message]) => message);
  const coverage = Object.entries(NOT_SAMPLED).map(([field, lacking]) => {
    const kinds = [...messages.map((message) => message[field]).filter(Boolean), ...lacking];
    const type = `Record<Extract<play.Message, {${field}: string}>['${field}'], 0>`;
    return [type, Object.fromEntries(kinds.map((kind) => [kind, 0]))];
  });
  const wrong = await findFalse(t, [...coverage, ...samples]);
  const report = wrong.map(({ claim, complaint }) => `${JSON.stringify(claim).slice(0, 400)}\n${complaint}`);
  assert.ok(wrong.length === 0, report.slice(0, 8).join('\n'));
});

test('a missing, extra or mistyped field is caught', async (t) => {
  const news = { type: 'news', event: 'dropped', name: 'calm-emu', seconds: 9, text: '', captions: { notice: '' } };
  const league = { computer: 0, class: 0, matches: 0, leaders: [{ name: 'calm-emu', bot: false, points: 1 }] };
  const right = [['play.Message', news], ['common.League', league]];
  const wrong = [
    ['play.Message', { ...news, seconds: undefined }],
    ['play.Message', { ...news, seconds: '9' }],
    ['play.Message', { ...news, colour: 'red' }],
    ['play.Message', { ...news, announcement: 'a field of other news' }],
    ['common.League', { ...league, leaders: [{ ...league.leaders[0], colour: 'red' }] }],
    ['teacher.Removed', { removed: null }],
  ];
  assert.deepEqual((await findFalse(t, [...right, ...wrong])).map(({ claim }) => claim), wrong);
});
