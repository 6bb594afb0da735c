import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { RULES } from '../src/deslop/rules/index.ts';
import { parseRuleText } from '../src/instructions/files/rule-file.ts';
import { cleanText } from './deslop/harness.ts';
import { PACKAGE_ROOT } from './support/project.ts';

const GUIDE = readFileSync(join(PACKAGE_ROOT, 'CONTRIBUTING.md'), 'utf8');
const [CASES, RULE, CHECK] = GUIDE.match(/(?<=^```ts\r?\n)[^]*?(?=^```)/gm);

const folder = mkdtempSync(join(tmpdir(), 'wellkept-guide-'));
afterAll(() => rmSync(folder, { recursive: true }));

/** The one export of an example, whose imports from `../` lead to `parent`. */
async function load(name, code, parent) {
  const path = join(folder, name);
  writeFileSync(path, code.replaceAll("'../", `'${join(PACKAGE_ROOT, parent).replaceAll('\\', '/')}/`));
  return Object.values(await import(path))[0];
}

test('the worked rule passes its cases, which no built-in rule reports', async () => {
  const rule = await load('rule.ts', RULE, 'src/deslop/rules');
  for (const given of await load('cases.ts', CASES, 'src/deslop/rules')) {
    const { findings } = await cleanText(given, [...RULES, rule]);
    expect(findings.map((finding) => finding.rule)).toEqual(given.outcome === 'review' ? [rule.name] : []);
  }
});

test('the worked check finds an empty rule file', async () => {
  const check = await load('check.ts', CHECK, 'src/instructions');
  const files = Object.entries({ 'CLAUDE.md': '\n', 'AGENTS.md': '- Run the tests.\n' }).map(
    ([path, text]) => ({ path, kind: 'rule', ...parseRuleText(text) }),
  );
  expect(check.run({ files }).map(({ path }) => path)).toEqual(['CLAUDE.md']);
});
