// Pairs that differ, each aimed at one assumption in the prover's code.
import { expect, test } from 'vitest';
import { proveEquivalent } from '../../src/proofs/index.ts';

const script = (body) => `function use(...all) { log(all); }\nexport function run(a, b) {\n${body}\n}\n`;
const python = (body, head = '') => `${head}def run(a, b):\n${body.replace(/^/gm, '    ')}\n`;
const go = (body, head = '') => `package p\n\n${head}\n\nfunc Run(a int, b float64) any {\n${body}\n}\n`;
const java = (body, type = 'Object') =>
  `class P {\n  String s;\n  ${type} run(Object a, Boolean b, double d) {\n${body}\n  }\n}\n`;
const whole = (text) => text;

const PAIRS = {
  'a.ts': [
    [script, 'const f = a.b; f();', 'a.b();'],
    [script, 'const f = () => 1; return { g: f };', 'return { g: () => 1 };'],
    [script, 'const t = a?.b; return t.c;', 'return a?.b.c;'],
    [script, 'const t = a(); b.m(t);', 'b.m(a());'],
    [script, 'const t = a(); return b && t;', 'return b && a();'],
    [script, 'const t = (arguments[1] = 2); use(b, t);', 'use(b, (arguments[1] = 2));'],
    [script, 'const __proto__ = a; return { __proto__: __proto__, __proto__ };', 'return { __proto__: a };'],
    [script, 'if (a) { var t = {}; } if (t) use(1);', 'if (a) { var t = {}; } use(1);'],
    [script, 'for (var i = 0; i < 2; i++) use(() => i);', 'for (let i = 0; i < 2; i++) use(() => i);'],
    [script, 'return typeof t; var t = 1;', 'return typeof t; let t = 1;'],
    [script, 'try { return await_(a); } finally { b(); }', 'return await_(a);'],
    [script, 'const t = [...a];', ''],
    [script, 'return new Promise((yes) => yes(a));', 'return Promise.resolve(a);'],
    [script, 'return new Promise((yes, no) => no(1));', 'return Promise.resolve(1);'],
    [script, 'return new Promise((yes) => { yes(1); b(); });', 'return Promise.resolve(1);'],
    [
      script,
      'const Promise = a; return new Promise((yes) => yes(1));',
      'const Promise = a; return Promise.resolve(1);',
    ],
    [script, 'if (a.length) return true; return false;', 'return a.length;'],
    [script, 'return !(a < b);', 'return a >= b;'],
    [
      script,
      'for (const c of a) { if (c) { var t = b(); } use(t); }',
      'for (const c of a) { if (false) { var t = 0; } if (c) use(b()); else use(t); }',
    ],
    [whole, "import './setup';\nexport {};\n", "import {} from './setup';\nexport {};\n"],
    [
      whole,
      'export function f(a = 1) { return arguments.length; }\nf(1);\n',
      'export function f(a = 1) { return arguments.length; }\nf();\n',
    ],
  ],
  'a.jsx': [
    [whole, '/** @jsx h */\nexport const a = <b />;\n', 'export const a = <b />;\n'],
    [whole, '/** @jsxImportSource preact */\nexport const a = <b />;\n', 'export const a = <b />;\n'],
  ],
  'a.js': [
    [whole, 'function onLoad() {}\nstart();\n', 'start();\n'],
    [
      whole,
      "function f() { ; 'use strict'; return this; }\n",
      "function f() { 'use strict'; return this; }\n",
    ],
  ],
  'a.py': [
    [python, 'return 1\nyield', 'return 1'],
    [python, 'if a == b:\n    return True\nreturn False', 'return a == b'],
    [python, 't = open(a)\nreturn b(t.name)', 'return b(open(a).name)'],
    [python, 'limit = 3\nreturn a.query("x > @limit")', 'return a.query("x > @limit")'],
    [python, 'f"Text."\nreturn a', '"Text."\nreturn a'],
    [python, 'return (a < b) < 2', 'return a < b < 2'],
    [python, 'return (not a) == b', 'return not a == b'],
    [python, 'return (a if b else 0) or 1', 'return a if b else 0 or 1'],
    [python, 'return bool(*a.items)', 'return not not a.items'],
    [
      (call) => `def f(x=1, y=2):\n    return x, y\n${python(call)}`,
      'return f(*a.items, 2)',
      'return f(*a.items)',
    ],
    [(call) => `def f(x=1, y=2):\n    return x, y\n${python(call)}`, 'return f(*a[0], 2)', 'return f(*a[0])'],
    [(call) => `def f(x=1, y=2):\n    return x, y\n${python(call)}`, 'return f(*a(), 2)', 'return f(*a())'],
    [
      python,
      'for c in a:\n    if c:\n        t = "x"\n    b(t)',
      'for c in a:\n    if False:\n        t = "y"\n    if c:\n        b("x")\n    else:\n        b(t)',
    ],
    [
      python,
      'class A:\n    x = 1\n    def m(self):\n        return 1\nreturn A\nm = 1',
      'class A:\n    x = 1\nreturn A\nm = 1',
    ],
    [
      (head) => python('return logging.handlers', `import logging\n${head}`),
      'from logging import handlers\n',
      '',
    ],
  ],
  'a.go': [
    [go, 'var p *int\nreturn p', 'return nil'],
    [go, 'var x int8 = 1\nreturn x', 'return 1'],
    [go, 'return !(b > 1)', 'return b <= 1'],
    [go, 'return float64(b*b) + 1', 'return b*b + 1'],
    [
      (body) => go(body, 'func set(p *int) int { *p = 2; return 1 }'),
      't := set(&a)\nreturn []any{a, t}',
      'return []any{a, set(&a)}',
    ],
    [go, 'goto end\nreturn 1\nend:\nreturn 2', 'goto end\nreturn 1\nend:\nreturn 3'],
    [go, 'if a > 0 {\na := 2\n_ = a\n}\nreturn a', 'if a > 0 {\na = 2\n}\nreturn a'],
    [
      (head) => go('return text', `import _ "embed"\n\nvar (\n${head}\ntext string\n)`),
      '//go:embed a.txt',
      '',
    ],
    [(head) => go('return 1', head), 'func init() { println() }', ''],
    [(path) => go('return template.New("")', `import "${path}/template"`), 'html', 'text'],
    [(tail) => `package p\n\nfunc Example() {\n\tprintln()\n${tail}}\n`, '\t// Output: 1\n', ''],
  ],
  'P.java': [
    [java, 'long t = 1; return t;', 'return 1;'],
    [java, 'boolean t = b; return t;', 'return b;'],
    [java, 'return !!b;', 'return b;'],
    [java, 'boolean t = b; return 1;', 'return 1;'],
    [java, 'return !(d > 1);', 'return d <= 1;'],
    [java, 'if (b) return 1; else return 2.0;', 'return b ? 1 : 2.0;'],
    [
      java,
      'Object t = "a".toCharArray(); return String.valueOf(t);',
      'return String.valueOf("a".toCharArray());',
    ],
    [
      java,
      'if (!(a instanceof String s)) { return 1; } else { log(); } return s;',
      'if (a instanceof String s) { log(); } else { return 1; } return this.s;',
    ],
    [java, '{ String s = f(); g(s, s); } return s;', 'String s = f(); g(s, s); return s;'],
    [
      java,
      'int size = 1; return new Base() { int m() { return size; } };',
      'return new Base() { int m() { return 1; } };',
    ],
    [
      java,
      'try { f(); } catch (IOException e) { throw e; } catch (Exception e) { g(); } return 1;',
      'try { f(); } catch (Exception e) { g(); } return 1;',
    ],
    [java, 'synchronized (a) { return s; }', 'return s;'],
  ],
};

const ALONE = {
  filesMentioning: async (words) => new Map(words.map((word) => [word, []])),
  projectFile: () => undefined,
};

for (const [path, pairs] of Object.entries(PAIRS)) {
  const named = pairs.map(([wrap, before, after]) => ({
    name: before,
    before: wrap(before),
    after: wrap(after),
  }));
  test.for(named)(`${path}: $name`, async ({ before, after }) => {
    // A file that the prover refuses whole would pass for the wrong reason.
    expect(await proveEquivalent(path, before, before, ALONE)).toBe(true);
    expect(await proveEquivalent(path, before, after, ALONE)).toBe(false);
    expect(await proveEquivalent(path, after, before, ALONE)).toBe(false);
  });
}
