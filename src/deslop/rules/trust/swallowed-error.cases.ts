import { clean, go, java, js, py, review, rs } from '../case-builders.ts';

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
  review(
    'a print and an empty result',
    'a.py',
    py('f()', 'try:', '    return g()', 'except Exception as e:', '    print(e)', '    return None'),
  ),
  review(
    'Go: an error assigned to nothing',
    'a.go',
    go('F(path string)', 'data, _ := os.ReadFile(path)', 'g(data)'),
  ),
  clean(
    'Go: a result that is no error',
    'a.go',
    go('F(a string)', 'head, _ := strings.CutPrefix(a, "b")', 'g(head)'),
  ),
  review(
    'Go: an error that is only printed',
    'a.go',
    go('F()', 'if err := g(); err != nil {', '\tfmt.Println(err)', '}'),
  ),
  review(
    'Python: a bare except with a fallback',
    'a.py',
    py('f()', 'try:', '    return g()', 'except:', '    return {}'),
  ),
  clean(
    'Go: the body of a failed response',
    'a.go',
    go(
      'F(r R) string',
      'if r.Failed {',
      '\tbody, _ := io.ReadAll(r.Body)',
      '\treturn string(body)',
      '}',
      'return ""',
    ),
  ),
];
