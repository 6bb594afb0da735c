import { clean, js, py, review } from '../case-builders.ts';

export default [
  review(
    'five mixed tests',
    'a.js',
    js(
      'f(user)',
      'if (user.admin || (user.paid && !user.banned && (user.age > 17 || user.guardian))) admit();',
    ),
  ),
  clean('a plain list', 'a.js', js('f(a)', 'if (a.b || a.c || a.d || a.e || a.f) g();')),
  review('Python', 'a.py', py('f(a)', 'if a.b and a.c or a.d and not (a.e or a.f):', '    g()')),
  review('a result', 'a.js', js('f(a)', 'return (a.b && a.c) || (a.d && !a.e) || a.f > 1;')),
];
