import { Option, type Command } from 'commander';
import type { ExitCode } from '../exit-codes.ts';
import {
  alwaysJson,
  formatOption,
  jsonOption,
  positiveInteger,
  withExamples,
  withModelOptions,
} from '../options.ts';
import type { Session } from '../session.ts';

type Finish = (run: Promise<ExitCode>) => Promise<void>;

function defineWriting(filetree: Command, { terminal }: Session, finish: Finish): void {
  const init = filetree
    .command('init')
    .description('write the manifest, with summaries drafted from each file')
    .option('--force', 'start again although a manifest exists')
    .option('--wire', 'add a section on the manifest to CLAUDE.md or AGENTS.md')
    .option('--no-wire', 'leave those files alone, without asking')
    .addOption(jsonOption())
    .action((flags) =>
      finish(import('../filetree/write.ts').then(({ runInit }) => runInit(terminal, flags))),
    );
  withExamples(withModelOptions(init), [
    ['wellkept filetree init --wire', 'draft the manifest and point agents to it'],
    ['wellkept filetree init --model ollama/NAME', 'let a local model write the summaries'],
  ]);

  const update = filetree
    .command('update')
    .description('follow new, changed, moved and deleted files, and resolve a conflicted manifest')
    .option('--staged', 'describe the index, leaving out untracked files and unstaged edits')
    .addOption(
      new Option('--wire', 'add a section on the manifest to CLAUDE.md or AGENTS.md').conflicts('staged'),
    )
    .addOption(jsonOption())
    .action((flags) =>
      finish(import('../filetree/write.ts').then(({ runUpdate }) => runUpdate(terminal, flags))),
    );
  withExamples(withModelOptions(update), [
    ['wellkept filetree update', 'match the working tree'],
    ['wellkept filetree update --staged', 'match what is about to be committed'],
    ['wellkept filetree update --model ollama/NAME', 'also have the drafts reviewed'],
  ]);
}

function defineLint(filetree: Command, { terminal }: Session, finish: Finish): void {
  const lint = filetree
    .command('lint')
    .description('fail if the manifest does not match the files; writes nothing')
    .option('--staged', 'judge what is about to be committed')
    .option('--strict', 'fail on drafts too')
    .addOption(jsonOption())
    .addOption(formatOption())
    .action((flags) => finish(import('../filetree/lint.ts').then(({ runLint }) => runLint(terminal, flags))));
  withExamples(lint, [
    ['wellkept filetree lint --staged', 'in a pre-commit hook'],
    ['wellkept filetree lint --strict --format github', 'in CI'],
  ]);
}

function defineReview(filetree: Command, { terminal }: Session, finish: Finish): void {
  const plan = filetree
    .command('plan')
    .alias('todo')
    .description('print the files that need a summary or a review, as JSON for a coding agent')
    .option('--split', 'write the items to batch files that can be answered side by side')
    .addOption(new Option('--next', 'print only the first batch of open items').conflicts('split'))
    .option('--batch-size <n>', 'the most items in a batch (default: 25)', positiveInteger)
    .addOption(alwaysJson())
    .action((flags) =>
      finish(import('../filetree/review.ts').then(({ runPlan }) => runPlan(terminal, flags))),
    );
  withExamples(plan, [['wellkept filetree plan --split', 'one file for each sub-agent']]);

  const apply = filetree
    .command('apply')
    .description('check the answers to a plan and keep the good ones')
    .argument('[file...]', 'JSON answers; "-" or none reads standard input')
    .option('--diff', 'write nothing, and print the patch as the "diff" field')
    .addOption(alwaysJson())
    .action((files: string[], flags) =>
      finish(import('../filetree/review.ts').then(({ runApply }) => runApply(terminal, files, flags))),
    );
  withExamples(apply, [
    ['wellkept filetree apply part_*.json', 'each holds {"updates": [{"path", "summary"}]}'],
  ]);

  filetree
    .command('wire-target')
    .description('print, as JSON, whether CLAUDE.md and AGENTS.md point to the manifest')
    .addOption(alwaysJson())
    .action(() =>
      finish(import('../filetree/write.ts').then(({ runWireTarget }) => runWireTarget(terminal))),
    );
}

function defineQueries(filetree: Command, { terminal }: Session, finish: Finish): void {
  const find = filetree
    .command('find')
    .description('find the files, and the lines, that answer a question')
    .argument('<query...>', 'what you are looking for')
    .option('--in <dir>', 'search only this folder')
    .option('--limit <n>', 'the most results (default: 10)', positiveInteger)
    .addOption(jsonOption())
    .action((words: string[], flags) =>
      finish(import('../filetree/find.ts').then(({ runFind }) => runFind(terminal, words, flags))),
    );
  withExamples(find, [['wellkept filetree find "retry with backoff" --limit 5', 'the five likeliest files']]);

  const show = filetree
    .command('show')
    .description('print the manifest, folded to fit a number of tokens')
    .argument('[dir]', 'only this folder')
    .option('--budget <tokens>', 'the most tokens to print (default: 4000)', positiveInteger)
    .addOption(jsonOption())
    .action((dir: string | undefined, flags) =>
      finish(import('../filetree/show.ts').then(({ runShow }) => runShow(terminal, dir, flags))),
    );
  withExamples(show, [['wellkept filetree show src --budget 1000', 'an overview of one folder']]);
}

export function defineFiletree(program: Command, session: Session): void {
  const filetree = program
    .command('filetree')
    .description('keep FILETREE.md, one line on what each file is for');
  const finish: Finish = async (run) => session.finish(await run);
  for (const define of [defineWriting, defineLint, defineReview, defineQueries])
    define(filetree, session, finish);
  withExamples(filetree, [
    ['wellkept filetree init', 'write the manifest'],
    ['wellkept filetree update', 'bring it up to date'],
    ['wellkept filetree find "session store"', 'ask it a question'],
  ]);
}
