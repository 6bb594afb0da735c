import type { Language } from '../language.ts';
import { outline } from './outline.ts';

export const java: Language = {
  name: 'java',
  title: 'Java',
  extensions: ['java'],
  grammar: '@vscode/tree-sitter-wasm/wasm/tree-sitter-java.wasm',
  parser: () => import('./syntax.ts'),
  code: () => import('./code/idioms.ts'),
  style: () => import('./style.ts'),
  crossFile: () => import('./cross-file.ts'),
  proof: () => import('./proof/index.ts'),
  outline,
};
