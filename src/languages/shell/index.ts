import type { Language } from '../language.ts';
import { outline } from './outline.ts';

export const shell: Language = {
  name: 'shell',
  title: 'Shell',
  extensions: ['sh', 'bash'],
  grammar: '@vscode/tree-sitter-wasm/wasm/tree-sitter-bash.wasm',
  parser: () => import('./syntax.ts'),
  outline,
};
