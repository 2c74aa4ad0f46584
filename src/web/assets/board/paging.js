// Shows a long list a page at a time, turning by itself.

const PAGE_MS = 6000;

/** Makes a pager, which returns the page that is due. It starts again whenever `subject` changes. */
export function createPager() {
  let shown = '';
  let since = 0;
  /**
   * @template Row
   * @param {Row[]} rows
   * @param {number} capacity The most rows that fit.
   * @param {string} subject
   */
  return (rows, capacity, subject) => {
    if (subject !== shown) {
      shown = subject;
      since = performance.now();
    }
    const pages = Math.max(Math.ceil(rows.length / capacity), 1);
    const size = Math.ceil(rows.length / pages);
    const first = size * (Math.floor((performance.now() - since) / PAGE_MS) % pages);
    return { first, size, rows: rows.slice(first, first + size) };
  };
}
