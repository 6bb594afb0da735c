// What the rules that read the whole repository add to a check. Build first.
// npx tsx bench/repository-speed.ts [--files 100000] [--rounds 15] [FOLDER...]
// A FOLDER is a clone with a staged change, measured in place of the generated repository.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { RULES } from '../src/deslop/rules/index.ts';
import { git, modules, repository, stageDiff } from './speed/fixtures.ts';
import { execute, timeTogether, wellkept, type Command } from './speed/measure.ts';

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: { files: { type: 'string', default: '100000' }, rounds: { type: 'string', default: '15' } },
});

function generated(): string {
  const root = stageDiff(repository(modules(Number(values.files))), 5, 60);
  git(root, 'repack', '-adq');
  return root;
}

function seconds(command: Command): string {
  const start = performance.now();
  execute(command);
  return `${((performance.now() - start) / 1000).toFixed(1)} s`;
}

for (const root of positionals.length > 0 ? positionals : [generated()]) {
  const check = (rules: typeof RULES): Command =>
    wellkept(root, 'deslop', '--check', '--only', rules.map(({ name }) => name).join());
  const forget = (): void =>
    rmSync(join(root, '.git/wellkept/ledger/index'), { recursive: true, force: true });
  forget();
  const hook = seconds(wellkept(root, 'check', '--staged'));
  forget();
  const whole = seconds(check(RULES));
  const others = RULES.filter(({ readsRepository }) => !readsRepository);
  const [without, warm] = timeTogether(Number(values.rounds), check(others), check(RULES));
  const added = Math.round(100 * (warm / without - 1));
  console.log(`${root}: cold hook ${hook}, whole index ${whole}, warm ${without.toFixed(0)} ms + ${added}%`);
}
