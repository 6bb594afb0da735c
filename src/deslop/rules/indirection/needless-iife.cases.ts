import { clean, fixed, go, js, py, review, rs } from '../case-builders.ts';

export default [
  fixed(
    'an arrow',
    'a.js',
    js('f(a, b)', 'const area = (() => a * b)();', 'g(area);'),
    js('f(a, b)', 'const area = a * b;', 'g(area);'),
  ),
  fixed('a function', 'a.js', js('f(a)', 'g((function () { return a + 1; })());'), js('f(a)', 'g(a + 1);')),
  fixed(
    'over several lines',
    'a.js',
    js('f(a)', 'const b = (() => {', '  return a + 1;', '})();'),
    js('f(a)', 'const b = a + 1;'),
  ),
  review('an operand', 'a.js', js('f(a)', 'g(2 * (() => a + 1)());')),
  review('its own this', 'a.js', js('f()', 'g((function () { return this; })());')),
  clean('an async function', 'a.js', js('f()', 'g((async () => h())());')),
  clean('a pure annotation', 'a.js', 'export const a = /* @__PURE__ */ (() => b.c)();\n'),
  fixed('Python', 'a.py', py('f(a)', 'return (lambda: a + 1)()'), py('f(a)', 'return a + 1')),
  review('Python: a class body', 'a.py', 'class A:\n    b = (lambda: b)()\n'),
  review('Go', 'a.go', go('F() any', 'return func() int64 { return 1 }()')),
  review('Rust', 'a.rs', rs('f(a: u8) -> u8', '(|| a + 1)()')),
  clean('Rust: in place of a try block', 'a.rs', rs('f() -> Option<u8>', '(|| g()?.h())()')),
];
