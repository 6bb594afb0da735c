import type { Language } from '../language.ts';

export const csharp: Language = {
  name: 'csharp',
  title: 'C#',
  extensions: ['cs'],
  grammar: '@vscode/tree-sitter-wasm/wasm/tree-sitter-c-sharp.wasm',
  parser: () => import('./syntax.ts'),
};
