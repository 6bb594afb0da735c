// Claude Code runs nothing here that the skill's own `allowed-tools` does not permit.
import { expect, inject, test } from 'vitest';
import { createRepository } from '../support/project.ts';
import { claude, converse } from './agents.ts';
import { follow, jsonIn } from './skills.ts';
import { FORMATTED, RULES, untidyRepository } from './support.ts';

const withSkill = (name: string) => ({
  prompt: `/wellkept:${name}`,
  args: ['--plugin-dir', inject('installed').root],
});

test('format-rules previews, then writes', async () => {
  const project = untidyRepository();
  await converse(claude, project, withSkill('format-rules'), function* ({ all: skill }) {
    const { fingerprint } = jsonIn(yield* follow(claude, skill, 'wellkept rules plan', '--next'));
    const answers = { fingerprint, answers: [] };
    expect(yield* follow(claude, skill, 'wellkept rules apply', '', answers)).toContain('+++ b/CLAUDE.md');
    expect(project.read('CLAUDE.md')).toBe(RULES);
    yield* follow(claude, skill, 'wellkept rules apply --write', '', answers);
  });
  expect(project.read('CLAUDE.md')).toBe(FORMATTED);
});

test('fix-rules follows a moved file', async () => {
  const project = createRepository({
    'CLAUDE.md': 'Rates are in `src/tax.py`.\n',
    'src/tax.py': 'RATE = 2\n',
  });
  project.git('mv', 'src/tax.py', 'src/rates.py');
  await converse(claude, project.commit(), withSkill('fix-rules'), function* ({ all: skill }) {
    expect(yield* follow(claude, skill, 'wellkept rules fix', '--json')).toContain('was moved to');
    yield* follow(claude, skill, 'wellkept rules fix', '--write');
  });
  expect(project.read('CLAUDE.md')).toBe('Rates are in `src/rates.py`.\n');
});

test('filetree-init writes a reviewed manifest', async () => {
  // The long file makes a long line in its batch, which the host must not cut.
  const project = untidyRepository().write({ 'notes.txt': 'The shop opens at nine.\n'.repeat(500) });
  await converse(claude, project, withSkill('filetree-init'), function* ({ all: skill }) {
    yield* follow(claude, skill, 'wellkept filetree wire-target');
    yield* follow(claude, skill, 'wellkept filetree init --no-wire');
    const { batches } = jsonIn(yield* follow(claude, skill, 'wellkept filetree plan --split'));
    const { result } = yield ['Read', { file_path: batches[0].file }];
    const updates = Array.from(result.matchAll(/\{.*\}/g), ([row]) => JSON.parse(row)).map(
      ({ path, hash }) => ({
        path,
        hash,
        summary: `Serves as the shop's ${path}`,
      }),
    );
    yield* follow(claude, skill, 'wellkept filetree apply', '', { updates });
    expect(yield* follow(claude, skill, 'wellkept filetree lint --strict')).toContain('up to date');
  });
  expect(project.read('FILETREE.md')).toContain("- `total.py`: Serves as the shop's total.py\n");
});
