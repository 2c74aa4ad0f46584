// Runs in the board's page, in any browser.

/** The page hides its overflow, so each part is measured: none may be off the screen or cut short. */
export function findMisfits() {
  const isOffScreen = (element) => {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    return Math.min(left, top) < -1 || right > innerWidth + 1 || bottom > innerHeight + 1;
  };
  const overflows = (element) =>
    element.scrollWidth > element.clientWidth + 1 || element.scrollHeight > element.clientHeight + 1;
  const boxes = 'html, body, header, aside, main, .panel, .tile, #skills li, #banners p';
  return [
    ...[...document.querySelectorAll('body *')].filter(isOffScreen),
    ...[...document.querySelectorAll(boxes)].filter(overflows),
  ].map((element) => `${element.tagName}#${element.id}`);
}
