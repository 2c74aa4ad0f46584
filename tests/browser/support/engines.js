// Firefox over WebDriver BiDi and WebKit over classic WebDriver, behind the same few verbs.
// Playwright drives only its own patched builds of these two.

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import WebSocket from 'ws';
import { until } from './until.js';

const SCREEN = { width: 1280, height: 800 };

/** A home folder for a browser, and programs that run there until the test ends. */
async function makeHome(t) {
  const folder = await mkdtemp(join(tmpdir(), 'nimd-engine-'));
  const groups = [];
  t.after(async () => {
    for (const child of groups.reverse()) {
      if (child.pid === undefined || child.exitCode !== null || child.signalCode !== null) continue;
      process.kill(-child.pid);
      await once(child, 'exit');
    }
    await rm(folder, { recursive: true, maxRetries: 10 });
  });
  function run(program, flags, env = {}) {
    const child = spawn(program, flags, { detached: true, env: { PATH: process.env.PATH, HOME: folder, ...env } });
    groups.push(child);
    let output = '';
    let failure = null;
    child.on('error', (error) => (failure = error));
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (output += text));
    /** Waits until `isReady`, which is given what the program has printed. */
    return (isReady) => until(() => {
      assert.ok(!failure, `${program} did not start (${failure?.code}). See .ci/run for what to install.`);
      return isReady(output);
    }, () => `${program} to start: ${output}`);
  }
  return { folder, run };
}

function clickAt({ x, y }) {
  const actions = [{ type: 'pointerMove', x, y }, { type: 'pointerDown', button: 0 }, { type: 'pointerUp', button: 0 }];
  return { actions: [{ type: 'pointer', id: 'mouse', actions }] };
}

/** Its result comes back as JSON text, which both protocols carry alike. */
const callOf = (script, values) => `JSON.stringify((${script})(...${JSON.stringify(values)}) ?? null)`;

async function connectByBidi(url) {
  const socket = new WebSocket(url);
  await once(socket, 'open');
  const waiting = [];
  socket.addEventListener('message', ({ data }) => {
    const reply = JSON.parse(data);
    waiting[reply.id]?.(reply);
  });
  return async (method, params) => {
    const reply = await new Promise((resolve) => {
      socket.send(JSON.stringify({ id: waiting.push(resolve) - 1, method, params }));
    });
    assert.equal(reply.type, 'success', `${method}: ${reply.message}`);
    return reply.result;
  };
}

export async function startFirefox(t) {
  const { folder, run } = await makeHome(t);
  const flags = ['--headless', '--no-remote', '--profile', folder, '--remote-debugging-port', '0', 'about:blank'];
  const started = run(process.env.FIREFOX ?? 'firefox-esr', flags);
  const [url] = await started((output) => /ws:\/\/\S+(?=\n)/.exec(output));
  const send = await connectByBidi(`${url}/session`);
  const { capabilities } = await send('session.new', { capabilities: {} });
  const { context } = await send('browsingContext.create', { type: 'tab' });
  await send('browsingContext.setViewport', { context, viewport: SCREEN });
  return {
    version: capabilities.browserVersion,
    open: (address) => send('browsingContext.navigate', { context, url: address, wait: 'complete' }),
    reload: () => send('browsingContext.reload', { context, wait: 'complete' }),
    click: (point) => send('input.performActions', { context, ...clickAt(point) }),
    async evaluate(script, ...values) {
      const call = { expression: callOf(script, values), target: { context }, awaitPromise: false };
      const { result, exceptionDetails } = await send('script.evaluate', call);
      assert.ok(result, exceptionDetails?.text);
      return JSON.parse(result.value);
    },
  };
}

async function freePort() {
  const listener = createServer();
  await once(listener.listen(0, '127.0.0.1'), 'listening');
  const { port } = listener.address();
  await once(listener.close(), 'close');
  return port;
}

export async function startWebKit(t) {
  const { run } = await makeHome(t);
  const screen = run('Xvfb', ['-displayfd', '1', '-nolisten', 'tcp', '-screen', '0', '1400x1000x24']);
  const [display] = await screen((output) => /^\d+(?=\n)/m.exec(output));
  const port = await freePort();
  const env = { DISPLAY: `:${display}`, WEBKIT_DISABLE_COMPOSITING_MODE: '1', NO_AT_BRIDGE: '1' };
  const driver = run('WebKitWebDriver', ['--host=127.0.0.1', `--port=${port}`], env);
  await driver(() => fetch(`http://127.0.0.1:${port}/status`).catch(() => null));

  async function request(method, path, body) {
    const response = await fetch(`http://127.0.0.1:${port}/${path}`, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    assert.ok(response.ok, `${path}: ${JSON.stringify(value)}`);
    return value;
  }
  const { sessionId, capabilities } = await request('POST', 'session', { capabilities: {} });
  const send = (command, body = {}) => request('POST', `session/${sessionId}/${command}`, body);
  await send('window/rect', SCREEN);
  return {
    version: capabilities.browserVersion,
    open: (url) => send('url', { url }),
    reload: () => send('refresh'),
    click: (point) => send('actions', clickAt(point)),
    evaluate: async (script, ...values) =>
      JSON.parse(await send('execute/sync', { script: `return ${callOf(script, values)}`, args: [] })),
  };
}
