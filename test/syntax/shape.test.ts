import { expect, test } from 'vitest';
import { parseSource } from '../../src/languages/parse.ts';
import { sameShape } from '../../src/syntax/shape.ts';

async function compare(path: string, before: string, after: string) {
  const [left, right] = [await parseSource(path, before), await parseSource(path, after)];
  if (left.family === 'unparsable') throw new Error(left.reason);
  return right.family !== 'unparsable' && sameShape(left, right);
}

test.each([
  ['a.ts', '// a\nconst a = 1; /* b */\n', 'const a  = 1;\n'],
  ['a.tsx', '<p>\n  {/* a */}\n  <b />\n</p>;', '<p>\n  <b />\n</p>;'],
  ['a.tsx', '<p>\n  <b />\n  {/* a */}\n  text\n</p>;', '<p>\n  <b />\n  text\n</p>;'],
  [
    'a.py',
    'def f():\n    # a\n    if a:\n        b  # c\n    # d\n    e\n',
    'def f():\n    if a:\n        b\n    e\n',
  ],
  ['a.py', 'def _f():\n    """F."""\n    return 1\n', 'def _f():\n    return 1\n'],
  ['a.py', 'a = (\n    "b"  # c\n    "d"\n)\n', 'a = ("b" "d")\n'],
  ['a.go', 'package a\n\nvar b = T{\n\t// c\n\tD: 1, // e\n}\n', 'package a\n\nvar b = T{\n\tD: 1,\n}\n'],
  ['a.rs', '/// A.\nfn a() {\n    // b\n    c!(1 /* d */);\n}\n', 'fn a() {\n    c!(1);\n}\n'],
  ['A.java', '/** A. */\nclass A {\n  // caf\\u00e9\n  int b;\n}\n', 'class A {\n  int b;\n}\n'],
  ['a.c', '// a\n#include <b.h>\n// c\nint d; // e\r\n', '#include <b.h>\nint d;\r\n'],
  ['a.cs', 'class A {\n  /// <summary>B</summary>\n  int b;\n}\n', 'class A {\n  int b;\n}\n'],
  ['a.rb', 'def a\n  # b\n  c # d\nend\n', 'def a\n  c\nend\n'],
  ['a.php', '<?php\n// a\n$b = 1; # c\n', '<?php\n$b = 1;\n'],
  ['a.sh', '# a\nb c # d\n# e\nf\n', 'b c\nf\n'],
])('%s keeps its shape from %j to %j', async (path, before, after) => {
  expect(await compare(path, before, after)).toBe(true);
});

test.each([
  ['a.js', 'function f() { return /*\n*/ 1 }', 'function f() { return 1 }'],
  ['a.js', 'a = `b\n\nc`', 'a = `b\nc`'],
  ['a.js', 'a = "b"', "a = 'b'"],
  ['a.js', 'a;', 'a'],
  ['a.js', 'a = /b c/', 'a = /bc/'],
  ['a.jsx', '<p>\n  a\n  {/* b */}\n  c\n</p>', '<p>\n  a\n  c\n</p>'],
  ['a.jsx', '<p><a /> {/* b */}\n<c /></p>', '<p><a />\n<c /></p>'],
  ['a.jsx', '<p>\n  // a\n</p>', '<p>\n</p>'],
  ['a.py', 'if a:\n    b\n    c\n', 'if a:\n    b\nc\n'],
  ['a.py', 'a\nb\n', 'a\n  b\n'],
  ['a.py', 'a = 1 + 2\n', 'a = 1 +\n2\n'],
  ['a.py', 'a = "\\n \\n"\n', 'a = "\\n\\n"\n'],
  ['a.py', 'a = f"{b = }"\n', 'a = f"{b=}"\n'],
  ['a.py', 'def f():\n    """F."""\n    return 1\n', 'def f():\n    return 1\n'],
  ['a.py', 'def __call__():\n    """F."""\n    return 1\n', 'def __call__():\n    return 1\n'],
  ['a.py', '@a\ndef _f():\n    """F."""\n    return 1\n', '@a\ndef _f():\n    return 1\n'],
  ['a.py', 'def _f():\n    """F."""\n', 'def _f():\n'],
  ['a.py', 'def _f():\n    """>>> _f()"""\n    return 1\n', 'def _f():\n    return 1\n'],
  ['a.py', 'def _f():\n    f"{g()}"\n    return 1\n', 'def _f():\n    return 1\n'],
  ['a.go', 'package a\nvar b = `c\n\nd`\n', 'package a\nvar b = `c\nd`\n'],
  ['a.go', 'package a\nvar b = c(1)\n', 'package a\nvar b = c(1\n)\n'],
  ['a.rs', 'const A: &str = " b";', 'const A: &str = "b";'],
  ['A.java', 'class A {\n  // a \\u000a int b;\n}\n', 'class A {\n}\n'],
  ['A.java', 'class A {\n}\n', 'class A {\n  /* \\uu002a/ int b; /* */\n}\n'],
  ['A.java', 'class A { String b = """\n  c\n  """; }', 'class A { String b = """\n  c\n"""; }'],
  ['a.c', '// a \\ \nint b;\n', 'int b;\n'],
  [
    'a.c',
    'API int A(b) (int) NO_THROW;\nchar *c = " ";\n',
    'API int A(b) (int) NO_THROW;\nchar *c = "  ";\n',
  ],
  ['a.c', '#define A(b) b\n', '#define A (b) b\n'],
  ['a.cs', 'class A { string b = $"{c} {d}"; }', 'class A { string b = $"{c}{d}"; }'],
  ['a.rb', 'a = <<~B\n  #{c}\n\n  #{d}\nB\n', 'a = <<~B\n  #{c}\n  #{d}\nB\n'],
  ['a.php', '<?php a(); ?>\n\n<b>', '<?php a(); ?>\n<b>'],
  ['a.php', '<?php a();', '\n<?php a();'],
  ['a.sh', 'cat <<A\n\n$b\nA\n', 'cat <<A\n$b\nA\n'],
  ['a.sh', 'cat <<A\n  b\nA\n', 'cat <<A\nb\nA\n'],
  ['a.sh', 'a \\\n# b\nc\n', 'a \\\nc\n'],
  ['a.sh', 'a "$b $c"\n', 'a "$b$c"\n'],
])('%s changes its shape from %j to %j', async (path, before, after) => {
  expect(await compare(path, before, after)).toBe(false);
});
