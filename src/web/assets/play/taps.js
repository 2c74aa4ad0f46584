// A tap is for what the player saw. The second of a double tap, or one that was on its way as the
// screen changed, would land on something else.

/** The slowest double click that systems take for one by default. */
const DOUBLE_TAP_MS = 500;

/** @type {Map<Element, number>} */
const timers = new Map();

/** @param {Element} [part] */
export function ignoreTapsBriefly(part = document.body) {
  part.classList.add('settling');
  clearTimeout(timers.get(part));
  timers.set(part, setTimeout(() => part.classList.remove('settling'), DOUBLE_TAP_MS));
}

// The tap that is ignored must not take the focus away or select a word either.
addEventListener('mousedown', (event) => document.body.matches('.settling') && event.preventDefault());
// A click that a key made has no `detail`.
addEventListener('click', ({ target, detail }) => {
  if (detail > 0 && target instanceof Element && target.closest('button')) ignoreTapsBriefly();
}, { capture: true });
