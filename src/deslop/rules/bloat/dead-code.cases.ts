import { clean, go, java, js, py, removes, review, rs, type SourceCase } from '../case-builders.ts';

const JS_MAIN = js('main()', 'start();');
const PY_MAIN = py('main()', 'start()');
const GO_MAIN = 'func Main() {\n\tstart()\n}\n';
const RS_MAIN = rs('run()', 'start();');
const JS_HELPER = `function pad(text) {\n  return text.padEnd(8);\n}\n\n${JS_MAIN}`;
const PY_HELPER = `def _on_save(row):\n    return row.id\n\n\n${PY_MAIN}`;
const GO_HELPER = `package a\n\nfunc twice(n int) int {\n\treturn n * 2\n}\n\n${GO_MAIN}`;
const RS_HELPER = `fn twice(n: u8) -> u8 {\n    n * 2\n}\n\n${RS_MAIN}`;
const inClass = (members: string, head = ''): string =>
  `${head}class A {\n${members}\n    public void run() {}\n}\n`;
const beside = (path: string, text: string): Partial<SourceCase> => ({ neighbours: { [path]: text } });

export default [
  removes('a function', 'a.js', `«function pad(text) {\n  return text.padEnd(8);\n}\n\n»${JS_MAIN}`),
  removes(
    'its comment and the helper that only it calls',
    'a.ts',
    `${JS_MAIN}«\n/** Counts down. */\nfunction down(n: number) {\n  down(less(n));\n}\n\nconst less = (n: number) => n - 1;\n»`,
  ),
  removes(
    'a constant and a type',
    'a.ts',
    `«const LIMIT = 60 * 1000;\n\ninterface Row {\n  id: string;\n}\n\n»${JS_MAIN}`,
  ),
  removes('a local', 'a.js', js('f()', 'start();').replace('  start', '«  const seen = [];\n»  start')),
  removes('a private method', 'a.ts', 'export class A {\n  run() {}\n«\n  private stop() {}\n»}\n'),
  removes(
    'a namesake in another module',
    'a.js',
    `«function pad() {}\n\n»${JS_MAIN}`,
    beside('b.js', 'function pad() {}\npad();\n'),
  ),
  review('a value with an effect', 'a.js', js('f(rows)', 'const header = rows.shift();', 'return rows;')),
  review(
    'a variable that is only assigned',
    'a.js',
    js('f(rows)', 'let count = 0;', 'for (const row of rows) {', '  count++;', '  send(row);', '}'),
  ),
  review('a destructured name', 'a.js', js('f(row)', 'const { id, name } = row;', 'return id;')),
  review(
    'a parameter',
    'a.js',
    `function pad(text, width) {\n  return text.padEnd(8);\n}\n\n${js('f(a)', 'return pad(a, 2);')}`,
  ),
  review('an injected field', 'a.ts', 'export class A {\n  constructor(private readonly log: Log) {}\n}\n'),
  review('a plan to use it', 'a.js', `${JS_MAIN}\n// TODO: call this on exit\nfunction stop() {}\n`),
  review('a document speaks of it', 'a.js', JS_HELPER, beside('README.md', 'See `pad`.\n')),
  review('a file with nothing else', 'a.js', "import a from 'a';\n\nfunction f() {\n  a();\n}\n"),
  review(
    'the last use of an older import',
    'a.ts',
    `import { a } from './a';\n\nfunction f() {\n  a();\n}\n\n${JS_MAIN}`,
    { before: `import { a } from './a';\n\n${JS_MAIN}` },
  ),
  review(
    'a line that would join the one above',
    'a.js',
    'export function f(a) {\n  a.run()\n  const b = 1;\n  [a].map(g)\n}\n',
  ),
  review('a class that runs code', 'a.js', `class A {\n  static {\n    start();\n  }\n}\n\n${JS_MAIN}`),
  clean('older code', 'a.js', `${JS_HELPER}stop();\n`, { before: JS_HELPER }),
  clean('a plain script', 'a.js', 'function onLoad() {}\nstart();\n'),
  clean('a name in a configuration file', 'a.js', JS_HELPER, beside('jobs.yml', 'handler: pad\n')),
  clean(
    'a name in a string elsewhere',
    'a.js',
    JS_HELPER,
    beside('a.test.js', "rewire('./a').__get__('pad');\n"),
  ),
  clean(
    'a name in a type comment',
    'a.js',
    `const SHAPE = {};\n\n/** @param {typeof SHAPE} a */\n${JS_MAIN}`,
  ),
  clean('eval', 'a.js', `function pad() {}\n\n${js('f(code)', 'eval(code);')}`),
  clean('a name left out of the rest', 'a.js', js('f(row)', 'const { id, ...rest } = row;', 'return rest;')),
  clean(
    'a counter that is read as it grows',
    'a.js',
    js('f(rows)', 'let next = 0;', 'return rows.map(() => next++);'),
  ),
  clean(
    'a parameter of a callback',
    'a.js',
    `function fail(error, request) {\n  log(error);\n}\n\n${js('f(app)', 'app.use(fail);')}`,
  ),
  clean('a test of types', 'a.ts', js('f(a: never)', 'const unhandled: never = a;', 'stop();')),
  clean(
    'a private method that a test calls',
    'a.ts',
    'export class A {\n  private stop() {}\n}\n',
    beside('a.test.ts', '(a as any).stop();\n'),
  ),
  clean(
    'a silenced linter',
    'a.js',
    `${JS_MAIN}\n// eslint-disable-next-line no-unused-vars\nfunction stop() {}\n`,
  ),
  clean(
    'a template',
    'A.vue',
    '<script setup>\nimport a from "a";\nfunction save() {}\na();\n</script>\n<template><b @click="save" /></template>\n',
  ),
  removes('a branch', 'a.js', 'export function f() {\n«  if (false) {\n    stop();\n  }\n»  start();\n}\n'),
  review(
    'a condition that a chain repeats',
    'a.js',
    js('f(a)', 'if (a === 1) g();', 'else if (a === 2) h();', 'else if (a === 1) i();'),
  ),
  review(
    'a guard that is repeated',
    'a.py',
    py('f(a)', 'if not a:', '    return', 'if not a:', '    raise Missing', 'g(a)'),
  ),
  clean('a repeated call', 'a.js', js('f()', 'if (next()) return;', 'if (next()) g();')),
  clean('Python: a branch that makes a generator', 'a.py', py('f()', 'if False:', '    yield', 'g()')),
  removes('Python', 'a.py', `«def _on_save(row):\n    return row.id\n\n\n»${PY_MAIN}`),
  removes('Python: a local', 'a.py', 'def f():\n«    rows = []\n»    g()\n'),
  review('Python: the only statement', 'a.py', py('f()', 'rows = []')),
  review('Python: a method', 'a.py', 'class A:\n    def _stop(self):\n        g()\n'),
  review('Python: a field', 'a.py', 'class A:\n    def __init__(self, size):\n        self._size = size\n'),
  clean('Python: imported elsewhere', 'a.py', PY_HELPER, beside('b.py', 'from a import _on_save\n')),
  clean(
    'Python: a name that is put together',
    'a.py',
    PY_HELPER,
    beside('b.py', 'getattr(a, f"_on_{event}")\n'),
  ),
  clean('Python: a decorator', 'a.py', `@app.route("/")\n${PY_HELPER}`),
  clean('Python: a hook of a base class', 'a.py', 'class A(BaseTool):\n    def _run(self):\n        g()\n'),
  clean('Python: a global', 'a.py', py('f()', 'global rows', 'rows = []', 'g()')),
  clean('Python: locals', 'a.py', py('f()', 'size = 2', 'return render(**locals())')),
  removes('Go', 'a.go', `package a\n\n«func twice(n int) int {\n\treturn n * 2\n}\n\n»${GO_MAIN}`),
  removes(
    'Go: with its import',
    'a.go',
    `package a\n\n«import "strings"\n\nfunc up(s string) string {\n\treturn strings.ToUpper(s)\n}\n\nfunc down(s string) string {\n\treturn strings.ToLower(s)\n}\n\n»${GO_MAIN}`,
  ),
  review(
    'Go: an import that may have an effect',
    'a.go',
    `package a\n\nimport "example.com/go-db"\n\nfunc open() {\n\tdb.Open()\n}\n\n${GO_MAIN}`,
  ),
  review('Go: a field', 'a.go', 'package a\n\ntype A struct {\n\tcount int\n}\n'),
  clean(
    'Go: another file of the package',
    'a.go',
    GO_HELPER,
    beside('b.go', 'package a\n\nvar N = twice(2)\n'),
  ),
  clean(
    'Go: init and an enumeration',
    'a.go',
    `package a\n\nconst (\n\tunknown = iota\n\tOpen\n)\n\nfunc init() {}\n`,
  ),
  removes(
    'Rust',
    'a.rs',
    `«/// Doubles.\nfn twice(n: u8) -> u8 {\n    n * 2\n}\n\n»${RS_MAIN}`.replace('«', 'pub struct A;\n\n«'),
  ),
  review('Rust: a guard', 'a.rs', rs('f(lock: Lock)', 'let held = lock.take();', 'g();')),
  clean(
    'Rust: a child module',
    'src/lib.rs',
    `mod b;\n\n${RS_HELPER}`,
    beside('src/b.rs', 'use super::twice;\n'),
  ),
  clean('Rust: an attribute', 'a.rs', `#[test]\n${RS_HELPER}`),
  clean('Rust: a method of a trait', 'a.rs', 'impl Drop for A {\n    fn drop(&mut self) {}\n}\n'),
  clean('Rust: a name in a format string', 'a.rs', rs('f()', 'let size = 2;', 'println!("{size}");')),
  removes(
    'Java',
    'A.java',
    'class A {\n«    private static final int LIMIT = 2;\n\n    private void stop() {}\n\n»    public void run() {}\n}\n',
  ),
  review('Java: a field', 'A.java', inClass('    private int count;\n')),
  review('Java: a local', 'A.java', java('void f()', 'int size = g();', 'h();')),
  clean('Java: serialisation', 'A.java', inClass('    private static final long serialVersionUID = 1L;\n')),
  clean('Java: an annotated class', 'A.java', inClass('    private int count;\n', '@Data\n')),
  clean(
    'Java: reflection',
    'A.java',
    inClass('    private void stop() {}\n'),
    beside('B.java', 'type.getDeclaredMethod("stop");\n'),
  ),
  removes('neighbouring lines', 'a.js', `start();\n\n«const A = 1;\nconst B = 2;\n\n»${JS_MAIN}`),

  clean('a variable that its own callback uses', 'a.js', js('f()', 'const stop = listen(() => stop());')),
  clean('a function in a test of typings', 'test/typings/index.ts', JS_HELPER),
  clean(
    'Java: a result that is dropped on purpose',
    'A.java',
    java('void f()', 'String unused = in.next();'),
  ),

  review(
    'a parameter of an export that is only called',
    'a.js',
    js('pad(text, width)', 'return text.padEnd(8);'),
    beside('b.js', "import { pad } from './a.js';\npad(name, 2);\n"),
  ),
  clean(
    'a parameter of an export that is handed on',
    'a.js',
    js('pad(text, width)', 'return text.padEnd(8);'),
    beside('b.js', "import { pad } from './a.js';\nnames.map(pad);\n"),
  ),
  clean('what JSX compiles to', 'a.jsx', `const React = require('react');\n\n${js('A()', 'return <b />;')}`),
  review(
    'Python: a docstring with a plan',
    'a.py',
    `def _stop():\n    """Kept for the next release."""\n\n\n${PY_MAIN}`,
  ),

  review(
    'a private method that a base class may call',
    'a.ts',
    'export class A extends Worker {\n  private alarm() {}\n}\n',
  ),
  review(
    'Rust: the last use of an import',
    'a.rs',
    `use crate::db::Pool;\n\nfn open() -> Pool {\n    Pool::new()\n}\n\n${RS_MAIN}`,
  ),
  removes(
    'Go: an import whose name a live variable shares',
    'a.go',
    'package a\n\n«import "path"\n\nfunc base(s string) string {\n\treturn path.Base(s)\n}\n\n»func Walk(all []P) {\n\tfor _, path := range all {\n\t\tpath.Open()\n\t}\n}\n',
  ),
  review(
    'Python: a module whose members another file walks',
    'a.py',
    PY_HELPER,
    beside('b.py', 'import a\n\nhooks = vars(a)\n'),
  ),
  clean('an example', 'examples/a.js', JS_HELPER),
  clean('examples beside their module', 'src/a.examples.ts', JS_HELPER),
  review('Go: a variable that is only silenced', 'a.go', go('F()', 'size := g()', '_ = size')),
  clean('Go: a variable that is read', 'a.go', go('F()', 'size := g()', '_ = size', 'h(size)')),
  clean(
    'Java: a parameter that is marked as unused',
    'A.java',
    java('private int f(@SuppressWarnings("unused") int a)', 'return f(b);').replace(
      /\}\n$/,
      '    int g() { return f(1); }\n}\n',
    ),
  ),
  review('a name that many other files hold', 'a.js', JS_HELPER, {
    neighbours: Object.fromEntries(Array.from({ length: 13 }, (_, at) => [`b${at}.js`, 'pad();\n'])),
  }),
];
