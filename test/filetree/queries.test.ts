import { truncateSync } from 'node:fs';
import { estimateTokenCount } from 'tokenx';
import { describe, expect, test } from 'vitest';
import { findInFiletree, showFiletree } from '../../src/filetree/index.ts';
import { createRepository } from '../support/project.ts';
import { apply, draftedRepository, pathsOf, reviewedRepository, SHOP, source } from './support.ts';

describe('find', () => {
  const FILES = {
    ...SHOP,
    'src/net.ts': 'export function parseHTTPResponseHeader() {}\n',
    'src/uses.ts': 'import { parseHTTPResponseHeader } from "./net";\n',
    'src/stock.py': '# 检查仓库里的库存数量\nretries = 3\n',
  };
  const find = async (project, query) => pathsOf((await findInFiletree(project.context, { query })).results);

  test('ranks by path, summary, names and text', async () => {
    const project = await draftedRepository(FILES);
    await apply(project, { 'src/price.ts': 'Applies seasonal discounts' });
    const best = {
      refund: 'src/pay/refund.ts',
      'src/tax.ts': 'src/tax.ts',
      'where is the seasonal discount': 'src/price.ts',
      'http response': 'src/net.ts',
      parseHTTPResponseHeader: 'src/net.ts',
      parse_http_response_header: 'src/net.ts',
      库存: 'src/stock.py',
      retry: 'src/stock.py',
      zebra: undefined,
      '(*': undefined,
    };
    for (const [query, path] of Object.entries(best))
      expect((await find(project, query))[0], query).toBe(path);
    expect(
      project.run(['filetree', 'find', 'seasonal', 'order', '--limit', '1', '--json']).json,
    ).toMatchObject({
      results: [{ path: 'src/price.ts', summary: 'Applies seasonal discounts' }],
    });
  });

  test('shows the lines of the best passage, and ranks by it', async () => {
    const filler = Array.from({ length: 40 }, (_, at) => `const line${at} = ${at};\r\n`).join('');
    const project = createRepository({
      'a.ts': ['coupon', 'expired', 'rejected'].map((word) => `use(${word}, ${word});\n${filler}`).join(''),
      'b.ts': `${filler}\t// An expired coupon\r\nreject(order);\r\n${filler}${filler}`,
      'key.ts': `// An expired coupon\nconst key = "AKIA${'A'.repeat(16)}";\n`,
    });
    const { results, weak } = await findInFiletree(project.context, {
      query: 'Where are expired coupons refused?',
    });
    expect(weak).toBe(false);
    expect(pathsOf(results).filter((path) => path !== 'key.ts')).toEqual(['b.ts', 'a.ts']);
    expect(Object.fromEntries(results.map(({ path, matches }) => [path, matches]))).toMatchObject({
      'b.ts': [
        { line: 41, text: '// An expired coupon' },
        { line: 42, text: 'reject(order);' },
      ],
      'key.ts': [],
    });
    expect(project.run(['filetree', 'find', 'expired']).stdout).toContain('41: // An expired coupon');
  });

  test('prefers source, unless the query or --in asks for something else', async () => {
    const wordy = 'refund the order\n'.repeat(5);
    const project = createRepository({
      'src/pay.ts': '// Refunds an order.\n',
      'test/refund.test.ts': wordy,
      'test/fixtures/refund.json': wordy,
      'docs/refund.md': wordy,
      'scripts/refund.sh': '# Refunds an order by hand.\ncurl shop/orders/$1/refund\n',
    });
    const best = {
      'refund script': 'scripts/refund.sh',
      'where is the refund of an order handled?': 'src/pay.ts',
      'tests for refunds': 'test/refund.test.ts',
      'refund docs': 'docs/refund.md',
      'refund fixture': 'test/fixtures/refund.json',
    };
    for (const [query, path] of Object.entries(best))
      expect((await find(project, query))[0], query).toBe(path);

    const within = (dir) =>
      project.run(['filetree', 'find', 'refund', '--in', dir, '--json'], { cwd: 'test' });
    expect(pathsOf(within('fixtures/').json.results)).toEqual(['test/fixtures/refund.json']);
    expect(within('doc').status).toBe(2);
  });

  test('says when nothing matches well', async () => {
    const { stdout } = createRepository(SHOP).run([
      'filetree',
      'find',
      'order of kubernetes ingress annotations',
    ]);
    expect(stdout).toMatch(/^Nothing matches well/);
  });

  test('reads only content that it has not seen, and survives a damaged cache', async () => {
    const project = await reviewedRepository(FILES);
    const filesRead = async () => {
      let read = 0;
      await findInFiletree({ ...project.context, onEvent: ({ done }) => (read = done) }, { query: 'tax' });
      return read;
    };
    expect([await filesRead(), await filesRead()]).toEqual([8, 0]);

    project.git('mv', 'src/net.ts', 'src/web.ts');
    project.write({ 'src/tax.ts': source('zebra') });
    expect(await filesRead()).toBe(1);
    truncateSync(project.path('.git/wellkept/ledger/filetree/v2/search.bin'), 100);
    expect(await find(project, 'zebra')).toEqual(['src/tax.ts']);
  });
});

describe('show', () => {
  test('prints a folder whole when it fits', async () => {
    const project = await reviewedRepository();
    const expected = project.read('FILETREE.md').split('## src/pay/\n')[1];

    expect(project.run(['filetree', 'show', 'pay/'], { cwd: 'src' }).stdout).toBe(
      `## src/pay/${expected.replaceAll('\n\n', '\n')}`,
    );
    expect(project.run(['filetree', 'show', 'src/pa']).status).toBe(2);
  });

  test('fits every budget, and accounts for every file', async () => {
    const paths = Array.from({ length: 240 }, (_, at) =>
      at < 60 ? `flat/${at}.md` : `part${at % 6}/sub${at % 5}/file${at}.md`,
    );
    const project = await draftedRepository(
      Object.fromEntries(paths.map((path) => [path, '# Explains one part of the shop\n'])),
    );

    let shownBefore = 0;
    for (const budget of [15, 60, 300, 1500, 20_000]) {
      const { text, shown } = await showFiletree(project.context, { budget });
      const folded = Array.from(text.matchAll(/\((\d+) (?:more )?files?\)/g), ([, count]) => Number(count));
      expect(estimateTokenCount(text)).toBeLessThanOrEqual(budget);
      expect(folded.reduce((sum, count) => sum + count, text.match(/^- /gm)?.length ?? 0)).toBe(240);
      expect(shown).toBeGreaterThanOrEqual(shownBefore);
      shownBefore = shown;
    }
    expect(shownBefore).toBe(240);
    await expect(showFiletree(project.context, { budget: 2 })).rejects.toThrow('budget');
  });
});
