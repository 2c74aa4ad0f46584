// A real nimd in a folder of its own, and players who reach it over TCP.

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { connect } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { until } from './until.js';

const NIMD = process.env.BROWSER_TEST_NIMD ?? fileURLToPath(new URL('../../../target/debug/nimd', import.meta.url));
const ON_LOOPBACK = ['--listen', '127.0.0.1:0', '--web', '127.0.0.1:0'];

async function stop(child) {
  if (child.exitCode !== null || child.signalCode !== null) return;
  child.kill();
  await once(child, 'exit');
}

async function joinByTcp(t, port) {
  const socket = connect(port, '127.0.0.1');
  t.after(() => socket.destroy());
  let unread = '';
  socket.setEncoding('utf8').on('data', (text) => (unread += text));
  // The server is stopped while its players are still connected.
  socket.on('error', () => {});
  const player = {
    say: (...lines) => socket.write(lines.map((line) => `${line}\n`).join('')),
    /** Waits for a pattern, and reads up to its end. */
    async hears(pattern) {
      const found = await until(() => pattern.exec(unread), () => `${pattern} in ${JSON.stringify(unread)}`);
      unread = unread.slice(found.index + found[0].length);
      return found;
    },
  };
  player.name = (await player.hears(/you are ([a-z]+-[a-z]+)\./))[1];
  return player;
}

export async function startServer(t, ...flags) {
  const folder = await mkdtemp(join(tmpdir(), 'nimd-browser-'));
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('NIMD_')));
  const options = { cwd: folder, env: { ...env, NIMD_THINK_DELAY: '0' }, stdio: ['ignore', 'pipe', 'pipe'] };
  const child = spawn(NIMD, [...ON_LOOPBACK, ...flags], options);
  t.after(() => stop(child).then(() => rm(folder, { recursive: true })));
  let [greeting, logs] = ['', ''];
  child.stderr.on('data', (text) => (logs += text));
  createInterface(child.stdout).on('line', (line) => (greeting += `${line}\n`));
  const [, linkFile] = await until(() => /link is in (.+)\n/.exec(greeting), () => `${NIMD} to start: ${logs}`);

  const port = Number(/listening on .*:(\d+)/.exec(greeting)[1]);
  const teacherLink = (await readFile(linkFile, 'utf8')).trim();
  const [url, token] = teacherLink.split('/teacher#');
  return {
    url,
    port,
    token,
    teacherLink,
    stop: () => stop(child),
    join: () => joinByTcp(t, port),
    async teach(method, path, body) {
      const headers = { Authorization: `Bearer ${token}` };
      const response = await fetch(`${url}/api/teacher/${path}`, { method, headers, body: JSON.stringify(body) });
      assert.equal(response.status, 200, `${method} ${path}`);
      return response.json();
    },
    addBots(players, pace) {
      const plan = ['--players', String(players), '--pace', pace, '--duration', '5m', '--timeout', '1m'];
      const bots = spawn(NIMD, ['load', '--connect', `127.0.0.1:${port}`, ...plan], { ...options, stdio: 'ignore' });
      t.after(() => stop(bots));
    },
  };
}
