import type { LanguageCases } from '../cases.ts';

export default [
  {
    path: 'a.js',
    cleaned: ['function run(user) {\n«  // Save the user\n»  saveUser(user);\n}\n'],
    protected: ['«// eslint-disable-next-line»\na();\n// Starts.\nb();\n'],
    hazards: [['function a() { return /*\n*/ 1; }\n', 'function a() { return 1; }\n']],
    broken: 'function a( {\n',
  },
  {
    path: 'a.ts',
    cleaned: ['function run(user) {\n«  // Save the user\n»  saveUser(user);\n}\n'],
    protected: ['«// eslint-disable-next-line»\na();\n// Starts.\nb();\n'],
    hazards: [['function a() { return /*\n*/ 1; }\n', 'function a() { return 1; }\n']],
    broken: 'function a( {\n',
  },
  {
    path: 'a.tsx',
    cleaned: ['function run(user) {\n«  // Save the user\n»  saveUser(user);\n}\n'],
    protected: ['«// eslint-disable-next-line»\na();\n// Starts.\nb();\n'],
    hazards: [['function a() { return /*\n*/ 1; }\n', 'function a() { return 1; }\n']],
    broken: 'function a( {\n',
  },
] satisfies LanguageCases[];
