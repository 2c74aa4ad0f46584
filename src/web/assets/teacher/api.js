// The teacher's token, and the requests that carry it.

import { keptInTab } from '../common/kept.js';
import { request } from '../common/request.js';

const token = keptInTab('teacher-token');

/** The server's own refusal, as opposed to a network that is down. */
export class Refusal extends Error {
  /**
   * @param {number} status
   * @param {string} message
   */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

export const hasToken = () => token.get() !== null;

/** @param {string} linkOrToken */
export function useToken(linkOrToken) {
  // No token has other characters, and a header could not carry them all.
  token.set(linkOrToken.slice(linkOrToken.indexOf('#') + 1).replace(/[^!-~]/g, ''));
}

/** This screen may be on the projector, so the token does not stay in the address bar. */
export function takeTokenFromAddress() {
  if (!location.hash) return;
  useToken(location.hash);
  history.replaceState(null, '', location.pathname);
}

/**
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 */
async function send(method, path, body) {
  const sent = token.get();
  const headers = { Authorization: `Bearer ${sent}`, 'Content-Type': 'application/json' };
  const response = await request(`/api/teacher/${path}`, { method, headers, body: JSON.stringify(body) });
  if (response.ok) return response;
  if (response.status === 401 && token.get() === sent) token.set(null);
  const reply = await response.json().catch(() => ({}));
  throw new Refusal(response.status, reply.error ?? `The server answered ${response.status}.`);
}

/**
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 */
export async function call(method, path, body) {
  return (await send(method, path, body)).json();
}

/**
 * A plain link cannot carry the token, so the file is fetched and then handed to the browser.
 * @param {'player' | 'game'} by
 */
export async function downloadCsv(by) {
  const response = await send('GET', `export.csv?by=${by}`);
  const name = /filename="(.+)\.csv"/.exec(response.headers.get('Content-Disposition') ?? '')?.[1];
  const link = document.createElement('a');
  link.href = URL.createObjectURL(await response.blob());
  link.download = `${name ?? 'nimd'}-${by}s.csv`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
