// Asks before something that cannot be taken back.

import { button, html } from './dom.js';

/**
 * @param {string} question
 * @param {string} consequence Each line is a paragraph.
 * @param {string} verb The label of the button that goes ahead.
 * @returns {Promise<boolean>}
 */
export function confirmed(question, consequence, verb) {
  const dialog = html('dialog', { 'aria-label': question });
  const cancel = button('Cancel', () => dialog.close());
  const proceed = button(verb, () => dialog.close('yes'), { class: 'danger' });
  dialog.append(
    html('h2', {}, question),
    ...consequence.split('\n').map((paragraph) => html('p', {}, paragraph)),
    html('div', { class: 'row ending' }, cancel, proceed),
  );
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener('close', () => {
      dialog.remove();
      resolve(dialog.returnValue === 'yes');
    });
  });
}
