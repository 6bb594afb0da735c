import { describe, expect, test } from 'vitest';
import { createRepository } from '../support/project.ts';
import { AGENTS, converse, copilot, pathWithWellkept } from './agents.ts';
import { followDeslop } from './skills.ts';
import { CLEAN, SLOP, succeed } from './support.ts';

const END_OF_TURN = 'wellkept checked what this turn changed';
const CLAUDE_PERMISSIONS = ['--allowedTools', 'Bash', 'Write', 'Skill', 'mcp__wellkept__filetree_find'];

async function repositoryFor(target: string) {
  const project = createRepository({
    '.wellkept.json': '{"hooks": {"stop": true, "feedback": true}}',
    '.filetree.json': '{"commit_guard": true}',
    'tax.py': '"""Holds the rate of sales tax."""\nRATE = 2\n',
  });
  const env = { ...process.env, PATH: pathWithWellkept() };
  await succeed(project.root, ['wellkept', 'install', target], env);
  await succeed(project.root, ['wellkept', 'filetree', 'init', '--no-wire'], env);
  return project.commit();
}

describe.each(Object.entries(AGENTS))('%s', (name, agent) => {
  test('runs the skill, the MCP server and all three hooks', async () => {
    // The user's own untracked work, from before the turn.
    const project = (await repositoryFor(name)).write({
      'total.py': SLOP,
      'mine.py': SLOP.replaceAll('total', 'mine'),
    });

    await converse(agent, project, { PATH: pathWithWellkept(), args: CLAUDE_PERMISSIONS }, function* () {
      const skill = (yield agent.loadSkill('deslop')).all;
      yield* followDeslop(agent, skill, '--uncommitted --path total.py');
      expect(project.read('total.py')).toBe(CLEAN);

      expect((yield [agent.mcpTool('filetree_find'), { query: 'sales tax' }]).result).toContain('tax.py');

      expect((yield agent.shell('git add total.py && git commit -m Total')).all).toContain(
        'would leave FILETREE.md out of date',
      );

      const written = yield agent.write(project.path('written.py'), SLOP.replaceAll('total', 'written'));
      expect(written.all).toMatch(/in what you just wrote:\s+- written\.py:2/);

      yield agent.shell(`printf '# Create the cache\\ncache = create_cache()\\n' > printed.py`);
      const [, told] = (yield undefined).all.split(END_OF_TURN);
      expect(told).toMatch(/printed\.py:1[^]*written\.py:2/);
      expect(told).not.toMatch(/- mine\.py/);
      // Hearing of this too would be a request after the script's end.
      yield agent.shell(`printf '# Create the queue\\nqueue = create_queue()\\n' > later.py`);
    });

    expect(project.git('log', '--format=%s', '-1')).toBe('Commit\n');
    const untracked = ['later.py', 'mine.py', 'printed.py', 'total.py', 'written.py'];
    expect(project.git('status', '--porcelain', '-uall')).toBe(
      untracked.map((path) => `?? ${path}\n`).join(''),
    );
  });

  test('works on for a teammate who has no wellkept', async () => {
    const project = await repositoryFor(name);
    await converse(agent, project, { args: CLAUDE_PERMISSIONS }, function* () {
      expect((yield agent.shell('ls')).result).toContain('tax.py');
    });
  });
});

test("Copilot works on with Claude Code's hooks and no wellkept", async () => {
  await converse(copilot, await repositoryFor('claude'), {}, function* () {
    expect((yield copilot.shell('ls')).result).toContain('tax.py');
  });
});
