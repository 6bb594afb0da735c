import type { Language } from '../language.ts';

export const css: Language = {
  name: 'css',
  title: 'CSS',
  extensions: ['css'],
  grammar: '@vscode/tree-sitter-wasm/wasm/tree-sitter-css.wasm',
  parser: () => import('./syntax.ts'),
};
