import { clean, fixed, go, java, js, py, review, rs } from '../case-builders.ts';

export default [
  fixed(
    'an else',
    'a.js',
    js('isEmpty(list)', 'if (list.length === 0) {', '  return true;', '} else {', '  return false;', '}'),
    js('isEmpty(list)', 'return list.length === 0;'),
  ),
  fixed(
    'the opposite',
    'a.js',
    js('f(a)', 'if (a === 1) return false', 'return true'),
    js('f(a)', 'return a !== 1'),
  ),
  fixed(
    'an order, which NaN keeps from being reversed',
    'a.js',
    js('f(a)', 'if (a < 1) return false;', 'return true;'),
    js('f(a)', 'return !(a < 1);'),
  ),
  fixed('a ternary', 'a.js', js('f(a)', 'g(a > 1 ? true : false);'), js('f(a)', 'g(a > 1);')),
  review('a truthy value', 'a.js', js('f(a)', 'if (a && a.b > 1) return true;', 'return false;')),
  review('assignments', 'a.js', js('f(a)', 'if (a > 1) {', '  b = true;', '} else {', '  b = false;', '}')),
  clean(
    'the last of several checks',
    'a.js',
    js('f(a)', 'if (!a) return false;', 'if (a.b === 1) return false;', 'return true;'),
  ),
  clean(
    'the body of a loop',
    'a.js',
    js('f(all)', 'for (const a of all) if (a > 1) return true;', 'return false;'),
  ),
  fixed(
    'Python',
    'a.py',
    py('f(a)', 'if len(a) > 1:', '    return True', 'else:', '    return False'),
    py('f(a)', 'return len(a) > 1'),
  ),
  fixed(
    'Python: a comparison that may give an array',
    'a.py',
    py('f(a)', 'if a > 1:', '    return True', 'return False'),
    py('f(a)', 'return bool(a > 1)'),
  ),
  fixed(
    'Python: membership',
    'a.py',
    py('f(a, b)', 'return False if a in b else True'),
    py('f(a, b)', 'return a not in b'),
  ),
  fixed(
    'Go',
    'a.go',
    go('F() bool', 'if g() > 0 {', '\treturn true', '}', 'return false'),
    go('F() bool', 'return g() > 0'),
  ),
  review(
    'Go: a result that may be a named boolean',
    'a.go',
    go('F() bool', 'if g() {', '\treturn true', '}', 'return false'),
  ),
  clean(
    'Go: a statement in the head',
    'a.go',
    go('F() bool', 'if _, ok := m[1]; ok {', '\treturn true', '}', 'return false'),
  ),
  fixed(
    'Rust',
    'a.rs',
    rs('f(a: u8) -> bool', 'if a > 1 {', '    true', '} else {', '    false', '}'),
    rs('f(a: u8) -> bool', 'a > 1'),
  ),
  review(
    'Rust: a borrow of a local',
    'a.rs',
    rs('f() -> bool', 'let c = cell();', 'if c.borrow().is_empty() {', '    return true;', '}', 'false'),
  ),
  fixed(
    'Java',
    'A.java',
    java('boolean f()', 'if (g()) {', '    return true;', '}', 'return false;'),
    java('boolean f()', 'return g();'),
  ),
  review(
    'Java: a box that may be null',
    'A.java',
    java('Boolean f(Boolean a)', 'if (a) return true;', 'return false;'),
  ),
  clean(
    'a guard with a long condition',
    'a.js',
    js('f(a)', 'if (a.b && a.c > 1) return false;', 'return true;'),
  ),
  review(
    'a stream answers with a promise',
    'a.js',
    js('f(g)', 'return Readable.from([1]).some(g) ? true : false;'),
  ),
];
