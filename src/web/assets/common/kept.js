// A value that survives a reload, and stays in its own tab.

/** @param {string} key */
export function keptInTab(key) {
  /** @type {string | null} */
  let value = null;
  try {
    value = sessionStorage.getItem(key);
  } catch {
    // A managed browser may forbid storage. The value then lasts as long as the page.
  }
  return {
    get: () => value,
    /** @param {string | null} next */
    set(next) {
      value = next;
      try {
        if (next === null) sessionStorage.removeItem(key);
        else sessionStorage.setItem(key, next);
      } catch {
        // As above.
      }
    },
  };
}
