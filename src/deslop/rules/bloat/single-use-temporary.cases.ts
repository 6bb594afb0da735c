import { clean, fixed, go, js, py, review } from '../case-builders.ts';

export default [
  fixed(
    'an argument',
    'a.js',
    js('f(row, send)', 'const result = parse(row);', 'send(result);'),
    js('f(row, send)', 'send(parse(row));'),
  ),
  fixed(
    'a condition',
    'a.js',
    js('f(user)', 'const active = user.active;', 'if (active) start();'),
    js('f(user)', 'if (user.active) start();'),
  ),
  review(
    'a change of order',
    'a.js',
    js('f(rows)', 'const result = rows.pop();', 'send(rows.length, result);'),
  ),
  clean('a name that explains', 'a.js', js('f(row, send)', 'const invoice = parse(row);', 'send(invoice);')),
  clean(
    'a second use',
    'a.js',
    js('f(row, send)', 'const result = parse(row);', 'send(result);', 'log(result);'),
  ),
  clean(
    'a use in a callback',
    'a.js',
    js('f(row)', 'const result = parse(row);', 'later(() => send(result));'),
  ),
  clean('a written type', 'a.ts', js('f(row: string)', 'const result: Row = parse(row);', 'send(result);')),
  fixed(
    'Python',
    'a.py',
    py('f(row)', 'result = parse(row)', 'return str(result)'),
    py('f(row)', 'return str(parse(row))'),
  ),
  fixed(
    'Go',
    'a.go',
    go('F(n int)', 'result := check(n)', 'if result {', '\tstart()', '}'),
    go('F(n int)', 'if check(n) {', '\tstart()', '}'),
  ),
  clean('Go: an address', 'a.go', go('F() *string', 's := name()', 'return &s')),
  clean(
    'a vague name, with no proof',
    'a.js',
    js('f(rows)', 'const value = rows.pop();', 'send(rows.length, value);'),
  ),
];
