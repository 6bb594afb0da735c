import type { Language } from '../language.ts';
import { outline } from './outline.ts';

export const javascript: Language = {
  name: 'javascript',
  title: 'JavaScript',
  extensions: ['js', 'mjs', 'cjs', 'jsx'],
  parser: () => import('./parse.ts'),
  code: () => import('./code/idioms.ts'),
  style: () => import('./style/index.ts'),
  crossFile: () => import('./cross-file.ts'),
  proof: () => import('./proof/index.ts'),
  outline,
};

export const typescript: Language = {
  ...javascript,
  name: 'typescript',
  typeSyntax: /\b(?:as|satisfies) +\S+|\b(?:any|unknown)\b|[\w)\]]!(?!=)|\?\./g,
  title: 'TypeScript',
  extensions: ['ts', 'mts', 'cts'],
};

export const tsx: Language = {
  ...typescript,
  name: 'tsx',
  title: 'TSX',
  dialectOf: 'typescript',
  extensions: ['tsx'],
};
