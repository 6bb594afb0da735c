import type { Language } from '../language.ts';
import { outline } from './outline.ts';

export const python: Language = {
  name: 'python',
  title: 'Python',
  extensions: ['py', 'pyi'],
  grammar: '@vscode/tree-sitter-wasm/wasm/tree-sitter-python.wasm',
  parser: () => import('./syntax.ts'),
  code: () => import('./code/idioms.ts'),
  style: () => import('./style.ts'),
  crossFile: () => import('./cross-file.ts'),
  proof: () => import('./proof/index.ts'),
  typeSyntax: /\bcast\([^,]*/g,
  outline,
};
