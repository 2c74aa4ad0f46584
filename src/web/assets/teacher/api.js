// The teacher's token, and the requests that carry it.

import { keptInTab } from '../common/kept.js';
import { request } from '../common/request.js';

/** @import { RefusedList, SignedIn } from './shapes.js' */

const TICKET = 'ticket:';

const token = keptInTab('teacher-token');

/** The server's own refusal, as opposed to a network that is down. */
export class Refusal extends Error {
  /**
   * @param {number} status
   * @param {string} message
   * @param {Partial<RefusedList>} [details] What else the answer had.
   */
  constructor(status, message, details = {}) {
    super(message);
    this.details = details;
    this.status = status;
  }
}

export const hasToken = () => token.get() !== null;

/** @param {string | null} secret */
const bearing = (secret) => ({ Authorization: `Bearer ${secret}` });

/** @param {Response} response */
async function accepted(response) {
  if (response.ok) return response;
  const reply = await response.json().catch(() => ({}));
  throw new Refusal(response.status, reply.error ?? `The server answered ${response.status}.`, reply);
}

/**
 * Keeps the link's token only once the server has taken it, so a stale link signs nobody out.
 * @param {string} link Or only what follows its `#`: a token, or a ticket that is good for one.
 */
export async function signIn(link) {
  // No token has other characters, and a header could not carry them all.
  const secret = link.slice(link.indexOf('#') + 1).replace(/[^!-~]/g, '');
  if (secret.startsWith(TICKET)) {
    const headers = bearing(secret.slice(TICKET.length));
    /** @type {SignedIn} */
    const answer = await (await accepted(await request('api/sign-in', { method: 'POST', headers }))).json();
    token.set(answer.token);
  } else {
    await accepted(await request('api/teacher/lesson', { headers: bearing(secret) }));
    token.set(secret);
  }
}

/**
 * @param {string} path
 * @param {RequestInit} options
 * @param {(path: string, options: RequestInit) => Promise<Response>} [ask]
 */
async function send(path, options, ask = request) {
  const sent = token.get();
  const response = await ask(`api/teacher/${path}`, { ...options, headers: bearing(sent) });
  if (response.status === 401 && token.get() === sent) token.set(null);
  return accepted(response);
}

/**
 * @param {string} method
 * @param {string} path
 * @param {object} [body] A Blob goes byte for byte, and anything else as JSON.
 */
export async function call(method, path, body) {
  return (await send(path, { method, body: body instanceof Blob ? body : JSON.stringify(body) })).json();
}

/**
 * With no time limit, since a term's records are large.
 * @param {string} path
 */
export const fetchFile = (path) => send(path, {}, fetch);
