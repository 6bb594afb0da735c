import type { Limits } from '../inspect/gate.ts';
import { inspect, isSkipped, type FileInspection, type Judgment } from '../inspect/inspect.ts';
import type { Run } from '../run.ts';
import type { Target } from '../scope/targets.ts';

/** The edits that were not made for lack of a proof or a test. */
export interface Withheld {
  /** Applies to the files as the run leaves them. */
  patch: string;
  count: number;
  /** How many of them `--verify proof` would make, and in which files. */
  proved: number;
  provedIn: string[];
}

interface Planned {
  target: Target;
  judgment?: Judgment;
  limits?: Limits;
  inspection: FileInspection;
}

export async function patchFor({ path, encoding }: Target, before: string, after: string): Promise<string> {
  const { unifiedDiff } = await import('../../core/patch.ts');
  const mark = encoding === 'utf-8-bom' ? '\uFEFF' : '';
  return unifiedDiff(path, mark + before, mark + after);
}

function codeEditsIn({ findings }: FileInspection): number {
  return findings.filter(({ edit }) => edit && edit !== 'comment').length;
}

/** Plans each file again with a lower bar. An edit that a test or the type checker refuted stays out. */
export async function withheldFrom(run: Run, files: readonly Planned[]): Promise<Withheld> {
  const withheld: Withheld = { patch: '', count: 0, proved: 0, provedIn: [] };
  for (const { target, judgment, limits, inspection } of files) {
    const { findings, proposals, missingTest } = inspection;
    if (!findings.some(({ unmade }) => unmade) && proposals.length === (judgment?.proposals.length ?? 0))
      continue;
    const under = async (bar: Limits['bar']): Promise<FileInspection> => {
      const other = await inspect(run, target, { judgment, limits: { ...limits, bar } });
      return isSkipped(other) ? inspection : other;
    };
    const all = await under('none');
    withheld.patch += await patchFor(target, inspection.text, all.text);
    const proved =
      run.verify === 'test' && missingTest !== undefined && !limits?.bar
        ? codeEditsIn(await under('proof')) - codeEditsIn(inspection)
        : 0;
    withheld.count += Math.max(codeEditsIn(all) - codeEditsIn(inspection), proved);
    withheld.proved += proved;
    if (proved > 0) withheld.provedIn.push(target.path);
  }
  return withheld;
}
