import type { LanguageCases } from '../cases.ts';

export default [
  {
    path: 'a.c',
    cleaned: ['void run(int user) {\n«  // Save the user\n»  save_user(user);\n}\n'],
    protected: ['«// clang-format off»\nint a;\n// Counts.\nint b;\n'],
    hazards: [['// a \\\nint b;\nint c;\n', 'int c;\n']],
    broken: 'void a( {\n',
  },
  {
    path: 'a.cpp',
    cleaned: ['void run(int user) {\n«  // Save the user\n»  save_user(user);\n}\n'],
    protected: ['«// clang-format off»\nint a;\n// Counts.\nint b;\n'],
    hazards: [['// a \\\nint b;\nint c;\n', 'int c;\n']],
    broken: 'void a( {\n',
  },
] satisfies LanguageCases[];
