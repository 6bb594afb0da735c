import { initFiletree, inspectWiring, type InitOptions } from '../../filetree/init.ts';
import { updateFiletree } from '../../filetree/update.ts';
import { EXIT, type ExitCode } from '../exit-codes.ts';
import { judgeFrom } from '../model.ts';
import type { ModelFlags, OutputFlags } from '../options.ts';
import { reportBlocked } from '../output/blocked.ts';
import { printable, type Terminal } from '../terminal.ts';
import { describeInit, describeUpdate } from './report.ts';

type Flags = ModelFlags & OutputFlags;
type Choices = Pick<InitOptions, 'force' | 'wire'>;

/** Asks what the flags leave open, before any lock is taken. Undefined when the user backs out. */
async function askChoices(terminal: Terminal, { force, wire }: Choices): Promise<Choices | undefined> {
  const { manifest_path, manifest_exists, unwired } = await inspectWiring({ cwd: terminal.context.cwd });
  const { confirm, isCancel } = await import('@clack/prompts');
  const name = printable(manifest_path);
  if (manifest_exists && !force) {
    const message = `${name} exists. Overwrite it, and lose its summaries?`;
    if ((await confirm({ message, initialValue: false })) !== true) return undefined;
  }
  if (wire !== undefined || unwired.length === 0) return { force: force ?? manifest_exists, wire };
  const answer = await confirm({ message: `Add a short section on ${name} to ${unwired.join(' and ')}?` });
  return isCancel(answer) ? undefined : { force: force ?? manifest_exists, wire: answer };
}

export async function runInit(terminal: Terminal, flags: Flags & Choices): Promise<ExitCode> {
  const judge = await judgeFrom(flags, terminal);
  const choices = terminal.isInteractive && !flags.json ? await askChoices(terminal, flags) : flags;
  if (!choices) {
    terminal.print(
      'Nothing was written. `wellkept filetree update` keeps the summaries of an existing manifest.',
    );
    return EXIT.done;
  }
  const report = await initFiletree(terminal.context, { force: choices.force, wire: choices.wire, judge });
  if (report.status === 'BLOCKED') return reportBlocked(terminal, report, flags);
  const unwired =
    choices.wire === undefined ? (await inspectWiring({ cwd: terminal.context.cwd })).unwired : [];
  if (flags.json) terminal.printJson(report);
  else terminal.printLines(describeInit(report, unwired).map(printable));
  return EXIT.done;
}

export async function runUpdate(
  terminal: Terminal,
  flags: Flags & { staged?: boolean; wire?: boolean },
): Promise<ExitCode> {
  const report = await updateFiletree(terminal.context, {
    staged: flags.staged,
    wire: flags.wire,
    judge: await judgeFrom(flags, terminal),
  });
  if (report.status === 'BLOCKED') return reportBlocked(terminal, report, flags);
  if (flags.json) terminal.printJson(report);
  else terminal.printLines(describeUpdate(report).map(printable));
  return EXIT.done;
}

export async function runWireTarget(terminal: Terminal): Promise<ExitCode> {
  terminal.printJson(await inspectWiring(terminal.context));
  return EXIT.done;
}
