import { applyEdits, clash, type Edit } from '../../core/edits.ts';
import type { Draft } from './draft.ts';

const verdicts = new WeakMap<Draft, Map<string, boolean>>();

/** Whether the file surely does the same after these edits. The prover is loaded on first use. */
export async function isProved(draft: Draft, edits: readonly Edit[]): Promise<boolean> {
  if (edits.length === 0) return true;
  if (clash(edits) || draft.source.focus) return false;
  const known = verdicts.get(draft) ?? new Map<string, boolean>();
  const key = JSON.stringify(edits);
  const { path, text } = draft.source;
  const { proveEquivalent } = await import('../../proofs/index.ts');
  const verdict = known.get(key) ?? (await proveEquivalent(path, text, applyEdits(text, edits), draft));
  verdicts.set(draft, known.set(key, verdict));
  return verdict;
}

/** As many of the changes as are proved together. A set that is not proved is halved, so most files need one proof. */
export async function provedAmong<Change>(
  draft: Draft,
  changes: readonly Change[],
  editsOf: (some: readonly Change[]) => Edit[],
): Promise<Change[]> {
  const proved: Change[] = [];
  const attempt = async (some: readonly Change[]): Promise<void> => {
    if (await isProved(draft, editsOf([...proved, ...some]))) {
      proved.push(...some);
    } else if (some.length > 1) {
      await attempt(some.slice(0, some.length >> 1));
      await attempt(some.slice(some.length >> 1));
    }
  };
  await attempt(changes);
  return proved;
}
