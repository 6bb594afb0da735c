import { clean, removes, review } from '../case-builders.ts';

export default [
  removes(
    'a framed label',
    'slug.ts',
    "import { lower } from './text';\n\n«// ====================\n// Helpers\n// ====================\n\n»export const slug = (title: string) => lower(title);\n",
  ),
  removes('at the top of a file', 'a.rs', '«// ── Types ──────────\n\n»struct A;\n'),
  removes('at the top of a block', 'A.java', 'class A {\n«  /* ---- Fields ---- */\n\n»  int b;\n}\n'),
  removes('at the end of a block', 'a.js', 'function a() {\n  b();\n«\n  // ------------\n»}\n'),
  removes(
    'between Python definitions',
    'a.py',
    'import b\n«\n# --- Public API ---\n»\n\ndef c():\n    pass\n',
  ),
  removes('two in a row', 'a.go', 'package a\n\n«// ==========\n\n// Constants\n\n»const b = 1\n'),
  removes('in shell', 'a.sh', 'a\n\n«##########\n# Main\n##########\n»b\n'),
  removes('a box of C comments', 'a.c', 'int a;\n\n«/***********/\n/* Globals */\n/***********/\n»int b;\n'),
  review('a title that says more', 'a.ts', '// ---- Sequential path (parallel=false) ----\nrun();\n'),
  clean(
    'in a file that has banners',
    'a.ts',
    '// --- Reading ---\nread();\n\n// --- Writing ---\nwrite();\n',
    { before: '// --- Reading ---\nread();\n' },
  ),
  clean('beside a file that has banners', 'a.ts', '// --- Writing ---\nwrite();\n', {
    neighbours: { 'b.ts': '// =======\n// Reading\n// =======\nread();\n' },
  }),
  clean('a framed warning', 'a.ts', '// =======\n// Must run before init\n// =======\nrun();\n'),
  clean('a table', 'a.ts', '// -------\n// a | b | c\n// -------\nrun();\n'),
  clean('an encoding line', 'a.py', '# -*- coding: utf-8 -*-\na = 1\n'),
  clean('a folding marker', 'a.ts', '// #region Helpers\nrun();\n// #endregion\n'),
  review(
    'the ends of a region',
    'a.py',
    '# ===== BEGIN ROUTES =====\nroutes = []\n# ===== END ROUTES =====\n',
  ),
  review('a platform', 'a.py', '# ----- Windows -----\nflags = 1\n'),
  clean('an underline', 'a.py', 'parse("2024-01-02T10")\n#      ----------\nrun()\n'),
  review('a limitation', 'a.test.js', "// ---- Known limitation ----\nit('drops rows', run);\n"),
  review(
    'below a title that stays',
    'a.js',
    '// ==== Never call these twice ====\nopen();\n\n// ==== Setup ====\nprepare();\n',
  ),
];
