import type { LanguageCases } from '../cases.ts';

export default [
  {
    path: 'a.py',
    cleaned: ['def run(user):\n«    # Save the user\n»    save_user(user)\n'],
    protected: ['a = b  «# type: ignore»\n# Starts.\nc()\n'],
    hazards: [['if a:\n    b()\n    c()\n', 'if a:\n    b()\nc()\n']],
    broken: 'def a(:\n',
  },
] satisfies LanguageCases[];
