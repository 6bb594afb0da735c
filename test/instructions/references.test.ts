import { symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { checkRules, fixRules } from '../../src/instructions/index.ts';
import { createRepository } from '../support/project.ts';
import { filesNamed, findings, fixed, move, places, remove } from './findings.ts';

describe('all that agents read', () => {
  test('is checked and fixed, and only rule files are formatted', async () => {
    const body = '- Run `tools/a.sh`.\n- Then stop.\n';
    const head = '---\nname: x\ndescription: y\n---\n';
    const read = {
      '.agents/skills/x/SKILL.md': `${head}${body}\n[More](more.md)\n`,
      '.agents/skills/x/more.md': body,
      '.claude/agents/x.md': head + body,
      '.claude/commands/x.md': body,
      '.claude/settings.json': JSON.stringify({
        hooks: { Stop: [{ hooks: [{ command: '"$CLAUDE_PROJECT_DIR"/tools/a.sh' }] }] },
      }),
      '.cline/rules/x.md': 'Run `tools/a.sh`.\n',
      'docs/imported.md': body,
      'docs/told.md': body,
    };
    const project = createRepository({
      ...read,
      'CLAUDE.md':
        '@docs/imported.md\n\nRead `docs/told.md` first. Releases go in `docs/other.md`. See CHANGELOG.md.\n',
      'docs/other.md': body,
      'CHANGELOG.md': body,
      'tools/a.sh': 'true\n',
    });
    symlinkSync('../.agents/skills', project.path('.claude/skills'));
    move(project.commit(), 'tools/a.sh', 'tools/b.sh');
    const errors = project
      .run(['check', '--staged', '--json'])
      .json.findings.filter(({ job }) => job === 'rules');
    expect(errors.map(({ severity, rule, path }) => `${severity} ${rule} ${path}`)).toEqual(
      Object.keys(read).map((path) => `error stale-path ${path}`),
    );
    expect((await fixRules(project.context, { paths: ['CLAUDE.md'] })).files).toEqual([]);
    await fixRules(project.context, { write: true });
    for (const [path, text] of Object.entries(read))
      expect(project.read(path)).toBe(text.replace('a.sh', 'b.sh'));
  });

  test('a hook needs its script', async () => {
    const commands = [
      'bash .claude/hooks/gone.sh',
      '.claude/hooks/a.sh > logs/a.txt',
      '[ -x bin/b ] && bin/b',
      '~/bin/c.sh',
    ];
    const settings = JSON.stringify({
      hooks: { Stop: [{ hooks: commands.map((command) => ({ command })) }] },
    });
    expect(
      await findings(createRepository({ '.claude/settings.json': settings, '.claude/hooks/a.sh': '' })),
    ).toEqual([
      '.claude/settings.json:1 stale-path This hook runs `.claude/hooks/gone.sh`, which does not exist.',
    ]);
  });

  test('frontmatter that the agent cannot use', async () => {
    const project = createRepository({
      '.claude/agents/a.md': '---\nname: a\n---\n',
      '.claude/agents/b.md': '---\nname: b\ndescription: "open\n---\n',
      '.claude/agents/fine.md': '---\r\nname: c\r\ndescription: Use when: asked\r\ntools: [Read]\r\n---\r\n',
      '.github/agents/fine.agent.md':
        '---\ndescription: d\nhandoffs:\n  - label: Plan it\n    prompt: Use: this\ntools:\n- Bash(git:*)\n---\n',
      '.claude/commands/fine.md': '---\nargument-hint: [file] [--all]\n---\n',
      '.claude/skills/c/SKILL.md': '---\ndescription: c\n\n# C\n',
      '.claude/skills/fine/SKILL.md': '---\ndescription: >-\n  Some: text\n---\n',
    });
    expect(await places(project)).toEqual(
      ['agents/a.md:1', 'agents/b.md:3', 'skills/c/SKILL.md:1'].map(
        (place) => `.claude/${place} invalid-frontmatter`,
      ),
    );
  });

  test('a skill with no description loads, so it earns only a note', async () => {
    const project = createRepository({
      '.claude/skills/a/SKILL.md': '# A\n',
      '.claude/skills/b/SKILL.md': '---\ndescription: [beta] Deploys: fast\n---\n',
    });
    expect(await checkRules(project.context)).toMatchObject({
      findings: [],
      notes: [{ path: '.claude/skills/a/SKILL.md', rule: 'no-description' }],
    });
  });

  test("a hook in a skill's frontmatter follows its script", async () => {
    const text =
      '---\ndescription: x\nhooks:\n  Stop:\n    - hooks:\n        - type: command\n          command: "./tools/a.sh"\n---\n';
    const project = createRepository({ '.claude/skills/x/SKILL.md': text, 'tools/a.sh': 'true\n' });
    move(project, 'tools/a.sh', 'tools/b.sh').commit();
    expect(await fixed(project, '.claude/skills/x/SKILL.md')).toBe(text.replace('a.sh', 'b.sh'));
  });

  test('an agent folder that is ignored or linked hides nothing', async () => {
    const project = createRepository({
      '.gitignore': '.claude/\nshared\n',
      ...filesNamed('src/a.ts', 'src/b.ts', 'shared/c.ts'),
    });
    remove(project, 'src/a.ts').write({
      '.claude/rules/a.md': 'See `src/a.ts` and [c](../../link/c/d.md).\n',
      '.agents/skills/x/SKILL.md': '---\nname: x\ndescription: y\n---\nSee `src/a.ts`.\n',
      '.claude/skills/keep': '',
    });
    symlinkSync('shared', project.path('link'));
    symlinkSync('../../.agents/skills/x', project.path('.claude/skills/x'));
    project.git('add', '--force', '.claude/skills/x');
    expect(await places(project)).toEqual([
      '.agents/skills/x/SKILL.md:5 stale-path',
      '.claude/rules/a.md:1 stale-path',
    ]);
  });

  test('an import loads with punctuation after it, and not with a bracket before it', async () => {
    const project = createRepository({
      'CLAUDE.md': '@a.md, **@b.md**\n\n(@a.md)\n\n(@c.md)\n\n@d.md。\n',
      ...filesNamed('a.md', 'b.md', 'c.md', 'd.md'),
    });
    expect(await places(project)).toEqual(['CLAUDE.md:5 broken-import', 'CLAUDE.md:7 broken-import']);
    expect(await fixed(move(project, 'b.md', 'docs/b.md'))).toContain('**@docs/b.md**');
  });

  test("the root's CLAUDE.md hides a nested AGENTS.md, unless something leads to it", async () => {
    const project = createRepository({
      'CLAUDE.md': 'For the site, read web/AGENTS.md.\n',
      'cli/CLAUDE.md': '@AGENTS.md\n',
      ...filesNamed('api/AGENTS.md', 'web/AGENTS.md', 'cli/AGENTS.md'),
    });
    expect(await places(project)).toEqual(['api/AGENTS.md:1 hidden-agents-md']);
  });
});

test('the command groups by cause, previews, writes and can be undone', () => {
  const text = '`old/a.ts`\n\n`old/b.ts`\n\n`old/c.ts`\n';
  const project = createRepository({ 'CLAUDE.md': text, ...filesNamed('old/a.ts', 'old/b.ts', 'old/c.ts') });
  move(project, 'old', 'lib').commit();
  const { stdout } = project.run(['rules', 'check']);
  expect(stdout).toContain('`old` was moved to `lib`. That affects 3 places: CLAUDE.md:1, 3, 5.');
  expect(stdout).toContain('Next: Run `wellkept rules fix --write`');
  expect(project.run(['rules', 'fix']).stdout).toMatch(/^diff --git[^]*\+`lib\/c.ts`\n$/);
  expect(project.read('CLAUDE.md')).toBe(text);
  expect(project.run(['rules', 'fix', '--write']).stdout).toContain('Rewrote 3 references in 1 file');
  expect(project.run(['rules', 'check']).status).toBe(0);
  project.run(['undo']);
  expect(project.read('CLAUDE.md')).toBe(text);
});
