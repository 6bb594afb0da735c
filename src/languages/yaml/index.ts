import type { Language } from '../language.ts';

export const yaml: Language = {
  name: 'yaml',
  title: 'YAML',
  extensions: ['yml', 'yaml'],
  grammar: '@tree-sitter-grammars/tree-sitter-yaml/tree-sitter-yaml.wasm',
  parser: () => import('./syntax.ts'),
};
