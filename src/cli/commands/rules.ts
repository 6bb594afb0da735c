import { InvalidArgumentError, Option, type Command } from 'commander';
import { TRANSFORMS, type Transform } from '../../instructions/format/style.ts';
import {
  alwaysJson,
  formatOption,
  jsonOption,
  positiveInteger,
  withBatchOptions,
  withExamples,
  withModelOptions,
  type OutputFlags,
} from '../options.ts';
import type { AddFlags } from '../rules/add.ts';
import type { AssessFlags } from '../rules/assess.ts';
import type { FixFlags } from '../rules/fix.ts';
import type { FormatFlags } from '../rules/format.ts';
import type { ApplyFlags, PlanFlags } from '../rules/questions.ts';
import type { Session } from '../session.ts';

const PATHS = ['[path...]', 'folders to search, or files of any name (default: the whole project)'] as const;

function transformList(value: string, earlier: Transform[] = []): Transform[] {
  const names = value.split(',').map((name) => TRANSFORMS.find((known) => known === name.trim()));
  if (!names.every((name) => name !== undefined))
    throw new InvalidArgumentError(`Choose from ${TRANSFORMS.join(', ')}.`);
  return [...earlier, ...names];
}

function withStyleOptions(command: Command): Command {
  return command
    .option('--only <transforms>', `apply only these: ${TRANSFORMS.join(',')}`, transformList)
    .option(
      '--min-words <n>',
      'the fewest words that a split may leave in a bullet (default: 8)',
      positiveInteger,
    );
}

function defineFormat(rules: Command, { terminal, finish }: Session): void {
  const command = rules
    .command('format')
    .description('split, space, nest and unwrap bullets, without changing a word')
    .argument(...PATHS)
    .addOption(new Option('--check', 'exit 1 if a file would change').conflicts(['diff', 'write', 'model']))
    .addOption(new Option('--diff', 'print the changes as a patch').conflicts('write'))
    .option('--write', 'write the changes without asking');
  withModelOptions(withStyleOptions(command).addOption(jsonOption()).addOption(formatOption())).action(
    async (paths: string[], flags: FormatFlags) =>
      finish(await (await import('../rules/format.ts')).runFormat(terminal, paths, flags)),
  );
  withExamples(command, [
    ['wellkept rules format', 'see the changes, then choose what to apply'],
    ['wellkept rules format --check', 'for CI'],
    ['wellkept rules format --write api/', 'format the rule files under one folder'],
    ['wellkept rules format --diff --only unwrap', 'preview one transform'],
  ]);
}

function defineCheck(rules: Command, { terminal, finish }: Session): void {
  const command = rules
    .command('check')
    .description('find stale paths, symbols and commands, and files that an agent will not read')
    .argument(...PATHS)
    .addOption(jsonOption())
    .addOption(formatOption())
    .action(async (paths: string[], flags: OutputFlags) =>
      finish(await (await import('../rules/check.ts')).runCheck(terminal, paths, flags)),
    );
  withExamples(command, [
    ['wellkept rules check', 'check every rule file'],
    ['wellkept rules check --format github', 'annotate a pull request'],
  ]);
}

function defineFix(rules: Command, { terminal, finish }: Session): void {
  const command = rules
    .command('fix')
    .description('rewrite the stale references whose new name is certain')
    .argument(...PATHS)
    .addOption(new Option('--diff', 'print the changes as a patch').conflicts('write'))
    .option('--write', 'write the changes without asking')
    .addOption(jsonOption())
    .action(async (paths: string[], flags: FixFlags) =>
      finish(await (await import('../rules/fix.ts')).runFix(terminal, paths, flags)),
    );
  withExamples(command, [
    ['wellkept rules fix', 'see the changes, then choose what to apply'],
    ['wellkept rules fix --write', 'follow a rename or a move in every instruction'],
  ]);
}

function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

function withRewriteOptions(command: Command): Command {
  return command
    .addOption(
      new Option('--write', "write a judge's rewrites that an earlier run has shown").conflicts('model'),
    )
    .option('--id <id>', 'only the rewrite with this id (repeatable)', collect);
}

function defineAssess(rules: Command, { terminal, finish }: Session): void {
  const assess = rules
    .command('assess')
    .description('show what each agent loads, and find repeated, drifted, needless and vague rules')
    .argument(...PATHS)
    .addOption(jsonOption());
  withModelOptions(withRewriteOptions(assess)).action(async (paths: string[], flags: AssessFlags) =>
    finish(await (await import('../rules/assess.ts')).runAssess(terminal, paths, flags)),
  );
  withExamples(assess, [
    ['wellkept rules assess', 'get advice on every rule file'],
    ['wellkept rules assess --model ollama/qwen3', 'also ask whether passages are true and agree'],
  ]);

  const plan = withBatchOptions(assess.command('plan'))
    .description('print what only a judge can decide, as JSON questions for a coding agent')
    .argument(...PATHS)
    .addOption(alwaysJson())
    .action(async (paths: string[], flags: PlanFlags) =>
      finish(await (await import('../rules/assess.ts')).runAssessPlan(terminal, paths, flags)),
    );
  withExamples(plan, [['wellkept rules assess plan --next', 'print the next batch of questions']]);

  const apply = withRewriteOptions(assess.command('apply'))
    .description('verify the answers to a plan, and preview or write their rewrites')
    .argument('[file...]', 'JSON answers; "-" or nothing reads standard input')
    .addOption(alwaysJson())
    .action(async (files: string[], flags: AssessFlags) =>
      finish(await (await import('../rules/assess.ts')).runAssessApply(terminal, files, flags)),
    );
  withExamples(apply, [['wellkept rules assess apply answers.json', 'preview']]);
}

function defineAdd(rules: Command, { terminal, finish }: Session): void {
  const command = rules
    .command('add')
    .description('check new rules, format them, and put each where its agent reads it')
    .argument('[file]', 'Markdown bullets or JSON; "-" or nothing reads standard input')
    .option(
      '--agent <name>',
      'claude, codex, cursor, copilot, gemini, windsurf or cline (default: the one in use)',
    )
    .option('--path <pattern>', 'only for files that match, from the root (repeatable)', collect)
    .option('--folder <folder>', 'only for work in this folder, from the root')
    .option('--section <heading>', 'the heading to put them under')
    .option('--write', 'write them without asking')
    .addOption(jsonOption())
    .action(async (file: string | undefined, flags: AddFlags) =>
      finish(await (await import('../rules/add.ts')).runAdd(terminal, file, flags)),
    );
  withExamples(command, [
    ['wellkept rules add draft.md', 'see where they would go, then choose'],
    ["wellkept rules add draft.md --path 'api/**' --write", 'add rules for some files only'],
  ]);
}

function defineQuestions(rules: Command, { terminal, finish }: Session): void {
  const plan = withBatchOptions(withStyleOptions(rules.command('plan')))
    .description('print the doubtful bullets as JSON questions for a coding agent')
    .argument(...PATHS)
    .addOption(alwaysJson())
    .action(async (paths: string[], flags: PlanFlags) =>
      finish(await (await import('../rules/questions.ts')).runPlan(terminal, paths, flags)),
    );
  withExamples(plan, [['wellkept rules plan api/ > plan.json', 'ask about the rule files under one folder']]);

  const apply = rules
    .command('apply')
    .description('verify the answers to a plan, and preview or write the result')
    .argument('[file...]', 'JSON answers; "-" or nothing reads standard input')
    .option('--write', 'write the changes')
    .option('--file <path>', 'change only this file of the plan (repeatable)', collect)
    .addOption(alwaysJson())
    .action(async (files: string[], flags: ApplyFlags) =>
      finish(await (await import('../rules/questions.ts')).runApply(terminal, files, flags)),
    );
  withExamples(apply, [
    ['wellkept rules apply answers.json', 'preview'],
    ['wellkept rules apply answers.json --write', 'write what was previewed'],
  ]);
}

export function defineRules(program: Command, session: Session): void {
  const rules = program.command('rules').description('format and check CLAUDE.md, AGENTS.md and their kin');
  for (const define of [defineFormat, defineCheck, defineFix, defineAssess, defineAdd, defineQuestions])
    define(rules, session);
  withExamples(rules, [
    ['wellkept rules format', 'tidy the bullets, after asking'],
    ['wellkept rules check', 'find instructions that no longer hold'],
  ]);
}
