import type { LanguageCases } from '../cases.ts';

export default [
  {
    path: 'A.cs',
    cleaned: ['class A {\n  void Run(User user) {\n«    // Save the user\n»    SaveUser(user);\n  }\n}\n'],
    protected: ['«// ReSharper disable All»\nclass A {\n  // Counts.\n  int b;\n}\n'],
    hazards: [['class A { string b = @"\n// c\n"; }\n', 'class A { string b = @"\n"; }\n']],
    broken: 'class A { void B( }\n',
  },
] satisfies LanguageCases[];
