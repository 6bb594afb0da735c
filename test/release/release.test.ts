import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { PACKAGE_ROOT, Project } from '../support/project.ts';
import { prepareShop, SLOP, SUMMARIES } from './stored.ts';
import { SURFACES } from './surface.ts';

const RELEASES = readdirSync(import.meta.dirname).filter((name) => /^\d/.test(name));

// Each takes seconds, and is the same for every release that it is compared with.
const described = {};
const surfaceNow = (name: string) => (described[name] ??= SURFACES[name](PACKAGE_ROOT));

function shopWith(files = {}) {
  const project = new Project();
  prepareShop(project.root);
  return project.write(files);
}

describe.each(RELEASES)('what release %s promised', (release) => {
  const recorded = (name) => readFileSync(join(import.meta.dirname, release, name), 'utf8');
  const linesOf = (name) => recorded(`${name}.txt`).trimEnd().split(/\r?\n/);
  const stored = JSON.parse(recorded('stored.json'));

  test.each(Object.keys(SURFACES))('%s: nothing is gone, and no new input is required', async (name) => {
    const released = linesOf(name);
    const current = new Set(await surfaceNow(name));
    expect(released.filter((line) => !line.endsWith(' is required') && !current.has(line))).toEqual([]);

    // A required field is harmless inside an input that is itself new.
    const parentOf = (line) => line.replace(/(\.[^.]+|\(\d\)) is required$/, '');
    const wasThere = (path) =>
      released.some((line) => line.startsWith(path) && !/^\w/.test(line.slice(path.length)));
    const demands = [...current].filter((line) => line.endsWith(' is required') && !released.includes(line));
    expect(demands.filter((line) => wasThere(parentOf(line)))).toEqual([]);
  });

  test('the built library has each function', async () => {
    const library = await import(join(PACKAGE_ROOT, 'dist', 'index.js'));
    const names = linesOf('library').flatMap((line) => /^(\w+) is a value$/.exec(line)?.[1] ?? []);
    expect(names.filter((name) => typeof library[name] !== 'function')).toEqual([]);
  });

  test('settings may name each of its deslop rules', () => {
    const rules = Object.fromEntries(linesOf('deslop-rules').map((name) => [name, 'off']));
    const project = shopWith({ '.wellkept.json': JSON.stringify({ deslop: { rules } }) });
    expect(project.run(['deslop', '--check', '--json']).json).toMatchObject({
      status: 'CLEAN',
      findings: [],
    });
  });

  test('its settings keep their meaning', () => {
    const project = shopWith();
    const { files } = project.run(['rules', 'format', '--check', '--json']).json;
    expect(files.map(({ path }) => path)).toEqual(['GUIDE.md']);
    const { findings, tests } = project.run(['deslop', '--json']).json;
    expect(findings.map(({ rule }) => rule)).toEqual(['returned-temporary']);
    expect(tests[0].command).toBe('exit 0');
  });

  test('its manifest and hash file open whole, and an update keeps every summary', () => {
    const project = shopWith(stored.manifest);
    const lint = () => project.run(['filetree', 'lint', '--json']).json;
    const drafts = ['.filetree.json', '.wellkept.json', 'GUIDE.md', 'logo.svg'];
    expect(lint()).toMatchObject({ ok: true, drafts, stats: { total_in_manifest: 7 } });

    project.write({ 'src/tax.js': 'export const rate = 0.2;\n' }).run(['filetree', 'update']);
    for (const summary of Object.values(SUMMARIES)) expect(project.read('docs/MAP.md')).toContain(summary);
    expect(lint()).toMatchObject({ ok: true, drafts: [...drafts, 'src/tax.js'] });
  });

  test('the journal of its finished write can be undone', () => {
    const project = shopWith(stored.finished);
    project.git('add', 'src/total.js');
    expect(project.read('src/total.js')).not.toBe(SLOP);
    expect(project.run(['undo', '--json']).json).toMatchObject({ restored: ['src/total.js'] });
    expect([project.read('src/total.js'), project.git('show', ':src/total.js')]).toEqual([SLOP, SLOP]);
  });

  test('the journal of its killed write is recovered', () => {
    const project = shopWith(stored.killed);
    expect(project.read('src/total.js')).not.toBe(SLOP);
    expect(project.run(['rules', 'format', '--write']).status).toBe(0);
    expect(project.read('src/total.js')).toBe(SLOP);
  });
});
