import { spawnSync } from 'node:child_process';
import { chmodSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { createDemoRepository } from '../scripts/demo-repository.mjs';
import { EXECUTABLE, PACKAGE_ROOT, Project } from './support/project.ts';

const PAGES = [
  'README.md',
  'CONTRIBUTING.md',
  ...readdirSync(join(PACKAGE_ROOT, 'docs')).map((name) => `docs/${name}`),
]
  .filter((page) => page.endsWith('.md'))
  .map((page) => ({ page, text: readFileSync(join(PACKAGE_ROOT, page), 'utf8') }));

const WITH_COMMANDS = PAGES.map(({ page, text }) => ({
  page,
  commands: [...text.matchAll(/^```sh\n([^]*?)^```/gm)].flatMap(
    ([, block]) => block.match(/^wellkept.*/gm) ?? [],
  ),
})).filter(({ commands }) => commands.length > 0);

test.skipIf(process.platform === 'win32').for(WITH_COMMANDS)('the commands in $page run', ({ commands }) => {
  const bin = new Project().write({
    wellkept: `#!/bin/sh\nexec "${process.execPath}" "${EXECUTABLE}" "$@"\n`,
  });
  chmodSync(bin.path('wellkept'), 0o755);
  const { root } = new Project(createDemoRepository().root);
  const env = { ...process.env, PATH: `${bin.root}${delimiter}${process.env.PATH}` };
  for (const command of commands) {
    const { status, stdout, stderr } = spawnSync(command, { shell: true, cwd: root, env, encoding: 'utf8' });
    expect([0, 1], `${command}\n${stdout}${stderr}`).toContain(status);
  }
});

test.for(PAGES)('the links in $page lead somewhere', ({ page, text }) => {
  const prose = text.replace(/^```[^]*?^```|`[^`\n]*`/gm, '');
  const targets = [...prose.matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map(([, target]) => target);
  expect(targets.filter((target) => !existsSync(join(PACKAGE_ROOT, dirname(page), target)))).toEqual([]);
});

test('the demo runs the three jobs', () => {
  const temporary = new Project().root;
  const { status, stdout, stderr } = spawnSync(process.execPath, [join(PACKAGE_ROOT, 'scripts/demo.mjs')], {
    env: { ...process.env, TMPDIR: temporary, TEMP: temporary, NO_COLOR: '1' },
    encoding: 'utf8',
  });
  expect(status, stdout + stderr).toBe(0);
  const cleaned = /src\/basket\.js after:\n((?:│.*\n)+)/.exec(stdout)?.[1];
  expect(cleaned).toContain('rounds per invoice');
  expect(cleaned).not.toMatch(/HELPER|Get the subtotal|const result/);
  expect(stdout).toContain('round only when a total is shown');
  expect(stdout).toContain('`tax.js`: Looks up the sales tax rate');
});
