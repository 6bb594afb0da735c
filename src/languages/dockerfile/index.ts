import type { Language } from '../language.ts';

export const dockerfile: Language = {
  name: 'dockerfile',
  title: 'Dockerfile',
  extensions: ['dockerfile', 'Dockerfile', 'containerfile', 'Containerfile'],
  // `Dockerfile.dev` is one, but not a template for one or a text about one.
  fileName:
    /^dockerfile$|^(?:Docker|Container)file(?:[._-](?!.*\b(?:dockerignore|md|txt|j2|jinja2?|tm?pl|template|erb|in)$).+)?$/,
  parser: () => import('./parse.ts'),
};
