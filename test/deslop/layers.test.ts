import fc from 'fast-check';
import { expect, test } from 'vitest';
import { deslop } from '../../src/deslop/index.ts';
import { undo } from '../../src/workspace/undo.ts';
import { createRepository } from '../support/project.ts';
import { bloated, lean, noisy, PASS, stateOf, tidy } from './fixtures.ts';

const LAYERS = ['main', 'base', 'staged', 'unstaged'] as const;
const KINDS = { noisy: [noisy, tidy], bloated: [bloated, lean], tidy: [tidy, tidy] };

const file = fc.record({
  ending: fc.constantFrom('\n', '\r\n'),
  mark: fc.constantFrom('', '\uFEFF'),
  functions: fc.array(
    fc.record({ layer: fc.constantFrom(...LAYERS), kind: fc.constantFrom(...Object.keys(KINDS)) }),
    { minLength: 1, maxLength: 4 },
  ),
});

/** A file with the functions of the layers up to `top`, those of `cleaned` without their slop. */
function render({ ending, mark, functions }, fileNumber: number, top: string, cleaned?: string) {
  const slots = functions.map(({ layer, kind }, at) => {
    const name = `f${fileNumber}x${at}`;
    const body =
      LAYERS.indexOf(layer) <= LAYERS.indexOf(top) ? KINDS[kind][Number(layer === cleaned)](name) : '';
    return `export const slot${name} = ${at};\n${body}`;
  });
  return mark + slots.join('').replaceAll('\n', ending);
}

test('whatever the mix of layers, only the scope changes, and undo restores worktree and index', async () => {
  let edits = 0;
  const property = fc.asyncProperty(
    fc.array(file, { minLength: 1, maxLength: 3 }),
    fc.constantFrom('base', 'staged', 'unstaged'),
    async (files, scope) => {
      const version = (top: string, cleaned?: string) =>
        Object.fromEntries(files.map((each, at) => [`${at}/file.js`, render(each, at, top, cleaned)]));
      const project = createRepository(version('main'));
      project.git('switch', '--quiet', '--create', 'topic');
      project.commit(version('base')).stage(version('staged')).write(version('unstaged'));
      const before = stateOf(project);

      const report = await deslop(project.context, {
        words: scope === 'base' ? 'against main' : scope,
        test: PASS,
      });
      const isDirty = files.some(
        ({ functions }) =>
          functions.some(({ layer }) => layer === scope) &&
          functions.some(({ layer }) => LAYERS.indexOf(layer) > LAYERS.indexOf(scope)),
      );
      expect(report.blocked?.code).toBe(isDirty ? 'dirty-target' : undefined);
      const cleaned = isDirty ? undefined : scope;
      for (const [path, text] of Object.entries(version('unstaged', cleaned)))
        expect(project.read(path)).toBe(text);
      for (const [path, text] of Object.entries(
        version('staged', cleaned === 'staged' ? cleaned : undefined),
      )) {
        expect(project.git('show', `:${path}`)).toBe(text);
      }
      edits += report.edited.length;

      await undo(project.context);
      expect(stateOf(project)).toEqual(before);
    },
  );
  await fc.assert(property, { seed: 5, numRuns: 50 });
  expect(edits).toBeGreaterThan(10);
});
