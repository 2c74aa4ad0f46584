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

async function stop(child, signal = 'SIGTERM') {
  if (child.exitCode !== null || child.signalCode !== null) return;
  child.kill(signal);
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

async function readGreeting(child) {
  let greeting = '';
  let logs = '';
  child.stderr.on('data', (text) => (logs += text));
  createInterface(child.stdout).on('line', (line) => (greeting += `${line}\n`));
  const [, linkFile] = await until(() => /link is in (.+)\n/.exec(greeting), () => `${NIMD} to start: ${logs}`);
  const teacherLink = /^http.*/m.exec(await readFile(linkFile, 'utf8'))[0];
  return {
    port: Number(/listening on .*:(\d+)/.exec(greeting)[1]),
    url: /web on (http\S+)/.exec(greeting)[1],
    token: teacherLink.split('#')[1],
    teacherLink,
  };
}

export async function startServer(t, ...flags) {
  const folder = await mkdtemp(join(tmpdir(), 'nimd-browser-'));
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('NIMD_')));
  const options = { cwd: folder, env: { ...env, NIMD_THINK_DELAY: '0' }, stdio: ['ignore', 'pipe', 'pipe'] };
  let child;
  t.after(() => stop(child).then(() => rm(folder, { recursive: true })));
  const start = async (textPort, webPort, startFlags) => {
    const addresses = ['--listen', `127.0.0.1:${textPort}`, '--web', `127.0.0.1:${webPort}`];
    child = spawn(NIMD, [...addresses, ...startFlags], options);
    return readGreeting(child);
  };
  const { port, url, ...link } = await start(0, 0, flags);
  const server = {
    url,
    port,
    folder,
    ...link,
    stop: (signal) => stop(child, signal),
    /** After `stop`: the same folder and ports, and the same flags unless others are given. */
    async startAgain(...others) {
      Object.assign(server, await start(port, new URL(url).port, others.length > 0 ? others : flags));
    },
    join: () => joinByTcp(t, port),
    /** A body that is a string, such as a class list, is sent as it is. */
    async teach(method, path, body) {
      const headers = { Authorization: `Bearer ${server.token}` };
      const sent = typeof body === 'string' ? body : JSON.stringify(body);
      const response = await fetch(`${url}/api/teacher/${path}`, { method, headers, body: sent });
      assert.equal(response.status, 200, `${method} ${path}`);
      return response.json();
    },
    addBots(players, pace) {
      const plan = ['--players', String(players), '--pace', pace, '--duration', '5m', '--timeout', '1m'];
      const bots = spawn(NIMD, ['load', '--connect', `127.0.0.1:${port}`, ...plan], { ...options, stdio: 'ignore' });
      t.after(() => stop(bots));
    },
  };
  return server;
}
