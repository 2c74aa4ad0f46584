// Who a tab is: after it was closed, on another day, and at a computer that is shared.

import assert from 'node:assert/strict';
import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { test } from 'node:test';
import { LAPTOP, assertAccessible, button, hides, openPage, shows } from './support/browser.js';
import { NETWORK_ERRORS } from './support/network.js';
import { openPlayer, play, showsPiles, type } from './support/player.js';
import { startServer } from './support/server.js';
import { enterCode, namesIn, reopen, withStudents } from './support/students.js';

test('a new tab asks who is playing, and makes no player meanwhile', async (t) => {
  const server = await startServer(t, '--game', 'chips 5');
  const { page, name } = await openPlayer(server.url);
  await play(page, 'Take 1 from pile 1');
  await showsPiles(page, 4, 4);
  const second = await reopen(page, server.url);
  await button(second, 'I am someone else').waitFor();
  await second.evaluate(() => dispatchEvent(new Event('online')));
  await assertAccessible(second);
  assert.deepEqual(await namesIn(server), [name]);
  await button(second, `Carry on as ${name}`).click();
  await showsPiles(second, 4, 4);
  assert.deepEqual(await namesIn(server), [name]);

  const third = await reopen(second, server.url);
  await button(third, 'I am someone else').click();
  await showsPiles(third, 5, 5);
  assert.notEqual(await third.locator('#name').innerText(), name);
  await type(third, 'quit');
  await shows(third, '#headline', 'Thanks for playing');
  await showsPiles(await reopen(third, server.url), 5, 5);
});

test('the page shows its code, and another takes it, outside a closed room too', async (t) => {
  const server = await startServer(t);
  const { page, name } = await openPlayer(server.url);
  await button(page, 'Your code').click();
  const code = await page.locator('#code').innerText();
  await assertAccessible(page);

  const { page: inside } = await openPlayer(server.url);
  await button(inside, 'Your code').click();
  await enterCode(inside, 'aaaa-bbbb-cccc', 'Use another code');
  await shows(inside, '#code-dialog', 'not known');
  await inside.locator('#other-code').fill(code.toUpperCase());
  await button(inside, 'Use it').click();
  await shows(inside, '#name', name);
  await hides(inside, '#code-dialog');

  await server.teach('PATCH', 'lesson', { closed: true });
  const outside = await openPage(server.url);
  await enterCode(outside, code);
  await shows(outside, '#name', name);
  assert.ok(!(await outside.locator('#transcript').innerText()).includes(code));
});

test("a slip's link makes you that student, and leaves the address bar", async (t) => {
  const { server, ada, bo } = await withStudents(t);
  const page = await openPage(`${server.url}/#${ada.code}`);
  await shows(page, '#open-name', 'Ada');
  assert.equal(page.url(), `${server.url}/`);
  await page.evaluate((code) => (location.hash = code), bo.code);
  await shows(page, '#open-name', 'Bo');
  assert.equal(page.url(), `${server.url}/`);
  assert.deepEqual((await namesIn(server)).sort(), [ada.name, bo.name].sort());

  await page.evaluate(() => (location.hash = 'aaaa-bbbb-cccc'));
  await shows(page, '#notice', 'not known');
  await button(page, 'Close').click();
  await button(page, 'Carry on as Bo').click();
  await shows(page, '#open-name', 'Bo');
  await shows(await openPage(`${server.url}/#aaaa-bbbb-cccc`), '#notice', 'not known');
});

test("a guest who opens their slip's link brings their game along", async (t) => {
  const { server, ada } = await withStudents(t);
  const { page } = await openPlayer(server.url);
  await play(page, 'Take 1 from pile 1');
  await showsPiles(page, 4, 4);
  await page.goto(`${server.url}/#${ada.code}`);
  await shows(page, '#open-name', 'Ada');
  await showsPiles(page, 4, 4);
});

test('an opponent who signs in during a match is called by their new name at once', async (t) => {
  const { server, ada } = await withStudents(t);
  const { page } = await openPlayer(server.url);
  const guest = await server.join();
  await type(page, 'match chips 5 first=other');
  await shows(page, '#headline', 'Waiting for an opponent');
  guest.say('match');
  await shows(page, '#headline', `Waiting for ${guest.name}`);
  guest.say(`resume ${ada.code}`);
  await shows(page, '#headline', `Waiting for ${ada.name}`);
  await shows(page, '#matchup', `against ${ada.name}`);
  guest.say('1 2');
  await shows(page, '#detail', `${ada.name} took 2 chips from pile 1.`);
});

test("on their own device, a student's code lasts after Leave, until the teacher replaces it", async (t) => {
  const { server, ada } = await withStudents(t);
  const page = await openPage(`${server.url}/#${ada.code}`);
  await button(page, 'Yes, remember me').click();
  await play(page, 'Take 5 from pile 1');
  await shows(page, '#headline', 'The computer wins');
  await button(page, 'Leave').click();
  await shows(page, 'dialog', 'Your code brings you back');
  await button(page.getByRole('dialog'), 'Leave').click();
  await button(page, 'Carry on as Ada').waitFor();
  await page.reload();
  await button(page, 'Carry on as Ada').click();
  await shows(page, '#name', ada.name);

  const { code } = await server.teach('POST', `players/${ada.name}/code`);
  await shows(page, '#detail', 'given you a new code');
  await hides(page, '#offline');
  await enterCode(page, code);
  await shows(page, '#name', ada.name);
});

test('in a room that lasts, the page comes back by itself after a restart', async (t) => {
  const server = await startServer(t, '--room', 'maths', '--game', 'chips 5');
  const { page, name } = await openPlayer(server.url, { ...LAPTOP, expected: NETWORK_ERRORS });
  await play(page, 'Take 1 from pile 1');
  await showsPiles(page, 4, 4);
  await server.stop();
  await shows(page, '#offline', 'your place is kept');
  await server.startAgain();
  await shows(page, '#transcript', `Welcome back, ${name}.`);
  await play(page, 'Take 2 from pile 2');
  await showsPiles(page, 2, 2);
});

/** Serves each port under a folder of one origin, WebSockets included, and nothing outside those. */
async function underFolders(t, ports) {
  const proxy = createServer((near) => {
    t.after(() => near.destroy());
    near.on('error', () => {}).once('data', (request) => {
      const [, folder, rest] = /^GET \/([^/ ]*)([^]*)/.exec(request);
      if (!ports[folder]) return void near.end('HTTP/1.1 404 Not Found\r\n\r\n');
      const far = connect(ports[folder], '127.0.0.1').on('error', () => near.destroy());
      far.write(`GET ${rest.replace('keep-alive', 'close')}`);
      near.pipe(far).pipe(near);
    });
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  t.after(() => proxy.close());
  return `http://127.0.0.1:${proxy.address().port}`;
}

test('two classes in two folders of one host each keep their own player', async (t) => {
  const maths = await startServer(t, '--game', 'chips 5');
  const art = await startServer(t, '--game', 'chips 6');
  const host = await underFolders(t, { maths: new URL(maths.url).port, art: new URL(art.url).port });
  const { page, name } = await openPlayer(`${host}/maths/`);
  await play(page, 'Take 1 from pile 1');
  await showsPiles(page, 4, 4);
  await page.goto(`${host}/art/`);
  await showsPiles(page, 6, 6);
  await hides(page, '#notice');
  await page.goto(`${host}/maths/`);
  await shows(page, '#name', name);
  await showsPiles(page, 4, 4);
});
