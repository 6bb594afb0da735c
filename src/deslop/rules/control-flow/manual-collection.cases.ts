import { clean, java, js, py, review, rs } from '../case-builders.ts';

export default [
  review(
    'a map',
    'a.js',
    js(
      'idsOf(rows)',
      'const ids = [];',
      'for (const row of rows) {',
      '  ids.push(row.id);',
      '}',
      'return ids;',
    ),
  ),
  clean(
    'a loop that waits',
    'a.js',
    'const all = [];\nfor (const id of ids) all.push(await read(id));\nexport {};\n',
  ),
  clean(
    'a loop that reads what it built',
    'a.js',
    js('f(rows)', 'const all = [];', 'for (const row of rows) if (!all.includes(row)) all.push(row);'),
  ),
  review(
    'Python: a dictionary',
    'a.py',
    py('f(rows)', 'by_id = {}', 'for row in rows:', '    by_id[row.id] = row'),
  ),
  review(
    'Rust',
    'a.rs',
    rs('f(rows: &[Row])', 'let mut ids = Vec::new();', 'for row in rows {', '    ids.push(row.id);', '}'),
  ),
  review(
    'Java',
    'A.java',
    java(
      'void f(List<Row> rows)',
      'List<Id> ids = new ArrayList<>();',
      'for (Row row : rows) ids.add(row.id());',
    ),
  ),
  clean(
    'a loop that only counts',
    'a.js',
    js('f(n)', 'const all = [];', 'for (let i = 0; i < n; i++) all.push(g(i));'),
  ),
  review(
    'forEach',
    'a.js',
    js('f(rows)', 'const ids = [];', 'rows.forEach((row) => ids.push(row.id));', 'return ids;'),
  ),
  review(
    'an object',
    'a.js',
    js('f(rows)', 'const byId = {};', 'for (const row of rows) byId[row.id] = row;'),
  ),
  clean(
    'a filtered object',
    'a.js',
    js('f(rows)', 'const byId = {};', 'for (const row of rows) if (row.open) byId[row.id] = row;'),
  ),
  clean(
    'a collection that is filled further',
    'a.js',
    js(
      'f(all)',
      'const out = [];',
      'for (const a of all) out.push(a.id);',
      'if (g()) out.push(0);',
      'return out;',
    ),
  ),
];
