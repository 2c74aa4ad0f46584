// The console's form fields.

import { typedById } from '../common/dom.js';

/** @param {string} id */
export const input = (id) => typedById(id, HTMLInputElement);

/** @param {string} id */
export const select = (id) => typedById(id, HTMLSelectElement);

/**
 * A field that follows the server, except from the teacher's first edit until that is sent.
 * @param {string} id
 */
export function followingField(id) {
  const field = input(id);
  let followed = '';
  return {
    field,
    /** @param {string} value */
    follow(value) {
      if (field.value === followed && value !== followed) field.value = value;
      followed = value;
    },
    /** @param {string} value */
    sent(value) {
      followed = value;
    },
  };
}
