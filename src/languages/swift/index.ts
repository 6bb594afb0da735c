import type { Language } from '../language.ts';

export const swift: Language = {
  name: 'swift',
  title: 'Swift',
  extensions: ['swift'],
  grammar: '@repomix/tree-sitter-wasms/out/tree-sitter-swift.wasm',
  parser: () => import('./syntax.ts'),
};
