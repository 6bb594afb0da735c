import { clean, js, py, review } from '../case-builders.ts';

export default [
  review(
    'three conditionals',
    'a.js',
    js('grade(n)', "return n > 89 ? 'A' : n > 79 ? 'B' : n > 69 ? 'C' : 'F';"),
  ),
  review('one in the middle', 'a.js', js('f(a, b)', 'return a ? (b ? 1 : 2) : 3;')),
  clean(
    'a chain of two over lines',
    'a.js',
    js('f(a, b)', 'return a', '  ? 1', '  : b', '    ? 2', '    : 3;'),
  ),
  clean('a comparator', 'a.js', js('f(a, b)', 'return a < b ? -1 : a > b ? 1 : 0;')),
  clean('Python: a comparator', 'a.py', py('f(a, b)', 'return -1 if a < b else (1 if a > b else 0)')),
  review('Python', 'a.py', py('f(a, b)', 'return (1 if a else 2) if b else 3')),
  clean(
    'blocks of markup',
    'a.jsx',
    js('F(a, b)', 'return a ? (', '  <A />', ') : b ? (', '  <B />', ') : null;'),
  ),
  review('markup on one line', 'a.jsx', js('F(a, b)', 'return a ? <A /> : b ? <B /> : null;')),
  review('a chain of two on one line', 'a.js', js('f(a, b)', "return a ? 'x' : b ? 'y' : 'z';")),
  review(
    'a chain of two computations',
    'a.js',
    js('f(a, b)', 'return a', '  ? g(a)', '  : b', '    ? h(b)', '    : [];'),
  ),
];
