import { clean, fixed, go, java, js, py, review, rs } from '../case-builders.ts';

export default [
  fixed(
    'a declared boolean',
    'a.ts',
    js('f(ready: boolean)', 'if (ready === true) start();'),
    js('f(ready: boolean)', 'if (ready) start();'),
  ),
  clean('an optional boolean', 'a.ts', js('f(ready?: boolean)', 'if (ready === false) start();')),
  clean('any value', 'a.js', js('f(a)', 'if (a.agree === true) start();')),
  review('Python', 'a.py', py('f(a)', 'if a == True:', '    g()')),
  clean('Python: a query', 'a.py', py('f(q)', 'return q.filter(User.active == True)')),
  clean('Python: identity', 'a.py', py('f(a)', 'if a is False:', '    g()')),
  fixed('Go', 'a.go', go('F(a bool) bool', 'return a == false'), go('F(a bool) bool', 'return !a')),
  review('Go: an argument that may be a named boolean', 'a.go', go('F(a bool)', 'g(a == false)')),
  review('Go: what may be an interface', 'a.go', go('F(a any)', 'if a == true {', '\tg()', '}')),
  fixed('Rust', 'a.rs', rs('f(a: &str)', 'g(a.is_empty() != true);'), rs('f(a: &str)', 'g(!a.is_empty());')),
  fixed(
    'Java',
    'A.java',
    java('void f(boolean a)', 'if (a == true) g();'),
    java('void f(boolean a)', 'if (a) g();'),
  ),
  clean(
    'Python: a query on a prefix',
    'a.py',
    py('f(q)', 'return q.filter(User.name.startswith("a") == False)'),
  ),
  clean(
    'a lookup that is only said to be a boolean',
    'a.ts',
    js('f(flags: Flags)', 'const on: boolean = flags[name];', 'return on === true;'),
  ),
  fixed(
    'a variable that holds a comparison',
    'a.js',
    js('f(a)', 'const big = a > 9;', 'if (big === true) g();'),
    js('f(a)', 'const big = a > 9;', 'if (big) g();'),
  ),
  clean(
    'a check of both values',
    'a.ts',
    js('f(on: boolean)', 'if (on !== true && on !== false) throw new TypeError();'),
  ),
  clean('on unless switched off', 'a.ts', js('f(secure: boolean)', 'connect(secure !== false);')),
  review(
    'a comment that defends it',
    'a.ts',
    js('f(sure: boolean)', '// Callers may pass "false", so compare strictly.', 'if (sure === true) drop();'),
  ),
];
