import { clean, review } from '../case-builders.ts';

export default [
  review(
    'a default that always applies',
    'a.js',
    "function join(cells, separator = ',') {\n  return cells.join(separator);\n}\n\nexport const line = join(row);\n",
  ),
  clean(
    'a caller that passes it',
    'a.js',
    "const join = (cells, separator = ',') => cells.join(separator);\njoin(row, ';');\n",
  ),
  clean(
    'spread arguments',
    'a.js',
    "const join = (cells, separator = ',') => cells.join(separator);\njoin(...all);\n",
  ),
  clean(
    'a private method whose name another object has too',
    'a.js',
    "export class A {\n  #join(row, gap = ',') {\n    return g(row, gap);\n  }\n  run(row) {\n    return [this.#join(row, ';'), other.join(row)];\n  }\n}\n",
  ),
  review('Python', 'a.py', 'def _join(cells, gap=","):\n    return g(cells, gap)\n\n\n_join(row)\n'),
  clean(
    'Python: a keyword',
    'a.py',
    'def _join(cells, gap=","):\n    return g(cells, gap)\n\n\n_join(gap=2, cells=row)\n',
  ),
];
