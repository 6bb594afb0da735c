import type { Language } from '../language.ts';
import { outline } from './outline.ts';

export const go: Language = {
  name: 'go',
  title: 'Go',
  extensions: ['go'],
  grammar: '@vscode/tree-sitter-wasm/wasm/tree-sitter-go.wasm',
  parser: () => import('./syntax.ts'),
  code: () => import('./code/idioms.ts'),
  style: () => import('./style.ts'),
  crossFile: () => import('./cross-file.ts'),
  proof: () => import('./proof/index.ts'),
  outline,
};
