// A stretch of network between a page and the server, which a test can break.

import { once } from 'node:events';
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
      [isUp, port] = [true, new URL(url).port];
    },
  };
}

export const NETWORK_ERRORS = /WebSocket|net::ERR_/;
