import type { Language } from '../language.ts';

export const php: Language = {
  name: 'php',
  title: 'PHP',
  extensions: ['php'],
  grammar: '@vscode/tree-sitter-wasm/wasm/tree-sitter-php.wasm',
  parser: () => import('./syntax.ts'),
};
