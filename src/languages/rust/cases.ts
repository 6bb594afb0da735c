import type { LanguageCases } from '../cases.ts';

export default [
  {
    path: 'a.rs',
    cleaned: ['fn run(user: User) {\n«    // Save the user\n»    save_user(user);\n}\n'],
    protected: ['fn a() {\n    «// SAFETY: checked»\n    b();\n    // Starts.\n    c();\n}\n'],
    hazards: [['const A: &str = r"\n// b\n";\n', 'const A: &str = r"\n";\n']],
    broken: 'fn a( {\n',
  },
] satisfies LanguageCases[];
