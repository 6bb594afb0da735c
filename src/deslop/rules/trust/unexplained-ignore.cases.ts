import { clean, go, js, py, review } from '../case-builders.ts';

export default [
  review('a bare ignore', 'a.ts', js('f(a: unknown)', '// @ts-ignore', 'return a.length;')),
  clean(
    'a reason',
    'a.ts',
    js('f(a: unknown)', '// @ts-expect-error: the types lag behind', 'return a.length;'),
  ),
  clean(
    'a reason above',
    'a.ts',
    js('f(a: unknown)', '// The types lag behind.', '// @ts-ignore', 'return a.length;'),
  ),
  review('Python', 'a.py', py('f(a)', 'return a.b  # type: ignore')),
  clean('Python: a named check', 'a.py', py('f(a)', 'return a.b  # type: ignore[attr-defined]')),
  review('Go', 'a.go', go('F()', 'g() //nolint')),
  review('Rust', 'a.rs', '#[allow(dead_code)]\nfn f() {}\n'),
  clean('Rust: a reason', 'a.rs', '#[allow(dead_code)] // Called only on Windows.\nfn f() {}\n'),
  review('Java', 'A.java', '@SuppressWarnings("all")\nclass A {}\n'),
  clean('an import without types', 'a.py', 'import yaml  # type: ignore\n'),

  review('one check, on older code', 'a.js', '// eslint-disable-next-line no-eval\neval(text);\n', {
    before: 'eval(text);\n',
  }),
  clean(
    'one check, with a reason',
    'a.js',
    '// eslint-disable-next-line no-eval -- our own text\neval(text);\n',
    { before: 'eval(text);\n' },
  ),
  review('Python: one check, beside older code', 'a.py', 'run(a)  # type: ignore[arg-type]\n', {
    before: 'run(a)\n',
  }),
];
