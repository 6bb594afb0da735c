import { clean, removes, review } from '../case-builders.ts';

export default [
  removes(
    'an earlier version',
    'tax.js',
    'function gross(net, rate) {\n«  // return net * (1 + rate);\n»  return Math.round(net * (1 + rate));\n}\n',
  ),
  removes(
    'a block in Python',
    'a.py',
    'def a(rows):\n«    # for row in rows:\n    #     check(row)\n»    return rows\n',
  ),
  removes('debug output in Go', 'a.go', 'package a\n\nfunc a() {\n«\t// fmt.Println("here")\n»\tb()\n}\n'),
  removes(
    'a method in Java',
    'A.java',
    'class A {\n  int size;\n\n«  /*\n  int size() {\n    return size;\n  }\n  */\n\n»  int b;\n}\n',
  ),
  removes(
    'an element in JSX',
    'a.jsx',
    'const a = (\n  <nav>\n«    {/* <Link to={old} /> */}\n»    <Link to={home} />\n  </nav>\n);\n',
  ),
  removes('an import', 'a.py', '«# import os\n»import sys\n'),
  review(
    'a long listing',
    'a.js',
    '// if (rows) {\n//   check(rows);\n// } else {\n//   fail();\n// }\nuse(rows);\n',
  ),
  review('what may be a formula', 'a.py', '# y = m * x + b\nresult = line(m, x, b)\n'),
  review('what shares no name with the code', 'a.js', '// app.use(cors());\nlisten();\n'),
  clean('an example', 'a.js', '// Usage:\n// parse(text);\nfunction parse(text) {}\n'),
  clean('a setting to switch on', 'a.js', '// Uncomment to trace.\n\n// trace(app);\nrun(app);\n'),
  clean('prose that parses', 'a.rb', '# return the total\na\n'),
  clean('code with a remark', 'a.js', '// close(file); // closes twice on Windows\nend(file);\n'),
  review(
    'a listing with blank lines in it',
    'a.py',
    'def f(rows):\n    g(rows)\n\n    # total = count(rows)\n\n    # h(rows, total)\n\n    return rows\n',
  ),
  review('the plain form of a bit trick', 'a.js', 'let x = f();\n// x = x % 8;\nx &= 7;\n'),
  review('a formula above its call', 'a.py', '# y = a * x + b\ny = fma(a, x, b)\n'),
  review('a worked value', 'a.py', 'parts = path.split("/")\n# parts = ["", "a", "b"]\nuse(parts)\n'),
  review('a choice in a settings file', 'conf.py', 'theme = "plain"\n# theme = "dark"\n'),
  clean(
    'a line that a comment refers back to',
    'a.js',
    'db.open();\n// db.close();\n\n// The pool closes it, and the line above stays off.\nrun();\n',
  ),
  clean(
    'a sentence that parses as infix calls',
    'A.kt',
    'fun a(names: Names) {\n  // names / flags removed from Spring AI 2.0 Options.Builder;\n  // kept as OCI-internal builder methods.\n  b(names)\n}\n',
  ),
];
