import { clean, js, py, review } from '../case-builders.ts';

export default [
  review(
    'three conditions',
    'a.js',
    js(
      'f(user)',
      'if (user) {',
      '  if (user.active) {',
      '    if (user.email) {',
      '      send(user);',
      '    }',
      '  }',
      '}',
    ),
  ),
  clean('two conditions', 'a.js', js('f(a)', 'if (a) {', '  if (a.b) g();', '}')),
  clean(
    'work after an inner one',
    'a.js',
    js('f(a)', 'if (a) {', '  if (a.b) {', '    if (a.c) g();', '    h();', '  }', '}'),
  ),
  review(
    'Python: each else exits',
    'a.py',
    py(
      'f(a)',
      'if a:',
      '    if a.b:',
      '        if a.c:',
      '            return 1',
      '    else:',
      '        raise Fault()',
      'else:',
      '    return 0',
    ),
  ),
  review(
    'an exit after each level',
    'a.js',
    js(
      'f(a)',
      'if (a.b) {',
      '  if (a.c) {',
      '    if (a.d) return 1;',
      '    return 2;',
      '  }',
      '  return 3;',
      '}',
      'return 4;',
    ),
  ),
];
