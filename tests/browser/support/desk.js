// A teacher at the console.

import { readFile } from 'node:fs/promises';
import { LAPTOP, button, openPage, shows } from './browser.js';
import { startServer } from './server.js';
import { until } from './until.js';

export const SMALL_LAPTOP = { width: 1024, height: 768 };

export async function openDesk(link, options = {}) {
  const desk = await openPage(link, { ...LAPTOP, expected: /status of 400/, ...options });
  await shows(desk, '#summary', 'here');
  return desk;
}

export async function lesson(t, ...flags) {
  const server = await startServer(t, ...flags);
  return { server, desk: await openDesk(server.teacherLink) };
}

export const openBoard = (server) => openPage(`${server.url}/board`);
/** Presses a button of the dialog that is on top. */
export const confirm = (desk, verb) => button(desk.getByRole('dialog').last(), verb).click();
/** The line is looked for even once it has faded, which a busy machine could otherwise miss. */
export const reports = (desk, hasText) => desk.locator('#toast', { hasText }).waitFor({ state: 'attached' });

export async function flip(server, desk, label, setting, value) {
  await desk.getByRole('switch', { name: label }).click();
  await until(async () => (await server.teach('GET', 'lesson'))[setting] === value);
}

export async function loseAtSquares(player) {
  player.say('squares', 'XXX');
  await player.hears(/I win!/);
}

export async function download(desk, by) {
  const [file] = await Promise.all([desk.waitForEvent('download'), button(desk, `CSV by ${by}`).click()]);
  return { name: file.suggestedFilename(), csv: await readFile(await file.path(), 'utf8') };
}

/** The changes that the console asks for from now on, such as `POST announce`. */
export function changesOf(desk) {
  const changes = [];
  desk.on('request', (request) => {
    const path = request.url().split('/teacher/')[1];
    if (request.method() !== 'GET' && path !== 'preview') changes.push(`${request.method()} ${path}`);
  });
  return changes;
}
