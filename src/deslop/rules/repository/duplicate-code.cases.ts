import { clean, go, java, js, py, review, rs } from '../case-builders.ts';

const total = (name: string, list: string, sum: string, least = '0'): string =>
  js(
    `${name}(${list})`,
    `let ${sum} = 0;`,
    `for (const item of ${list}) {`,
    `  if (item.count > ${least}) ${sum} += item.price * item.count;`,
    '}',
    `return Math.round(${sum} * 100) / 100;`,
  );
const CART = { neighbours: { 'cart.js': total('totalOf', 'items', 'sum') } };

const retry = (failure: string): string[] => [
  'for (let attempt = 0; attempt < limit; attempt++) {',
  '  const response = await fetch(url, { signal });',
  '  if (response.ok) return response.json();',
  `  if (response.status < 500) throw new Error('${failure}');`,
  '  await sleep(2 ** attempt * 100);',
  '}',
];

const slug = (name: string, text: string): string =>
  py(
    `${name}(${text})`,
    `"""Makes a ${name}."""`,
    `words = re.findall(r"[a-z]+", ${text}.lower())`,
    'if not words:',
    '    return "untitled"',
    'return "-".join(words)[:60]',
  );

const unique = (name: string, seen: string): string =>
  go(
    `${name}(items []string) (out []string)`,
    `${seen} := map[string]bool{}`,
    'for _, item := range items {',
    `\tif !${seen}[item] {`,
    `\t\t${seen}[item] = true`,
    '\t\tout = append(out, item)',
    '\t}',
    '}',
    'return out',
  );

const shorten = (name: string, text: string): string =>
  rs(
    `${name}(${text}: &str, most: usize) -> String`,
    `if ${text}.chars().count() <= most {`,
    `    return ${text}.to_string();`,
    '}',
    `${text}.chars().take(most - 1).collect::<String>() + "…"`,
  );

const count = (name: string, found: string): string =>
  java(
    `static int ${name}(String text, char wanted)`,
    `int ${found} = 0;`,
    'for (char letter : text.toCharArray()) {',
    `    if (letter == wanted) ${found}++;`,
    '}',
    `return ${found};`,
  );

const table = (name: string): string =>
  js(
    `${name}(code)`,
    ...[1, 2, 3, 4, 5, 6].map((code) => `if (code === ${code}) return label('${name}${code}');`),
  );

const testCase = (name: string): string =>
  py(
    `test_${name}(client)`,
    `response = client.post("/${name}", json=load("${name}.json"))`,
    'for row in response.json():',
    '    assert row["id"] in known_ids(client)',
    'assert response.status_code == 200 and not response.headers.get("warning")',
  );

const clamp = (name: string): string =>
  js(`${name}(value, low, high)`, 'return Math.min(Math.max(value, low), high);');

const group = (name: string, keyOf: string): string =>
  js(
    `${name}(items, ${keyOf})`,
    'const groups = {};',
    `for (const item of items) (groups[${keyOf}(item)] ??= []).push(item.children ? ${name}(item.children, ${keyOf}) : item);`,
    'return groups;',
  );

export default [
  review(
    'a renamed callback, and a call of itself',
    'a.js',
    group('groupBy', 'keyOf') + group('bucket', 'pick'),
  ),
  review(
    'a function with other names and literals',
    'order.js',
    total('orderSum', 'rows', 'cents', '1'),
    CART,
  ),
  review('a function twice in one file', 'a.js', total('first', 'a', 'b') + total('second', 'c', 'd')),
  review('a copy put above its original', 'a.js', total('first', 'a', 'b') + total('second', 'c', 'd'), {
    before: total('second', 'c', 'd'),
  }),
  review(
    'a copy with other comments and layout',
    'order.ts',
    total('sumOf', 'rows', 'sum')
      .replaceAll(';', '')
      .replace('{\n', '{ // In cents.\n')
      .replace(' += ', ' +=\n'),
    CART,
  ),
  review(
    'a block inside a function',
    'b.js',
    js('load(url)', 'log(url);', ...retry('Refused')).replace('function', 'async function'),
    {
      neighbours: {
        'a.js': js('get(url, signal)', ...retry('Bad request'), 'return null;').replace(
          'function',
          'async function',
        ),
      },
    },
  ),
  review('a one-line helper', 'b.js', clamp('limit'), { neighbours: { 'a.js': clamp('clamp') } }),
  review('Python', 'b.py', slug('to_slug', 'title'), { neighbours: { 'a.py': slug('slugify', 'text') } }),
  review('Go', 'b.go', unique('dedupe', 'had'), { neighbours: { 'a.go': unique('Unique', 'seen') } }),
  review('Rust', 'b.rs', shorten('cut', 'line'), { neighbours: { 'a.rs': shorten('shorten', 'text') } }),
  review('Java', 'B.java', count('tally', 'n'), { neighbours: { 'A.java': count('count', 'found') } }),
  clean('another operator', 'order.js', total('orderSum', 'rows', 'sum').replace('+=', '-='), CART),
  clean('data that flows another way', 'b.js', clamp('limit').replace('low), high', 'low), value'), {
    neighbours: { 'a.js': clamp('clamp') },
  }),
  clean('a renamed function', 'a.js', total('second', 'c', 'd'), { before: total('first', 'a', 'b') }),
  clean('a table', 'a.js', table('status') + table('reason')),
  clean('parallel test cases', 'test_api.py', testCase('users') + testCase('teams')),
  clean(
    'tests in the source file',
    'a.js',
    `if (import.meta.vitest) {\n${[1, 2].map((at) => `it('${at}', async () => {\n${retry('No').join('\n')}\n});\n`).join('')}}\n`,
  ),
  clean('a generated original', 'order.js', total('orderSum', 'rows', 'sum'), {
    neighbours: { 'cart.js': `// @generated\n${total('totalOf', 'items', 'sum')}` },
  }),
  clean('an original in a test', 'order.js', total('orderSum', 'rows', 'sum'), {
    neighbours: { 'cart.test.js': total('totalOf', 'items', 'sum') },
  }),
  clean('an example', 'examples/order.js', total('orderSum', 'rows', 'sum'), CART),
  review('an arrow function', 'b.js', 'export const limit = (x, a, b) => Math.min(Math.max(x, a), b);\n', {
    neighbours: { 'a.js': clamp('clamp') },
  }),
  review('a copy of an arrow function', 'b.js', clamp('limit'), {
    neighbours: { 'a.js': 'export const clamp = (x, a, b) => Math.min(Math.max(x, a), b);\n' },
  }),
  review(
    'a variable with a written type',
    'order.ts',
    total('orderSum', 'rows', 'sum').replace('sum =', 'sum: number ='),
    CART,
  ),
  review(
    'Python: a variable with a written type',
    'b.py',
    slug('to_slug', 'title').replace('words =', 'words: list[str] ='),
    {
      neighbours: { 'a.py': slug('slugify', 'text') },
    },
  ),
  review('Python: arithmetic', 'b.py', py('owed(a, r, n)', 'return a * (1 + r / 100) ** n - a'), {
    neighbours: { 'a.py': py('interest(sum, rate, years)', 'return sum * (1 + rate / 100) ** years - sum') },
  }),
  clean(
    'constructors',
    'a.js',
    ['A', 'B']
      .map(
        (name) =>
          `export class ${name} extends Base {\n  constructor(a) {\n    super({ ...a, size: Math.max(a.size ?? 0, 1) });\n  }\n}\n`,
      )
      .join(''),
  ),
];
