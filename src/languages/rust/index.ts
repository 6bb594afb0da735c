import type { Language } from '../language.ts';
import { outline } from './outline.ts';

export const rust: Language = {
  name: 'rust',
  title: 'Rust',
  extensions: ['rs'],
  grammar: '@vscode/tree-sitter-wasm/wasm/tree-sitter-rust.wasm',
  parser: () => import('./syntax.ts'),
  code: () => import('./code/idioms.ts'),
  style: () => import('./style.ts'),
  crossFile: () => import('./cross-file.ts'),
  outline,
};
