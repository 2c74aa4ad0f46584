// Values that survive a reload.

/** Two classes may share a host, each in a folder of its own. */
const FOLDER = new URL('.', location.href).pathname;

/**
 * @param {() => Storage} storage
 * @param {string} name
 */
function kept(storage, name) {
  const key = FOLDER === '/' ? name : FOLDER + name;
  /** @type {string | null} */
  let value = null;
  let hasStorage = true;
  return {
    get() {
      try {
        return hasStorage ? storage().getItem(key) : value;
      } catch {
        // A managed browser may forbid storage. The value then lasts as long as the page.
        return value;
      }
    },
    /** Whether the browser stored what was last set. */
    survivesReload: () => hasStorage,
    /** @param {string | null} next */
    set(next) {
      value = next;
      try {
        if (next === null) storage().removeItem(key);
        else storage().setItem(key, next);
      } catch {
        hasStorage = false;
      }
    },
  };
}

/**
 * It stays in its own tab.
 * @param {string} name
 */
export const keptInTab = (name) => kept(() => sessionStorage, name);

/**
 * Every tab sees it, and so does the next person at a shared computer.
 * @param {string} name
 */
export const keptInBrowser = (name) => kept(() => localStorage, name);

/**
 * @template Value
 * @typedef {{get: () => Value | null, set: (value: Value | null) => void}} KeptJson
 */

/**
 * Keeps an object where `text` keeps a string.
 * @template Value
 * @param {ReturnType<typeof kept>} text
 * @returns {KeptJson<Value>}
 */
export function keptJson(text) {
  return {
    get() {
      try {
        return JSON.parse(text.get() ?? 'null');
      } catch {
        // Another program on this host may have used the same key.
        return null;
      }
    },
    set: (value) => text.set(value === null ? null : JSON.stringify(value)),
  };
}
