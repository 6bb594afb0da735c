import { expect, test } from 'vitest';
import { deslop } from '../../src/deslop/index.ts';
import { createRepository } from '../support/project.ts';
import { PASS } from './fixtures.ts';

const LIVE = 'def total(rows):\n    return sum(rows)\n';
const SOURCE = `${LIVE}\n\ndef _tax(net):\n    return net * 0.2\n`;
const CALLER = 'from cart import _tax\n\nprint(_tax(1))\n';

function stagedCart(committed = {}) {
  return createRepository({ 'report.py': 'print(1)\n', ...committed }).stage({ 'cart.py': SOURCE });
}

test('a private function that nothing uses is removed on proof alone', async () => {
  const project = stagedCart();
  const report = await deslop(project.context, { verify: 'proof' });
  expect(report.findings).toMatchObject([{ rule: 'dead-code', outcome: 'fixed', verification: 'proved' }]);
  expect(project.read('cart.py')).toBe(LIVE);
});

test.for([
  ['an untracked file', 'draft.py'],
  ['an unstaged edit', 'report.py'],
])('a caller in %s is a use', async ([, path]) => {
  const project = stagedCart().write({ [path]: CALLER });
  await deslop(project.context, { test: PASS });
  expect(project.read('cart.py')).toBe(SOURCE);
});

test.for([
  ['a configuration file', 'jobs.toml', 'run = "cart:_tax"\n'],
  ['a template', 'page.html.j2', '{{ cart._tax(net) }}\n'],
  ['a file with a byte order mark and CRLF', 'jobs.yml', '\uFEFF_tax: daily\r\n'],
])('a name in %s is a use', async ([, path, text]) => {
  const project = stagedCart({ [path]: text });
  expect((await deslop(project.context, { test: PASS })).findings).toEqual([]);
  expect(project.read('cart.py')).toBe(SOURCE);
});
