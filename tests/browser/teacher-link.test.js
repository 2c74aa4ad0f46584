// Signing in, and staying signed in.

import assert from 'node:assert/strict';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { test } from 'node:test';
import { LAPTOP, button, hides, openPage, shows } from './support/browser.js';
import { download, loseAtSquares, openDesk, reports } from './support/desk.js';
import { NETWORK_ERRORS, startNetwork, startProxy } from './support/network.js';
import { startServer } from './support/server.js';
import { until } from './support/until.js';

/** Starts with `--open`, and a stand-in for the browser that notes the link that it is given. */
async function startAndOpen(t) {
  const folder = await mkdtemp(join(tmpdir(), 'nimd-open-'));
  const { PATH } = process.env;
  t.after(() => rm(folder, { recursive: true }));
  await writeFile(join(folder, 'xdg-open'), '#!/bin/sh\necho "$1" > "$0.link"\n', { mode: 0o755 });
  process.env.PATH = folder + delimiter + PATH;
  const server = await startServer(t, '--open').finally(() => (process.env.PATH = PATH));
  const opened = await until(() => readFile(join(folder, 'xdg-open.link'), 'utf8').catch(() => ''));
  return { server, opened: opened.trim() };
}

test('the link that --open hands over signs in once, and no address holds the token', async (t) => {
  const { server, opened } = await startAndOpen(t);
  assert.ok(!opened.includes(server.token));
  const desk = await openDesk(opened, { expected: /status of 403/ });
  assert.equal(desk.url(), `${server.url}/teacher`);
  await desk.reload();
  await shows(desk, '#summary', '0 here');
  await desk.goto(opened);
  await reports(desk, 'still signed in');
  await shows(await openPage(opened, { ...LAPTOP, expected: /status of 403/ }), '#refused', 'works only once');
});

test('a stale link leaves a signed-in tab signed in', async (t) => {
  const server = await startServer(t);
  const desk = await openDesk(server.teacherLink, { expected: /status of 401/ });
  await desk.goto(`${server.url}/teacher#yesterdays`);
  await reports(desk, 'still signed in');
  assert.equal(desk.url(), `${server.url}/teacher`);

  // Away from the console, so that the link loads it anew.
  await desk.goto('about:blank');
  await desk.goto(`${server.url}/teacher#yesterdays`);
  await reports(desk, 'still signed in');
  await button(desk, 'Pause everyone').click();
  await shows(desk, '#summary', 'Paused');
});

test('a link that is pasted during an outage signs in when it ends', async (t) => {
  const server = await startServer(t);
  const network = await startNetwork(t, server.url);
  const desk = await openPage(`${network.url}/teacher`, { ...LAPTOP, expected: NETWORK_ERRORS });
  await desk.getByLabel('The link, or its token').fill(server.teacherLink);
  network.cut();
  await button(desk, 'Open').click();
  await shows(desk, '#offline', 'No connection');
  network.mend();
  await shows(desk, '#summary', '0 here');
  await hides(desk, '#offline');
});

test('two classes are run from folders of one address, in one tab', async (t) => {
  const maths = await startServer(t, '--room', 'maths');
  const computing = await startServer(t, '--room', 'computing');
  const origin = await startProxy(t, { maths: maths.url, computing: computing.url });
  const student = await maths.join();
  await loseAtSquares(student);
  const desk = await openDesk(`${origin}/computing/teacher#${computing.token}`);
  await desk.goto(`${origin}/maths/teacher#${maths.token}`);
  await shows(desk, '#students', student.name);
  assert.equal(desk.url(), `${origin}/maths/teacher`);
  assert.equal(await desk.getByRole('link').evaluate((link) => link.href), `${origin}/maths/board`);
  await button(desk, 'Pause everyone').click();
  await shows(desk, '#summary', 'Paused · maths');
  assert.match((await download(desk, 'game')).csv, new RegExp(student.name));

  await desk.goto(`${origin}/computing/teacher`);
  await shows(desk, '#summary', /^computing · 0 here/);
});

test('after a crash, the console of a named room comes back by itself', async (t) => {
  const server = await startServer(t, '--room', '7b');
  const desk = await openDesk(server.teacherLink, { expected: NETWORK_ERRORS });
  await server.teach('PATCH', 'lesson', { hints: false });
  // A class list is in the file before it is answered, and so is all that came before it.
  await server.teach('POST', 'roster', 'Ada Lovelace');
  await desk.getByRole('textbox', { name: 'Announcement' }).fill('Half typed');
  await server.stop('SIGKILL');
  await shows(desk, '#offline', 'No connection');
  await server.startAgain();
  await hides(desk, '#offline');
  await shows(desk, '#students', 'Ada Lovelace');
  assert.equal(await desk.getByRole('switch', { name: 'Allow hints' }).isChecked(), false);
  await button(desk, 'Announce').click();
  await shows(desk, '#announcement', 'Half typed');
});

test('after a restart without a room, the console asks for the new link', async (t) => {
  const server = await startServer(t);
  const desk = await openDesk(server.teacherLink, { expected: /net::ERR_|status of 401/ });
  await button(desk, 'Reset scores').click();
  await server.stop();
  await server.startAgain();
  await shows(desk, '#refused', 'each run of nimd makes a new one');
  await desk.getByLabel('The link, or its token').fill(server.teacherLink);
  await button(desk, 'Open').click();
  await shows(desk, '#summary', '0 here');
});
