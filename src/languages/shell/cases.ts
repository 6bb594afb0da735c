import type { LanguageCases } from '../cases.ts';

export default [
  {
    path: 'a.sh',
    cleaned: ['set -e\n«# Save the user\n»save_user "$1"\n'],
    protected: ['«# shellcheck disable=SC2086»\na $b\n# Starts.\nc\n'],
    hazards: [['cat <<E\n# a\nE\n', 'cat <<E\nE\n']],
    broken: 'if a; then\n',
  },
] satisfies LanguageCases[];
