// Draws commands as buttons.

import { button, html, keyedList } from '../common/dom.js';

/** @import { Command } from './commands.js' */

/** @typedef {(command: Command) => void} Press */

/**
 * @param {Element} parent
 * @param {Press} press
 * @returns {(commands: Command[], isBusy?: boolean) => void}
 */
export function buttonList(parent, press) {
  const show = keyedList(parent, ({ command }) => JSON.stringify(command), create);

  /** @param {{command: Command, isBusy: boolean}} item */
  function create({ command }) {
    const element = button(command.label, () => press(command), command.isPrimary ? { class: 'primary' } : {});
    element.classList.toggle('noted', 'note' in command);
    if (command.note) element.append(' ', html('span', { class: 'note' }, command.note));
    /** @param {{isBusy: boolean}} item */
    const update = ({ isBusy }) => element.setAttribute('aria-disabled', String(isBusy && 'line' in command));
    return { element, update };
  }

  return (commands, isBusy = false) => show(commands.map((command) => ({ command, isBusy })));
}
