import { HASHES } from '../../syntax/outline/comments.ts';
import type { Dialect } from '../../syntax/outline/dialect.ts';

export const outline: Dialect = {
  extensions: 'rb rake gemspec ex exs',
  interpreter: /ruby/,
  comments: HASHES,
  forms: [
    ['type', /^\s*(?:class|module|defmodule)\s+(?:\w+(?:::|\.))*(?<name>[A-Z]\w*)/],
    ['function', /^(?<member>\s+)?def\s+(?:self\.)?(?<name>\w+[?!]?)/],
  ],
};
