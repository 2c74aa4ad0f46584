// A stretch of network between a page and the server, which a test can break.

import { once } from 'node:events';
import { createServer as createHttpServer, request } from 'node:http';
import { connect, createServer } from 'node:net';

export async function startNetwork(t, serverUrl) {
  const sockets = new Set();
  let port = new URL(serverUrl).port;
  let isUp = true;
  let turnedAway = 0;
  const relay = createServer((near) => {
    if (!isUp) {
      turnedAway += 1;
      near.destroy();
      return;
    }
    const far = connect(port, '127.0.0.1');
    for (const [from, to] of [[near, far], [far, near]]) {
      sockets.add(from);
      from.on('error', () => to.destroy()).pipe(to);
    }
  });
  await once(relay.listen(0, '127.0.0.1'), 'listening');
  const cut = () => {
    isUp = false;
    sockets.forEach((socket) => socket.destroy());
  };
  t.after(() => {
    cut();
    relay.close();
  });
  return {
    url: `http://127.0.0.1:${relay.address().port}`,
    turnedAway: () => turnedAway,
    cut,
    /** As when wifi fades: the open connections carry nothing more, and nobody is told. */
    goQuiet: () => sockets.forEach((socket) => socket.unpipe()),
    mend(url = serverUrl) {
      isUp = true;
      port = new URL(url).port;
    },
  };
}

/**
 * A proxy that serves each server's pages under a folder of one origin, and nothing outside those.
 * @param {Record<string, string>} folders Such as `{ maths: server.url }`.
 */
export async function startProxy(t, folders) {
  const proxy = createHttpServer((asked, answer) => {
    const [, folder, path] = /^\/([^/]*)(.*)/.exec(asked.url);
    if (!folders[folder]) return void answer.writeHead(404).end();
    const passed = request(folders[folder] + path, { method: asked.method, headers: asked.headers }, (reply) =>
      reply.pipe(answer.writeHead(reply.statusCode, reply.headers)),
    );
    asked.pipe(passed.on('error', () => answer.destroy()));
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  t.after(() => proxy.close().closeAllConnections());
  return `http://127.0.0.1:${proxy.address().port}`;
}

export const NETWORK_ERRORS = /WebSocket|net::ERR_/;
