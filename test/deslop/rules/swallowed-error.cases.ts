import { clean, go, java, js, py, review, rs } from './outcomes.ts';

export default [
  review(
    'a handler that only prints',
    'a.js',
    js('save(row)', 'try {', '  write(row);', '} catch (error) {', '  console.error(error);', '}'),
  ),
  review('an empty handler', 'a.js', js('f()', 'try {', '  g();', '} catch {}')),
  clean('a reason', 'a.js', js('f()', 'try {', '  g();', '} catch {', '  // The cache is optional.', '}')),
  clean('tidying up', 'a.js', js('f(file)', 'try {', '  file.close();', '} catch {}')),
  clean('a test', 'a.test.js', js('f()', 'try {', '  g();', '} catch {}')),
  review('Python', 'a.py', py('f()', 'try:', '    g()', 'except:', '    pass')),
  clean('Python: one kind of error', 'a.py', py('f()', 'try:', '    g()', 'except KeyError:', '    pass')),
  review(
    'Java',
    'A.java',
    java('void f()', 'try {', '    g();', '} catch (Exception e) {', '    e.printStackTrace();', '}'),
  ),
  review('Go', 'a.go', go('F()', 'if err := g(); err != nil {', '}')),
  review('Rust', 'a.rs', rs('f()', 'match g() {', '    Ok(v) => h(v),', '    Err(_) => {}', '}')),
  clean(
    'an event handler that says what failed',
    'a.js',
    js(
      'onClick()',
      'try {',
      '  copy();',
      '} catch (e) {',
      "  console.error('Could not copy the link', e);",
      '}',
    ),
  ),
  clean(
    'a probe with a fallback',
    'a.js',
    js('f()', 'try {', '  return read();', '} catch {}', 'return null;'),
  ),
];
