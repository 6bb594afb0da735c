import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { applyEdits, sortSpans, type Span } from '../../core/edits.ts';
import { makeTemporaryFolder } from '../../core/temporary.ts';
import type { TestCommand } from '../../runners/index.ts';
import { parseSource } from '../../languages/parse.ts';
import { isOnlyCompiled, probeEdits, statementsIn } from '../../syntax/probes/index.ts';
import { splicesOf, type Proposal } from '../inspect/inspect.ts';
import type { Trials } from './trials.ts';
import { original, type Work } from './work.ts';

/** Where a proposal lies in one version of the file. */
interface Site extends Span {
  proposal: Proposal;
}

/** The proposals whose statements the test does not all execute, in this version of the file. */
async function unexecuted(
  trials: Trials,
  command: TestCommand,
  work: Work,
  text: string,
  sites: Site[],
): Promise<Proposal[]> {
  const source = await parseSource(work.path, text);
  if (source.family === 'unparsable') return sites.map(({ proposal }) => proposal);
  const folder = makeTemporaryFolder('probe');
  try {
    const markerOf = ({ start, end }: Span): string => join(folder, `${start}-${end}`);
    const statements = sites.map((site) => (isOnlyCompiled(source, site) ? [] : statementsIn(source, site)));
    const spans = [...new Map(statements.flat().map((span) => [markerOf(span), span])).values()];
    const probes = spans.map((span) => ({ span, markerFile: markerOf(span) }));
    const edits = probeEdits(source, probes).filter((edit) => edit !== undefined);
    // Whether the test passes is decided later, on the edited file without probes.
    if (edits.length > 0) await trials.run(command, 'probe', [work], () => applyEdits(text, edits));
    trials.put([work], original);
    const wasExecuted = (touched: Span[] = []): boolean =>
      touched.every((span) => existsSync(markerOf(span)));
    return sites.filter((_, at) => !wasExecuted(statements[at])).map(({ proposal }) => proposal);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

function sitesAfter(proposals: readonly Proposal[]): Site[] {
  const owners = new Map(proposals.map((proposal) => [proposal.splice, proposal]));
  let shift = 0;
  return sortSpans(splicesOf(proposals)).flatMap((splice) => {
    const [start, proposal] = [splice.start + shift, owners.get(splice)];
    shift += splice.text.length - (splice.end - splice.start);
    return proposal ? { start, end: start + splice.text.length, proposal } : [];
  });
}

/**
 * A judge's code edit that is not proved stays only if the test executes both what it removes and what it writes.
 * Returns the proposals for which that was shown, or nothing if the test cannot run.
 */
export async function executedProposals(
  trials: Trials,
  command: TestCommand,
  work: Work,
): Promise<Proposal[] | undefined> {
  const { proposals } = work.inspection;
  const { text } = work.target;
  const probed = proposals.filter(({ edit, isProved }) => edit !== 'comment' && !isProved);
  if (probed.length === 0) return [];
  const removed = probed.map((proposal) => ({ ...proposal.splice, proposal }));
  const runsBefore = trials.records.length;
  const missed = await unexecuted(trials, command, work, text, removed);
  if (trials.records.length > runsBefore && trials.lacksDependency) return undefined;

  const rest = proposals.filter((proposal) => !missed.includes(proposal));
  const written = sitesAfter(rest).filter(
    ({ proposal }) => probed.includes(proposal) && proposal.splice.text.trim() !== '',
  );
  if (written.length > 0)
    missed.push(...(await unexecuted(trials, command, work, applyEdits(text, splicesOf(rest)), written)));
  return probed.filter((proposal) => !missed.includes(proposal));
}
