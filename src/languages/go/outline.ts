import { SLASHES } from '../../syntax/outline/comments.ts';
import type { Dialect } from '../../syntax/outline/dialect.ts';

export const outline: Dialect = {
  extensions: 'go',
  comments: SLASHES,
  isPublic: (name) => /^\p{Lu}/u.test(name),
  forms: [
    ['type', /^type\s+(?<name>\w+)/],
    ['function', /^func\s+(?<member>\((?:\w+\s+)?\*?(?<owner>\w+)[^)]*\)\s*)?(?<name>\w+)/],
    ['value', /^(?:var|const)\s+(?<name>\w+)/],
  ],
};
