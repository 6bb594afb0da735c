import type { LanguageCases } from '../cases.ts';

export default [
  {
    path: 'a.php',
    cleaned: ['<?php\nfunction run($user) {\n«    // Save the user\n»    saveUser($user);\n}\n'],
    protected: ['<?php\n«// phpcs:ignore»\na();\n// Starts.\nb();\n'],
    hazards: [['<?php a();\n', '\n<?php a();\n']],
    broken: '<?php function a( {\n',
  },
] satisfies LanguageCases[];
