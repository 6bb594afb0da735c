import { parseSource } from '../languages/parse.ts';
import { languageAt } from '../languages/registry.ts';
import { haveSameSteps } from './compare.ts';
import type { TextsMentioning, Program } from './program.ts';
import { countUnreachable } from './prune.ts';

/** The repository around the file. */
export interface RepositoryText {
  /** For each word, the paths that hold it. A word that could not be looked up has no entry. */
  filesMentioning(words: readonly string[]): Promise<ReadonlyMap<string, readonly string[]>>;
  projectFile(path: string): string | undefined;
}

function searchBeside(path: string, others: RepositoryText): TextsMentioning {
  return async (word) => {
    const paths = (await others.filesMentioning([word])).get(word);
    const texts = paths?.filter((other) => other !== path).map((other) => others.projectFile(other));
    if (!texts?.every((text) => text !== undefined)) throw new Error(`Could not search for ${word}`);
    return texts;
  };
}

/** Lets go of each reachable name that the edit removes, provided that no other file uses it. */
async function mayRemoveNames(before: Program, after: Program, search?: TextsMentioning): Promise<boolean> {
  for (const [name, variable] of before.reachable?.names ?? []) {
    if (after.reachable?.names.has(name)) continue;
    if (!search || (await before.reachable?.isUsed(name, search))) return false;
    if (variable) variable.isPinned = false;
  }
  return true;
}

async function prove(path: string, texts: string[], search?: TextsMentioning): Promise<boolean> {
  const prover = await languageAt(path)?.proof?.();
  if (!prover) return false;
  const sources = await Promise.all(texts.map((text) => parseSource(path, text.replace(/^\uFEFF/, ''))));
  const [before, after] = sources.map((source) =>
    source.family === 'unparsable' ? undefined : prover.lower(source),
  );
  return (
    !!before &&
    !!after &&
    [...after.risks].every((risk) => before.risks.has(risk)) &&
    countUnreachable(after.root) <= countUnreachable(before.root) &&
    (await mayRemoveNames(before, after, search)) &&
    haveSameSteps(before, after)
  );
}

/**
 * Whether two versions of a file surely do the same, apart from what docs/proofs.md lists. False means only that no
 * proof was found. Without `others`, no name may go that another file could reach, such as a Python import.
 */
export async function proveEquivalent(
  path: string,
  before: string,
  after: string,
  others?: RepositoryText,
): Promise<boolean> {
  try {
    return await prove(path, [before, after], others && searchBeside(path, others));
  } catch {
    // The edit then needs a test, as it would with no prover.
    return false;
  }
}
