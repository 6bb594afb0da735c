import { clean, fixed, go, java, js, py, review, rs } from '../case-builders.ts';

const nested = (outer: string, ...rest: string[]): string =>
  js('f(a, b)', `if (${outer}) {`, '  if (b) {', '    start();', '  }', ...rest, '}');

export default [
  fixed('two conditions', 'a.js', nested('a'), js('f(a, b)', 'if (a && b) {', '  start();', '}')),
  clean('a statement after the inner one', 'a.js', nested('a', '  stop();')),
  clean('an else', 'a.js', nested('a', '} else {', '  stop();')),
  clean('a condition that would need brackets', 'a.js', nested('a || c')),
  clean(
    'a habit of the file',
    'a.js',
    ['a', 'c', 'd'].map((name) => nested(name).replace('f(', `${name}1(`)).join(''),
    { before: ['a', 'c'].map((name) => nested(name).replace('f(', `${name}1(`)).join('') },
  ),
  fixed(
    'Python',
    'a.py',
    py('f(a, b)', 'if a:', '    if not b:', '        start()'),
    py('f(a, b)', 'if a and not b:', '    start()'),
  ),
  clean(
    'Python: a comment between them',
    'a.py',
    py('f(a, b)', 'if a:', '    # Only admins may.', '    if b:', '        start()'),
  ),
  fixed(
    'Go',
    'a.go',
    go('F(a, b bool)', 'if a {', '\tif b {', '\t\tstart()', '\t}', '}'),
    go('F(a, b bool)', 'if a && b {', '\tstart()', '}'),
  ),
  clean(
    'Go: a declaration',
    'a.go',
    go('F(a bool)', 'if a {', '\tif err := g(); err != nil {', '\t\tstop()', '\t}', '}'),
  ),
  fixed(
    'Java',
    'A.java',
    java('void f(boolean a, boolean b)', 'if (a) {', '    if (b) {', '        start();', '    }', '}'),
    java('void f(boolean a, boolean b)', 'if (a && b) {', '    start();', '}'),
  ),
  review(
    'Rust, which has no prover',
    'a.rs',
    rs('f(a: bool, b: bool)', 'if a {', '    if b {', '        start();', '    }', '}'),
  ),
];
