import { clean, fixed, go, js, py, review, rs } from '../case-builders.ts';

export default [
  fixed(
    'a call after a return',
    'a.js',
    js('f(a)', 'return a + 1;', '', "log('done');"),
    js('f(a)', 'return a + 1;'),
  ),
  review('a value parted from its return', 'a.js', js('f(a)', 'return', 'g(a);')),
  clean('a hoisted function', 'a.js', js('f()', 'return g();', 'function g() {}')),
  clean(
    'a break that ends a case',
    'a.js',
    js('f(a)', 'switch (a) {', '  case 1:', '    return 1;', '    break;', '}'),
  ),
  fixed('Python', 'a.py', py('f()', 'raise Fault()', 'return None'), py('f()', 'raise Fault()')),
  clean('Python: a generator', 'a.py', py('f()', 'raise Fault()', 'g((yield))')),
  review('Go: the last reader of a variable', 'a.go', go('F() int', 'a := g()', 'return 1', 'return a')),
  clean('Go: a label', 'a.go', go('F() int', 'goto end', 'return 1', 'end:', 'return 2')),
  clean('Rust: conditional compilation', 'a.rs', rs('f() -> u8', '#[cfg(unix)]', 'return 1;', '2')),
];
