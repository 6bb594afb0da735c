import type { Language } from '../language.ts';

/** A parsed file has the language of its script, and so gets the rules of JavaScript or TypeScript. */
export const svelte: Language = {
  name: 'svelte',
  title: 'Svelte',
  extensions: ['svelte'],
  parser: () => import('./parse.ts'),
  crossFile: () => import('../script/cross-file.ts'),
};
