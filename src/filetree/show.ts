import type { RunContext } from '../core/context.ts';
import { WellkeptError } from '../core/errors.ts';
import { folderOf } from '../core/paths.ts';
import { openRepository } from '../git/repository.ts';
import { warnIfInterrupted } from '../workspace/interrupted.ts';
import { foldersMeant, isBelow } from './files/folders.ts';
import { rateFiles } from './files/importance.ts';
import { fold, tokensOf, unfolded } from './manifest/fold.ts';
import type { Entry } from './manifest/model.ts';
import { readState } from './drift/state.ts';

export interface ShowOptions {
  /** From the working folder, or else from the root. The whole repository by default. */
  dir?: string;
  /** In tokens; 4,000 by default. */
  budget?: number;
}

export interface ShowReport {
  /** From the root; empty for the root itself. */
  dir: string;
  text: string;
  /** An estimate for `text`. */
  tokens: number;
  /** Files below `dir`, and how many of them `text` names. */
  total: number;
  shown: number;
}

const DEFAULT_BUDGET = 4000;

function entriesBelow(all: readonly Entry[], dir: string): Entry[] {
  return all.filter(({ path }) => isBelow(dir, path));
}

function textOf(lines: readonly string[]): string {
  return lines.map((line) => `${line}\n`).join('');
}

/** The manifest, or one folder of it, folded to fit a number of tokens. */
export async function showFiletree(
  context: RunContext,
  { dir, budget = DEFAULT_BUDGET }: ShowOptions = {},
): Promise<ShowReport> {
  const repository = await openRepository(context);
  await warnIfInterrupted(repository, context);
  const { stored, config } = await readState(repository, context, 'worktree');
  if (!stored.exists)
    throw new WellkeptError(`There is no ${config.manifest_path}.`, 'Run `wellkept filetree init`.');

  const all = [...stored.entries.values()];
  const top = foldersMeant(context, repository, dir).find(
    (meaning) => meaning === '' || entriesBelow(all, meaning).length > 0,
  );
  if (top === undefined) {
    throw new WellkeptError(
      `${config.manifest_path} lists nothing in ${dir}.`,
      'Run `wellkept filetree show` to see its folders.',
    );
  }
  const entries = entriesBelow(all, top);
  const listing = { top: stored.entries.has(top) ? folderOf(top) : top, entries, folders: stored.folders };
  const whole = entries.length <= budget ? unfolded(listing) : undefined;
  const { lines, shown } =
    whole && tokensOf(textOf(whole)) <= budget
      ? { lines: whole, shown: entries.length }
      : fold(listing, await rateFiles(repository, [...stored.entries.keys()]), budget);
  const text = textOf(lines);
  const tokens = tokensOf(text);
  if (tokens > budget) {
    throw new WellkeptError(
      `Not even one heading fits a budget of ${budget}.`,
      `Give a --budget of ${tokens} or more.`,
    );
  }
  return { dir: top, text, tokens, total: entries.length, shown };
}
