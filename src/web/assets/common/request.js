// Requests that give up, and a poll that never has two under way.

const PATIENCE_MS = 10_000;

/**
 * @param {string} path
 * @param {RequestInit} [options]
 */
export function request(path, options = {}) {
  const abort = new AbortController();
  setTimeout(() => abort.abort(), PATIENCE_MS);
  return fetch(path, { ...options, signal: abort.signal });
}

/**
 * @param {number} pauseMs
 * @param {() => Promise<void>} refresh
 */
export async function poll(pauseMs, refresh) {
  try {
    await refresh();
  } finally {
    setTimeout(() => poll(pauseMs, refresh), pauseMs);
  }
}
