import type { Language } from '../language.ts';

export const kotlin: Language = {
  name: 'kotlin',
  title: 'Kotlin',
  extensions: ['kt', 'kts'],
  grammar: '@tree-sitter-grammars/tree-sitter-kotlin/tree-sitter-kotlin.wasm',
  parser: () => import('./syntax.ts'),
};
