import { clean, fixed, go, java, js, py, review, rs } from './outcomes.ts';

export default [
  fixed(
    'optional access on a new value',
    'a.js',
    js('f(key)', 'const seen = new Map();', 'return seen?.get(key);'),
    js('f(key)', 'const seen = new Map();', 'return seen.get(key);'),
  ),
  fixed(
    'a test of a new value',
    'a.js',
    js('f()', 'const rows = [];', 'if (rows) {', '  fill(rows);', '}'),
    js('f()', 'const rows = [];', 'fill(rows);'),
  ),
  clean(
    'a value that a closure resets',
    'a.js',
    js('f()', 'let a = {};', 'on(() => ([a] = []));', 'return a?.b;'),
  ),
  clean('a shadowing name', 'a.js', js('f(all)', 'const a = {};', 'for (const { a } of all) g(a?.b);')),
  review('optional access on a typed parameter', 'a.ts', js('f(name: string)', 'return name?.trim();')),
  review(
    'a type test of a typed parameter',
    'a.ts',
    js('f(name: string)', "return typeof name === 'string' ? name : '';"),
  ),
  clean('an optional parameter', 'a.ts', js('f(name?: string)', 'return name?.trim();')),
  clean(
    'validation at a public function',
    'a.ts',
    js('f(name: string)', "if (typeof name !== 'string') throw new TypeError(name);"),
  ),
  review('Python: a typed parameter', 'a.py', py('f(name: str)', 'if isinstance(name, str):', '    g(name)')),
  clean('Python: a default of None', 'a.py', py('f(name: str = None)', 'if name is None:', '    g()')),
  fixed(
    'Python: a new list',
    'a.py',
    py('f()', 'rows = []', 'if rows is not None:', '    g(rows)'),
    py('f()', 'rows = []', 'g(rows)'),
  ),
  fixed(
    'Go: nil before len',
    'a.go',
    go('F(m map[int]int) bool', 'return m == nil || len(m) == 0'),
    go('F(m map[int]int) bool', 'return len(m) == 0'),
  ),
  review('Go: a pointer to an array', 'a.go', go('F(a *[2]int) bool', 'return a != nil && len(a) > 0')),
  clean('Go: empty but not nil', 'a.go', go('F(a []int) bool', 'return a != nil && len(a) == 0')),
  clean('Go: an address that is taken', 'a.go', go('F() bool', 'a := &T{}', 'g(&a)', 'return a != nil')),
  fixed(
    'Java: after new',
    'A.java',
    java('void f()', 'B b = new B();', 'if (b != null) {', '    b.run();', '}'),
    java('void f()', 'B b = new B();', 'b.run();'),
  ),
  review(
    'Java: what follows would be unreachable',
    'A.java',
    java('B f()', 'B b = new B();', 'if (b != null) {', '    return b;', '}', 'return null;'),
  ),
  review(
    'Rust: a check before unwrap',
    'a.rs',
    rs('f(a: Option<u8>)', 'if a.is_some() {', '    g(a.unwrap());', '}'),
  ),
  review(
    'a check for items around a loop',
    'a.js',
    js('f(rows)', 'if (rows.length > 0) {', '  for (const row of rows) g(row);', '}'),
  ),
  clean(
    'Python: a check that also stops None',
    'a.py',
    py('f(rows)', 'if rows:', '    for row in rows:', '        g(row)'),
  ),
  fixed(
    'Java: before instanceof',
    'A.java',
    java('boolean f(Object a)', 'return a != null && a instanceof B;'),
    java('boolean f(Object a)', 'return a instanceof B;'),
  ),
];
