import { clean, fixed, go, java, js, py, rs } from '../case-builders.ts';

export default [
  fixed(
    'a return',
    'a.js',
    js(
      'fee(cents)',
      'if (cents > 5000) {',
      '  return 0;',
      '} else {',
      '  const rate = read();',
      '  return cents * rate;',
      '}',
    ),
    js(
      'fee(cents)',
      'if (cents > 5000) {',
      '  return 0;',
      '}',
      'const rate = read();',
      'return cents * rate;',
    ),
  ),
  fixed(
    'no braces',
    'a.js',
    js('f(a)', 'if (a) return 1;', 'else return 2;'),
    js('f(a)', 'if (a) return 1;', 'return 2;'),
  ),
  fixed(
    'else on its own line',
    'a.js',
    js('f(a)', 'if (a) {', '  throw a;', '}', 'else {', '  g();', '}', 'h();'),
    js('f(a)', 'if (a) {', '  throw a;', '}', 'g();', 'h();'),
  ),
  clean(
    'the body of another statement',
    'a.js',
    js('f(a)', 'while (g())', '  if (a) {', '    break;', '  } else {', '    h();', '  }'),
  ),
  clean(
    'the end of a chain',
    'a.js',
    js('f(a, b)', 'if (a) {', '  g();', '} else if (b) {', '  return;', '} else {', '  h();', '}'),
  ),
  clean(
    'a comment on the else',
    'a.js',
    js('f(a)', 'if (a) {', '  return;', '} else { // Rare.', '  h();', '}'),
  ),
  {
    ...clean('a module that writes it that way', 'a.js', js('f(a)', 'if (a) return 1;', 'else return 2;')),
    neighbours: { 'b.js': js('g(b)', 'if (b) return 3;', 'else return 4;') },
  },
  fixed(
    'Python',
    'a.py',
    py('f(a)', 'if a:', '    raise Fault(a)', 'else:', '    # Zero is valid.', '    g()', '', '    return 1'),
    py('f(a)', 'if a:', '    raise Fault(a)', '# Zero is valid.', 'g()', '', 'return 1'),
  ),
  clean(
    'Python: the end of a chain',
    'a.py',
    py('f(a, b)', 'if a:', '    g()', 'elif b:', '    return', 'else:', '    h()'),
  ),
  clean(
    'Python: a string over several lines',
    'a.py',
    py('f(a)', 'if a:', '    return 1', 'else:', '    return """a', '    b"""'),
  ),
  fixed(
    'Go',
    'a.go',
    go('F(a bool) int', 'if a {', '\treturn 1', '} else {', '\treturn 2', '}'),
    go('F(a bool) int', 'if a {', '\treturn 1', '}', 'return 2'),
  ),
  clean(
    'Go: a name that would be assigned, not declared',
    'a.go',
    go(
      'F(a bool) int',
      'n := 1',
      'if a {',
      '\treturn 0',
      '} else {',
      '\tn, m := g()',
      '\th(n, m)',
      '}',
      'return n',
    ),
  ),
  fixed(
    'Rust',
    'a.rs',
    rs('f(a: bool) -> u8', 'if a {', '    return 1;', '} else {', '    2', '}'),
    rs('f(a: bool) -> u8', 'if a {', '    return 1;', '}', '2'),
  ),
  clean(
    'Rust: a guard that would be held longer',
    'a.rs',
    rs('f(a: bool)', 'if a {', '    return;', '} else {', '    let _held = lock();', '}', 'g();'),
  ),
  clean(
    'Rust: a value',
    'a.rs',
    rs('f(a: bool)', 'let b = if a {', '    return;', '} else {', '    2', '};'),
  ),
  fixed(
    'Java',
    'A.java',
    java('int f(int a)', 'if (a < 0) {', '    throw new Fault();', '} else {', '    return a;', '}'),
    java('int f(int a)', 'if (a < 0) {', '    throw new Fault();', '}', 'return a;'),
  ),
  clean(
    'a coverage directive',
    'a.js',
    js('f(a)', '/* istanbul ignore else */', 'if (a) return 1;', 'else return 2;'),
  ),
  clean(
    'a branch that a bundler drops',
    'a.js',
    js('f()', 'if (process.env.LIVE) return 1;', "else return require('./dev');"),
  ),
  clean(
    'Python: a platform check',
    'a.py',
    py('f()', 'if sys.platform == "win32":', '    return 1', 'else:', '    return os.getuid()'),
  ),
  clean(
    'a call that a formatter may then join',
    'a.js',
    js('f(a)', 'if (a) {', '  return 1;', '} else {', '  return g(', `    '${'x'.repeat(65)}',`, '  );', '}'),
  ),
  {
    ...fixed(
      'a new else on an old if',
      'a.py',
      py('f(a)', 'if a:', '    return 1', 'else:', '    return 2'),
      py('f(a)', 'if a:', '    return 1', 'return 2'),
    ),
    before: py('f(a)', 'if a:', '    return 1'),
  },
];
