import { lstatSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { encodeText } from '../../src/core/text.ts';
import { initFiletree, lintFiletree, updateFiletree } from '../../src/filetree/index.ts';
import { createRepository, Project } from '../support/project.ts';
import {
  apply,
  draftedRepository,
  entriesOf,
  expectClean,
  reviewedRepository,
  reviewedText,
  SHOP,
  source,
  summariesOf,
} from './support.ts';

const FILES = { 'run.sh': 'echo run\n', 'lib/pay/card.ts': 'export {};\n', 'lib/é.txt': 'accent\n' };
const NOTICE_A =
  '_Auto-maintained by `/filetree:update`. Each entry carries a content hash; mismatched hashes indicate stale summaries._';
const NOTICE_B =
  '_Auto-maintained by `/filetree:update`. Content hashes live in the sidecar `FILETREE.hash.json`; do not edit it by hand._';

const NEWEST = `# Project Filetree

${NOTICE_B}

## (root)/

- \`run.sh\`: Starts the shop locally

## lib/

- \`é.txt\`: Sample — with an accent

## lib/pay/

- \`card.ts\`: Charges a saved card
`;

describe('generations', () => {
  const nested = (card = '', accent = '', run = '') =>
    `- lib\n  - pay\n    - \`card.ts\`: Charges a saved card${card}\n  - \`é.txt\`: Sample — with an accent${accent}\n- \`run.sh\`: Starts the shop locally${run}\n`;
  const generations = {
    'sections with dashes and inline hashes': ([run, card, accent]) => ({
      'FILETREE.md': `# Project Filetree\n\n${NOTICE_A}\n\n## (root)/\n\n- \`run.sh\` — Starts the shop locally${run}\n\n## lib/\n\n- \`"\\303\\251.txt"\` — Sample — with an accent${accent}\n\n## lib/pay\n\n- \`card.ts\` — Charges a saved card${card}\n`,
    }),
    'a nested list with inline hashes': ([run, card, accent]) => ({
      'FILETREE.md': `# Project Filetree\n\n${NOTICE_A}\n\n${nested(card, accent, run)}`,
    }),
    'a nested list with a hash file': (_, hashes) => ({
      'FILETREE.md': `# Project Filetree\n\n${NOTICE_B}\n\n${nested()}`,
      'FILETREE.hash.json': hashes,
    }),
    'sections with a hash file': (_, hashes) => ({ 'FILETREE.md': NEWEST, 'FILETREE.hash.json': hashes }),
  };

  test.for(Object.entries(generations))(
    '%s is read whole and written as the newest',
    async ([, manifest]) => {
      const project = createRepository(FILES);
      const hashOf = (path) => project.git('hash-object', path).slice(0, 8);
      const sorted = Object.keys(FILES).sort();
      const hashes = `${JSON.stringify(Object.fromEntries(sorted.map((path) => [path, hashOf(path)])), undefined, 2)}\n`;
      project.write(
        manifest(
          Object.keys(FILES).map((path) => ` <!--hash:${hashOf(path)}-->`),
          hashes,
        ),
      );

      await expectClean(project, { strict: true });
      expect(await apply(project, {})).toMatchObject({ total_entries: 3 });
      expect(project.read('FILETREE.md')).toBe(NEWEST);
      expect(project.read('FILETREE.hash.json')).toBe(hashes);
    },
  );
});

test('sections and hashes are sorted by code point', async () => {
  const names = ['404', 'B', 'a', 'test-results/x', 'test/e2e/x', 'test/x', '\uff5e', '😀'];
  const project = await draftedRepository(Object.fromEntries(names.map((name) => [name, name])));

  expect(project.read('FILETREE.md').match(/^## .*/gm)).toEqual([
    '## (root)/',
    '## test/',
    '## test-results/',
    '## test/e2e/',
  ]);
  expect(project.read('FILETREE.hash.json').match(/(?<=^ {2}")[^"]+/gm)).toEqual(names);
});

test('odd names are escaped where they must be, and nowhere else', async () => {
  const plain = [
    'with space.md',
    '文档/说明.md',
    'cafe\u0301.md',
    'app/(root)/page.tsx',
    'back\\slash',
    '__proto__',
  ];
  const odd = [
    'back`tick.md',
    'ends in a space /a.md',
    'new\nline.md',
    '"quoted".md',
    '"both"',
    '(root)/README.md',
    'esc\x1b[31m',
  ];
  const project = createRepository(
    Object.fromEntries(['README.md', ...plain, ...odd].map((name) => [name, name])),
  );
  writeFileSync(Buffer.concat([Buffer.from(project.path('latin')), Buffer.of(0xe9)]), 'bytes');

  const { stdout } = project.run(['filetree', 'init']);
  await apply(project, { 'README.md': 'The real one', '(root)/README.md': 'The one in the folder' });

  await expectClean(project);
  expect(await updateFiletree(project.context)).toMatchObject({ status: 'NO_CHANGES', total_entries: 15 });
  expect(summariesOf(project)).toMatchObject({
    'README.md': 'The real one',
    '(root)/README.md': 'The one in the folder',
  });
  const manifest = project.read('FILETREE.md');
  for (const line of [
    '## "(root)"/',
    '## app/(root)/',
    '## 文档/',
    '- `with space.md`',
    '- `"back\\140tick.md"`',
    '- `"latin\\351"`',
  ]) {
    expect(manifest).toContain(`\n${line}`);
  }
  expect(manifest + stdout + project.run(['filetree', 'show']).stdout).not.toContain('\x1b');
});

test.for(['utf-8-bom', 'utf-16le', 'utf-16be'])(
  'files saved as %s with CRLF are read, and stay so',
  async (encoding) => {
    const project = await reviewedRepository({ ...SHOP, 'skip.txt': 'x' });
    const save = (text) => encodeText(text.replaceAll('\n', '\r\n'), encoding);
    const [manifest, hashes] = ['FILETREE.md', 'FILETREE.hash.json'].map((path) => project.read(path));
    project.write({ 'FILETREE.md': save(manifest), 'FILETREE.hash.json': save(hashes) });
    await expectClean(project);

    project.write({
      '.filetree.json': save('{\n// Not these.\n"exclude": ["skip.txt", ".filetree.json",],\n}\n'),
    });
    await updateFiletree(project.context);
    expect(project.bytes('FILETREE.md')).toEqual(save(manifest.replace(/.*skip\.txt.*\n\n/, '')));
    expect(project.bytes('FILETREE.hash.json')).toEqual(save(hashes.replace(/.*skip\.txt.*\n\n/, '')));
  },
);

test('hand-written notes stay where they were, and outlive their entry', async () => {
  const project = await reviewedRepository();
  const noted = project
    .read('FILETREE.md')
    .replace(
      '## (root)/',
      'Start with the README.\n\n```\n## example/\n- `x.ts`: Not an entry\n```\n\n## (root)/',
    )
    .replace('## src/pay/\n', '## src/pay/\n\nAsk before changing these.\n')
    .replace(/.*tax\.ts.*\n/, '$&  - Rates change in April.\n')
    .concat('\n## Conventions\n\n- Prices are in cents.\n');
  project.write({ 'FILETREE.md': noted });

  expect(await updateFiletree(project.context)).toMatchObject({ status: 'NO_CHANGES', total_entries: 5 });
  project.git('mv', 'src/tax.ts', 'vat.ts');
  await updateFiletree(project.context);
  expect(project.read('FILETREE.md')).toMatch(/`vat\.ts`.*\n {2}- Rates change in April/);

  for (const path of ['src/pay', 'vat.ts']) rmSync(project.path(path), { recursive: true });
  await updateFiletree(project.context);
  for (const note of [
    'Start with',
    'Not an entry',
    'Ask before',
    'Rates change',
    '## Conventions',
    'in cents',
  ]) {
    expect(project.read('FILETREE.md')).toContain(note);
  }
  await expectClean(project);
});

test('headings that a Markdown formatter rewrote still name their folders', async () => {
  const project = await reviewedRepository({ '__tests__/a.js': 'a', '_posts/b.md': 'b' });
  project.write({
    'FILETREE.md': project
      .read('FILETREE.md')
      .replace('## __tests__', '## **tests**')
      .replace('## _', '## \\_'),
  });
  await expectClean(project);
});

test.for([undefined, '{not json', '[]'])(
  'with the hash file as %s, every file is changed and no summary is lost',
  async (text) => {
    const project = await reviewedRepository();
    rmSync(project.path('FILETREE.hash.json'));
    if (text) project.write({ 'FILETREE.hash.json': text });

    expect((await lintFiletree(project.context)).changed).toHaveLength(5);
    await updateFiletree(project.context);
    expect(summariesOf(project)['src/tax.ts']).toBe(reviewedText('src/tax.ts'));
  },
);

test('a manifest that is a symbolic link is written through, but never outside the repository', async () => {
  const project = await reviewedRepository();
  renameSync(project.path('FILETREE.md'), project.path('src/TREE.md'));
  symlinkSync('src/TREE.md', project.path('FILETREE.md'));
  project.write({ 'new.ts': source('fresh') });

  await updateFiletree(project.context);
  expect(lstatSync(project.path('FILETREE.md')).isSymbolicLink()).toBe(true);
  expect(entriesOf(project, 'src/TREE.md')).toHaveProperty(['new.ts']);
  await expectClean(project.commit(), { staged: true });

  const outside = new Project().write({ 'victim.md': 'mine' });
  rmSync(project.path('FILETREE.md'));
  symlinkSync(outside.path('victim.md'), project.path('FILETREE.md'));
  await expect(initFiletree(project.context, { force: true })).rejects.toThrow('outside the working tree');
  expect(outside.read('victim.md')).toBe('mine');
});
