import { clean, go, review, rs } from '../case-builders.ts';

export default [
  review(
    'one caller',
    'a.js',
    'function parse(text) {\n  return JSON.parse(text);\n}\n\nexport const theme = parse(saved).theme;\n',
  ),
  clean('two callers', 'a.js', 'const parse = (text) => JSON.parse(text);\nparse(a);\nparse(b);\n'),
  clean('an adapter', 'a.js', 'const parse = (text) => parseInt(text);\nall.map(parse);\n'),
  clean('an export', 'a.js', 'export const parse = (text) => JSON.parse(text);\nparse(a);\n'),
  review('Python', 'a.py', 'def _parse(text):\n    return json.loads(text)\n\n\n_parse(a)\n'),
  clean(
    'Python: a decorator',
    'a.py',
    '@cache\ndef _parse(text):\n    return json.loads(text)\n\n\n_parse(a)\n',
  ),
  review('Go', 'a.go', go('trim(s string) string', 'return strings.TrimSpace(s)') + '\nvar A = trim(b)\n'),
  review('Rust', 'a.rs', 'fn read(a: u8) -> u8 {\n    io::read(a)\n}\n\n' + rs('f() -> u8', 'read(1)')),
  review(
    'Java',
    'A.java',
    'class A {\n    private int parse(String a) {\n        return Integer.parseInt(a);\n    }\n\n    int b = parse("1");\n}\n',
  ),
  review(
    'a method of the parameter',
    'a.py',
    'def _strip_helper(text):\n    return text.strip()\n\n\n_strip_helper(a)\n',
  ),
  clean(
    'a method under a name of its own',
    'a.py',
    'def _is_shouting(text):\n    return text.isupper()\n\n\n_is_shouting(a)\n',
  ),
];
