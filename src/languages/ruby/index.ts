import type { Language } from '../language.ts';
import { outline } from './outline.ts';

export const ruby: Language = {
  name: 'ruby',
  title: 'Ruby',
  extensions: ['rb', 'rake'],
  grammar: '@vscode/tree-sitter-wasm/wasm/tree-sitter-ruby.wasm',
  parser: () => import('./syntax.ts'),
  outline,
};
