// Paths are from the repository's root, where `npm run lint` runs ESLint.

import js from '@eslint/js';
import globals from 'globals';

const MARKUP_SINKS = ['innerHTML', 'outerHTML', 'insertAdjacentHTML', 'setHTMLUnsafe', 'srcdoc'];
/** The pages work in Safari 15.4, Chrome 88 and Firefox 98. `lib` in tsconfig.json keeps newer methods out. */
const TOO_NEW = [
  'StaticBlock',
  'AwaitExpression:not(:function AwaitExpression)',
  'Literal[regex.pattern=/\\(\\?<[=!]/]',
];

const PACKED = [
  'VariableDeclarator[id.type="ArrayPattern"][init.type="ArrayExpression"]',
  'AssignmentExpression[left.type="ArrayPattern"][right.type="ArrayExpression"]',
].map((selector) => ({ selector, message: 'Give each value a line of its own.' }));

export default [
  js.configs.recommended,
  {
    rules: {
      eqeqeq: 'error',
      'max-len': ['error', { code: 120 }],
      'max-lines': ['error', 400],
      'no-eval': 'error',
      'no-shadow': 'error',
      'no-restricted-syntax': ['error', ...PACKED],
      'no-multi-assign': 'error',
      'no-nested-ternary': 'error',
      'no-var': 'error',
      'prefer-const': 'error',
    },
  },
  {
    files: ['src/web/assets/**/*.js'],
    languageOptions: { ecmaVersion: 2022, globals: globals.browser },
    rules: {
      'no-console': 'error',
      'no-restricted-syntax': [
        'error',
        ...PACKED,
        ...TOO_NEW.map((selector) => ({ selector, message: 'The oldest browsers that we support lack this.' })),
      ],
      'no-restricted-properties': [
        'error',
        ...MARKUP_SINKS.map((property) => ({ property, message: "Players' text must stay text." })),
      ],
    },
  },
  {
    // The functions that a test hands to `page.evaluate` run in the browser.
    files: ['tests/browser/**/*.js'],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
