import { Option, type Command } from 'commander';
import type { DeslopFlags } from '../deslop/flags.ts';
import {
  alwaysJson,
  formatOption,
  jsonOption,
  positiveInteger,
  withBatchOptions,
  withExamples,
  withModelOptions,
} from '../options.ts';
import type { Session } from '../session.ts';

function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

/** A missing or repeated branch is the job's to refuse, as BLOCKED. */
function branchOption(flags: string, description: string): Option {
  return new Option(flags, description).preset('').argParser(collect);
}

function withScope(command: Command): Command {
  return command
    .argument(
      '[words...]',
      'the scope in plain words: staged, unstaged, uncommitted, against BRANCH, since BRANCH',
    )
    .option('--staged', 'the staged diff (the default)')
    .option('--unstaged', 'the unstaged diff')
    .option('--uncommitted', 'all that is not committed, untracked files included')
    .addOption(branchOption('--base [branch]', 'the commits of BRANCH...HEAD'))
    .addOption(branchOption('--branch [branch]', 'the commits since BRANCH, and all that is not committed'))
    .option('--whole', 'every line of the files under --path')
    .option('--path <path>', 'only this file or folder; may be repeated', collect);
}

function withVerification(command: Command): Command {
  return command
    .option('--comments-only', 'leave code alone, so that no test is needed')
    .option(
      '--only <rules>',
      'only these rules or categories, separated by commas',
      (names: string, earlier: string[] = []) => [...earlier, ...names.split(',').map((name) => name.trim())],
    )
    .addOption(
      new Option(
        '--verify <how>',
        'with "proof", a code edit that is proved equivalent needs no test',
      ).choices(['test', 'proof']),
    )
    .option('--test <command>', 'a shell command that covers the code edits, in place of the tests found')
    .option('--test-timeout <seconds>', 'the time limit for one test run (default: 600)', positiveInteger);
}

export function defineDeslop(program: Command, { terminal, finish }: Session): void {
  const deslop = withScope(program.command('deslop'))
    .description('remove generated clutter from one git diff, without changing behaviour')
    .enablePositionalOptions()
    .addOption(
      new Option('--check', 'only report; exit 1 if there is something to fix').conflicts(['diff', 'model']),
    )
    .option('--diff', 'print the edits as a patch for `git apply`, and change nothing')
    .addOption(
      new Option('--review', 'go through the findings, and choose with one key each').conflicts([
        'check',
        'diff',
        'model',
        'json',
        'format',
      ]),
    )
    .option('--strict', 'with --check, also fail on findings that need review');
  withModelOptions(withVerification(deslop))
    .addOption(jsonOption())
    .addOption(formatOption())
    .action(async (words: string[], flags: DeslopFlags) =>
      finish(await (await import('../deslop/clean.ts')).runDeslop(terminal, words, flags)),
    );
  withExamples(deslop, [
    ['wellkept deslop', 'clean the staged diff, and stage the edits'],
    ['wellkept deslop --uncommitted --diff', 'preview the edits to all that an agent just did'],
    ['wellkept deslop --base origin/main --check', 'gate a branch in CI'],
    ['wellkept deslop --test "make test"', 'verify code edits with your own command'],
  ]);

  const plan = withBatchOptions(withScope(deslop.command('plan')))
    .description('print one question for each hunk, as JSON for a coding agent')
    .option('--again', 'forget the saved answers')
    .addOption(alwaysJson())
    .action(async (words: string[], _: unknown, command: Command) =>
      finish(
        await (await import('../deslop/questions.ts')).runPlan(terminal, words, command.optsWithGlobals()),
      ),
    );
  withExamples(plan, [['wellkept deslop plan against main', 'ask about the commits of this branch']]);

  const apply = withVerification(deslop.command('apply'))
    .description("verify an agent's answers, and make the edits once all are in")
    .argument('[files...]', 'JSON answers; "-" or none for standard input')
    .option('--plan <fingerprint>', 'use the answers that are saved for this plan, and read none')
    .option('--diff', 'preview the edits in the "diff" field, and change nothing')
    .addOption(alwaysJson())
    .action(async (files: string[], _: unknown, command: Command) =>
      finish(
        await (await import('../deslop/questions.ts')).runApply(terminal, files, command.optsWithGlobals()),
      ),
    );
  withExamples(apply, [['wellkept deslop apply answers.json --diff', 'see what the answers would change']]);
}
