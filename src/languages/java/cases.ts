import type { LanguageCases } from '../cases.ts';

export default [
  {
    path: 'A.java',
    cleaned: ['class A {\n  void run(User user) {\n«    // Save the user\n»    saveUser(user);\n  }\n}\n'],
    protected: ['«// CHECKSTYLE:OFF»\nclass A {\n  // Counts.\n  int b;\n}\n'],
    hazards: [['class A {\n  // \\u000a int b;\n}\n', 'class A {\n}\n']],
    broken: 'class A { void b( }\n',
  },
] satisfies LanguageCases[];
