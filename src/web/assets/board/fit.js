// Fitting things to a screen that nobody can scroll.

import { showText } from '../common/dom.js';

/**
 * Text that the style sheet shrinks to fit, by its length.
 * @param {HTMLElement} element
 * @param {string | null} text
 */
export function showFitted(element, text) {
  showText(element, text);
  element.style.setProperty('--length', String(text?.length ?? 1));
}

/** @param {HTMLElement} element */
export function sizeInRem({ clientWidth, clientHeight }) {
  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
  return { width: Math.max(clientWidth / rem, 1), height: Math.max(clientHeight / rem, 1) };
}
