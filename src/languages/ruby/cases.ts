import type { LanguageCases } from '../cases.ts';

export default [
  {
    path: 'a.rb',
    cleaned: ['def run(user)\n«  # Save the user\n»  save_user(user)\n  user\nend\n'],
    protected: ['«# frozen_string_literal: true»\n\n# Starts.\na\n'],
    hazards: [['a -1\n', 'a - 1\n']],
    broken: 'def a(\n',
  },
] satisfies LanguageCases[];
