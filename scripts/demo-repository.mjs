import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, writeFileSync } from 'node:fs';
import { devNull, tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const EXECUTABLE = fileURLToPath(new URL('../dist/wellkept.cjs', import.meta.url));

const COMMITTED = {
  'package.json': `{
  "name": "corner-shop",
  "description": "A tiny shop that prices a basket",
  "type": "module",
  "scripts": { "test": "node --test" }
}
`,
  'CLAUDE.md': `# Corner shop

- Keep every price in whole cents, and round only
  when a total is shown.
- Run the unit tests with the built-in runner before opening any pull request. Place every database migration in the migrations directory at the root.
- Tax rates live in \`src/rates.js\`.
`,
  'src/rates.js': `/** Looks up the sales tax rate for a country. */
export function taxRate(country) {
  return { de: 0.19, fr: 0.2 }[country] ?? 0;
}
`,
  'src/basket.js': `/** Adds up the price of a shopping basket, in cents. */
export function subtotal(items) {
  return items.reduce((sum, item) => sum + item.cents, 0);
}
`,
  'test/basket.test.js': `import assert from 'node:assert';
import { test } from 'node:test';
import * as basket from '../src/basket.js';

test('a basket costs the sum of its items', () => {
  assert.equal(basket.subtotal([{ cents: 200 }, { cents: 50 }]), 250);
});
`,
};

const STAGED = {
  'src/basket.js': `${COMMITTED['src/basket.js']}
// ========================================
// HELPER FUNCTIONS
// ========================================

export function total(items, rate) {
  // Get the subtotal
  const net = subtotal(items);
  // The tax office rounds per invoice, not per item.
  const result = Math.round(net * (1 + rate));
  return result;
}
`,
  'test/basket.test.js': `${COMMITTED['test/basket.test.js']}
test('tax is rounded once', () => {
  assert.equal(basket.total([{ cents: 5 }, { cents: 5 }], 0.1), 11);
});
`,
};

/** Makes a small repository with untidy rules, a stale path, no manifest, and slop in its staged change. */
export function createDemoRepository() {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'wellkept-demo-')));
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('GIT_'));
  const env = { ...Object.fromEntries(inherited), GIT_CONFIG_GLOBAL: devNull, GIT_CONFIG_NOSYSTEM: '1' };
  const git = (...args) => execFileSync('git', args, { cwd: root, env, stdio: 'pipe' });
  const stage = (files) => {
    for (const [path, text] of Object.entries(files)) {
      mkdirSync(dirname(join(root, path)), { recursive: true });
      writeFileSync(join(root, path), text);
    }
    git('add', '--all');
  };

  git('init', '--initial-branch=main');
  git('config', 'user.name', 'Demo');
  git('config', 'user.email', 'demo@example.test');
  stage(COMMITTED);
  git('commit', '-m', 'Price a basket');
  git('mv', 'src/rates.js', 'src/tax.js');
  git('commit', '-m', 'Name the tax module for what it holds');
  git('update-ref', 'refs/remotes/origin/main', 'HEAD');
  stage(STAGED);
  return { root, env };
}
