import type { Language } from '../language.ts';
import { outline } from './outline.ts';

export const c: Language = {
  name: 'c',
  title: 'C',
  extensions: ['c', 'h'],
  grammar: '@vscode/tree-sitter-wasm/wasm/tree-sitter-cpp.wasm',
  parser: () => import('./syntax.ts'),
  outline,
};

export const cpp: Language = {
  ...c,
  name: 'cpp',
  title: 'C++',
  extensions: ['cc', 'cpp', 'cxx', 'hh', 'hpp', 'hxx'],
};
