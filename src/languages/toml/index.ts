import type { Language } from '../language.ts';

export const toml: Language = {
  name: 'toml',
  title: 'TOML',
  extensions: ['toml'],
  grammar: '@tree-sitter-grammars/tree-sitter-toml/tree-sitter-toml.wasm',
  parser: () => import('./syntax.ts'),
};
