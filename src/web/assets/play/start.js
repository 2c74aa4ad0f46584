// Loads the page's code, or says which browser it needs. Even a very old one can read this file.

if (window.HTMLDialogElement && window.CSS && CSS.supports('aspect-ratio', '1')) {
  document.head.appendChild(
    Object.assign(document.createElement('script'), { type: 'module', src: 'assets/play/main.js' })
  );
} else {
  document.documentElement.className = 'too-old';
}
