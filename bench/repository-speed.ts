// What the rules that read the whole repository add to a check. Build first.
// npx tsx bench/repository-speed.ts [--files 100000] [--rounds 15] [FOLDER...]
// A FOLDER is a scratch clone with a staged change, measured in place of the generated repository.
import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { RULES } from '../src/deslop/rules/index.ts';
import { git, modules, repository, stageDiff } from './speed/fixtures.ts';
import { execute, median, wellkept, type Command } from './speed/measure.ts';

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: { files: { type: 'string', default: '100000' }, rounds: { type: 'string', default: '15' } },
});

function generated(): string {
  const root = stageDiff(repository(modules(Number(values.files))), 5, 60);
  git(root, 'repack', '-adq');
  return root;
}

/** In seconds. Processor time includes git's, and means something on a busy machine too. */
function time({ argv, cwd }: Command): { wall: number; processor: number } {
  const script = 'TIMEFORMAT="%R %U %S"; time "$@"';
  const { stderr } = execute({ argv: ['bash', '-c', script, 'bash', ...argv], cwd });
  const [wall = 0, user = 0, system = 0] = stderr.trim().split(/\s/).slice(-3).map(Number);
  return { wall, processor: user + system };
}

for (const root of positionals.length > 0 ? positionals : [generated()]) {
  const check = (rules: typeof RULES): Command =>
    wellkept(root, 'deslop', '--check', '--only', rules.map(({ name }) => name).join());
  const [all, others] = [check(RULES), check(RULES.filter(({ readsRepository }) => !readsRepository))];
  const [cache, older] = [join(root, '.git/wellkept/ledger/index'), join(root, '.git/older-index')];
  const forget = (folder = cache): void => rmSync(folder, { recursive: true, force: true });
  console.log(root);
  forget();
  console.log('  cold hook', time(wellkept(root, 'check', '--staged')));

  forget();
  git(root, 'reset', '--soft', 'HEAD~');
  console.log('  whole index', time(all));
  git(root, 'reset', '--soft', 'ORIG_HEAD');
  cpSync(cache, older, { recursive: true });
  console.log('  warm hook', time(wellkept(root, 'check', '--staged')));
  const rounds = Array.from({ length: Number(values.rounds) }, () => {
    forget();
    cpSync(older, cache, { recursive: true });
    return { without: time(others), 'after a commit': time(all), warm: time(all) };
  });
  forget(older);
  for (const clock of ['wall', 'processor'] as const) {
    const without = median(rounds.map((round) => round.without[clock]));
    const added = (['warm', 'after a commit'] as const).map(
      (name) =>
        `${name} ${Math.round(100 * (median(rounds.map((round) => round[name][clock])) / without - 1))}%`,
    );
    console.log(`  ${clock}: ${without.toFixed(2)} s without these rules, which add: ${added.join(', ')}`);
  }
}
