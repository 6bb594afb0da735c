import { clean, fixed, go, java, js, py, review, rs } from '../case-builders.ts';

export default [
  fixed(
    'a lone handler',
    'a.js',
    js(
      'f(a)',
      'try {',
      '  const b = g(a);',
      '',
      '  return b + 1;',
      '} catch (error) {',
      '  throw error;',
      '}',
    ),
    js('f(a)', 'const b = g(a);', '', 'return b + 1;'),
  ),
  fixed(
    'a finally stays',
    'a.js',
    js('f()', 'try {', '  g();', '} catch (e) {', '  throw e;', '} finally {', '  h();', '}'),
    js('f()', 'try {', '  g();', '} finally {', '  h();', '}'),
  ),
  fixed(
    'a comment in the body stays',
    'a.js',
    js('f()', 'try {', '  // Slow on first use.', '  g();', '} catch (e) {', '  throw e;', '}'),
    js('f()', '// Slow on first use.', 'g();'),
  ),
  review(
    'a name that would clash',
    'a.js',
    js('f(b)', 'try {', '  const b = g();', '  h(b);', '} catch (e) {', '  throw e;', '}'),
  ),
  review(
    'a statement that would join the one before',
    'a.js',
    js('f()', 'g()', 'try {', '  [1].map(h)', '} catch (e) {', '  throw e', '}'),
  ),
  review(
    'a string over several lines',
    'a.js',
    js('f()', 'try {', '  g(`a', '    b`);', '} catch (e) {', '  throw e;', '}'),
  ),
  review(
    'a disposable',
    'a.ts',
    js('f()', 'try {', '  using a = g();', '} catch (e) {', '  throw e;', '}', 'h();'),
  ),
  clean('another error', 'a.js', js('f(first)', 'try {', '  g();', '} catch (e) {', '  throw first;', '}')),
  fixed(
    'Python',
    'a.py',
    py('f()', 'try:', '    return g()', 'except Exception as e:', '    raise e'),
    py('f()', 'return g()'),
  ),
  fixed(
    'Python: the last of two',
    'a.py',
    py('f()', 'try:', '    g()', 'except KeyError:', '    h()', 'except Exception:', '    raise'),
    py('f()', 'try:', '    g()', 'except KeyError:', '    h()'),
  ),
  review(
    'Python: an else',
    'a.py',
    py('f()', 'try:', '    g()', 'except KeyError:', '    raise', 'else:', '    h()'),
  ),
  clean(
    'Python: a shield',
    'a.py',
    py('f()', 'try:', '    g()', 'except KeyError:', '    raise', 'except Exception:', '    h()'),
  ),
  clean(
    'Python: a dropped cause',
    'a.py',
    py('f()', 'try:', '    g()', 'except KeyError as e:', '    raise e from None'),
  ),
  fixed(
    'Java: resources stay',
    'A.java',
    java('void f()', 'try (var a = g()) {', '    h(a);', '} catch (Fault e) {', '    throw e;', '}'),
    java('void f()', 'try (var a = g()) {', '    h(a);', '}'),
  ),
  review('Go', 'a.go', go('F() error', 'if err := g(); err != nil {', '\treturn err', '}', 'return nil')),
  review('Rust', 'a.rs', rs('f() -> R', 'match g() {', '    Ok(v) => Ok(v),', '    Err(e) => Err(e),', '}')),
  review('a promise', 'a.js', js('f()', 'return g().catch((error) => {', '  throw error;', '});')),
  review(
    'the same message in a new error',
    'a.js',
    js('f()', 'try {', '  g();', '} catch (error) {', '  throw new Error(error.message);', '}'),
  ),
];
