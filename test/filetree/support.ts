import { expect } from 'vitest';
import { applyFiletree, initFiletree, lintFiletree, planFiletree } from '../../src/filetree/index.ts';
import { parseManifest } from '../../src/filetree/manifest/parse.ts';
import { createRepository, type Files, type Project } from '../support/project.ts';

/** A module of about 30 lines that shares no words with one of another name. */
export function source(name: string, extra = '') {
  const body = Array.from({ length: 24 }, (_, at) => `  const ${name}Step${at} = ${name}Input + ${at};`);
  return [
    `/** Works out the ${name} of an order. */`,
    '',
    `export function ${name}(${name}Input) {`,
    ...body,
    `${extra}}`,
    '',
  ].join('\n');
}

export const SHOP: Files = {
  'README.md': '# Shop\n\nSells the things that people want, and ships them.\n',
  'src/price.ts': source('price'),
  'src/tax.ts': source('tax'),
  'src/pay/card.ts': source('card'),
  'src/pay/refund.ts': source('refund'),
};

export function reviewedText(path: string) {
  return `Reviewed for the file ${path.replace(/[^\w./-]/g, '_')}`;
}

export async function apply(project: Project, summaries: Record<string, unknown>) {
  const updates = Object.entries(summaries).map(([path, summary]) => ({ path, summary }));
  return applyFiletree(project.context, { answers: [{ updates }] });
}

export async function reviewAll(project: Project) {
  const { added, changed, drafts } = await planFiletree(project.context);
  const paths = [...added, ...changed, ...drafts].map(({ path }) => path);
  const report = await apply(project, Object.fromEntries(paths.map((path) => [path, reviewedText(path)])));
  expect(report.rejected).toEqual([]);
  return project;
}

/** A repository whose committed manifest has a reviewed summary for every file. */
export async function reviewedRepository(files = SHOP, ...initArgs: string[]) {
  return (await reviewAll(createRepository(files, ...initArgs))).commit();
}

export async function draftedRepository(files: Files) {
  const project = createRepository(files);
  await initFiletree(project.context);
  return project;
}

export function entriesOf(project: Project, manifest = 'FILETREE.md') {
  return Object.fromEntries(parseManifest(project.read(manifest)).entries);
}

export function summariesOf(project: Project) {
  return Object.fromEntries(Object.values(entriesOf(project)).map(({ path, summary }) => [path, summary]));
}

export async function expectClean(project: Project, options = {}) {
  const report = await lintFiletree(project.context, options);
  expect(report).toMatchObject({ ok: true, added: [], changed: [], removed: [], renamed: [], conflicts: [] });
}

export function pathsOf(items: { path: string }[]) {
  return items.map(({ path }) => path);
}

/** Takes out the blank lines between entries, as filetree-skill writes the files. */
export function compacted(project: Project) {
  const compact = (path) => project.read(path).replace(/^((?:- `| +").*\n)\n(?=- `| +")/gm, '$1');
  return project.write(
    Object.fromEntries(['FILETREE.md', 'FILETREE.hash.json'].map((path) => [path, compact(path)])),
  );
}
