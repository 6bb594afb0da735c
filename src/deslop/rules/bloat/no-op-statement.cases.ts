import { clean, fixed, go, java, js, py, review, rs } from '../case-builders.ts';

export default [
  fixed('a last return', 'a.js', js('f()', 'start();', 'return;'), js('f()', 'start();')),
  fixed(
    'a last continue',
    'a.js',
    js('f(all)', 'for (const a of all) {', '  g(a);', '  continue;', '}'),
    js('f(all)', 'for (const a of all) {', '  g(a);', '}'),
  ),
  fixed(
    'an empty else',
    'a.js',
    js('f(a)', 'if (a) {', '  g();', '} else {', '}'),
    js('f(a)', 'if (a) {', '  g();', '}'),
  ),
  review('an empty else that holds off another', 'a.js', js('f(a, b)', 'if (a) if (b) {} else {} else g();')),
  clean('a function that returns values elsewhere', 'a.js', js('f(a)', 'if (a) return 1;', 'return;')),
  review('an assignment to itself', 'a.js', js('f(a)', 'a = a;')),
  fixed('Python: pass', 'a.py', py('f()', 'g()', 'pass'), py('f()', 'g()')),
  fixed(
    'Python: an empty else',
    'a.py',
    py('f(a)', 'if a:', '    g()', 'else:', '    pass', 'h()'),
    py('f(a)', 'if a:', '    g()', 'h()'),
  ),
  clean('Python: pass under a docstring', 'a.py', py('f()', '"""A hook."""', 'pass')),
  clean('Go: named results', 'a.go', go('F() (n int)', 'n = 1', 'return')),
  clean(
    'Rust: a borrow that would outlive its cell',
    'a.rs',
    rs('f()', 'let c = cell();', 'if let Some(a) = *c.borrow() {}', 'return;'),
  ),
  fixed('Java', 'A.java', java('void f()', 'g();', 'return;'), java('void f()', 'g();')),
  review('equal branches', 'a.js', js('f(a)', 'if (a) {', '  g();', '} else {', '  g();', '}')),
  review('equal outcomes', 'a.js', js('f(a)', "return a ? 'x' : 'x';")),
  review('a constant condition', 'a.py', py('f()', 'if True:', '    g()')),
  clean(
    'a last named case that is like the default',
    'a.js',
    js('f(a)', 'if (a > 1) g();', 'else if (a) h();', 'else h();'),
  ),
  review('an empty first branch', 'a.py', py('f(a)', 'if a:', '    pass', 'else:', '    g()')),
];
