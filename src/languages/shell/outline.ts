import { HASHES } from '../../syntax/outline/comments.ts';
import type { Dialect } from '../../syntax/outline/dialect.ts';

export const outline: Dialect = {
  extensions: 'sh bash zsh fish pl pm ps1',
  // A script for an unknown interpreter is read as a shell script.
  interpreter: /^#!/,
  comments: HASHES,
  preamble: /^(?:set -|use (?:strict|warnings))/,
  forms: [
    ['function', /^(?:function|sub)\s+(?<name>[\w-]+)/],
    ['function', /^(?<name>[\w-]+)\s*\(\)/],
  ],
};
