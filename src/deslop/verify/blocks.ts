import type { Block } from '../../core/errors.ts';
import { listSome, plural } from '../../core/text.ts';
import { editCommand } from '../diagnostics.ts';
import { NOT_EXECUTED } from '../inspect/inspect.ts';
import type { Run } from '../run.ts';
import type { Scope } from '../scope/request.ts';
import type { Failure } from './trials.ts';
import type { Withheld } from './withheld.ts';
import type { Work } from './work.ts';

const COMMENTS_ONLY = 'or use `--comments-only` to leave code alone';

function named(works: readonly Work[]): string {
  return listSome(works.map(({ path }) => path));
}

function missingTestBlock(where: string, why: string): Block {
  return {
    code: 'no-test',
    message: `The code edits ${where} were not kept: ${why.replace(/\.$/, '')}.`,
    remedy: `Add a test, name one with \`--test COMMAND\`, ${COMMENTS_ONLY}.`,
  };
}

function failureBlock(paths: string, { cause, command }: Failure): Block {
  if (cause === 'no-test') return missingTestBlock(`in ${paths}`, `\`${command}\` ran no test`);
  const explanations: Record<typeof cause, [why: string, remedy: string]> = {
    'broken-by-edit': [
      'passes without them and fails with them',
      'Put a "wellkept-ignore: reason" comment above that code',
    ],
    'already-failing': [
      'already failed before the edits',
      'Repair that test, name another with `--test COMMAND`',
    ],
    'lacks-dependency': [
      'already failed before the edits, since something that it needs is not installed',
      "Install the project's dependencies, name another test with `--test COMMAND`",
    ],
    'timed-out': ['hit the time limit', 'Raise `--test-timeout`, name a quicker test with `--test COMMAND`'],
  };
  const [why, remedy] = explanations[cause];
  return {
    code: 'test-failed',
    message: `The code edits in ${paths} were taken back: \`${command}\` ${why}.`,
    remedy: `${remedy}, ${COMMENTS_ONLY}.`,
  };
}

/** Whether the test said nothing about the code, so that a proof may stand in for it. */
export function couldNotRun({ cause }: Failure): boolean {
  return cause === 'no-test' || cause === 'lacks-dependency';
}

/** Why the run is blocked, if it is. Under `--verify proof` only a test that ran can block it. */
export function blockFor(run: Run, failures: readonly Failure[], works: readonly Work[]): Block | undefined {
  const ran = failures.find((failure) => !couldNotRun(failure));
  if (run.verify === 'proof' && !ran) return undefined;
  const worst = ran ?? failures[0];
  if (worst) {
    const alike = failures.filter(({ cause, command }) => cause === worst.cause && command === worst.command);
    return failureBlock(named(alike.map(({ work }) => work)), worst);
  }
  const places = works.flatMap(({ path, inspection }) =>
    (inspection.unexecuted ?? []).map((line) => `${path}:${line}`),
  );
  if (places.length > 0) return missingTestBlock(`proposed at ${listSome(places)}`, NOT_EXECUTED);
  const untested = works.filter(({ inspection }) => inspection.missingTest !== undefined);
  const reason = untested.length > 1 ? 'no covering test was found' : untested[0]?.inspection.missingTest;
  return reason === undefined ? undefined : missingTestBlock(`in ${named(untested)}`, reason);
}

interface Outcome {
  run: Run;
  scope: Scope;
  works: readonly Work[];
  withheld: Withheld;
  /** A judge or a person chose the edits. */
  isChosen: boolean;
}

/** A judge's or a person's choices are not in the scope's flags, so their command is left to the caller. */
function acceptingCommand({ run, scope, works, withheld, isChosen }: Outcome): string {
  if (isChosen) return '--verify proof';
  // The edits that were just made are not committed, and would block `--base`.
  const isLeftDirty = scope.name === 'base' && works.some(({ isEdited }) => isEdited);
  const left: Scope = isLeftDirty ? { ...scope, name: 'branch', paths: withheld.provedIn } : scope;
  return editCommand(left, { ...run.options, verify: 'proof' });
}

/** Adds what a proof would accept, and that the other edits were made: whoever reads only the block must know both. */
export function explained(block: Block, outcome: Outcome): Block {
  const { works, withheld } = outcome;
  const { proved, count } = withheld;
  const kept = works.filter(({ isEdited }) => isEdited).length;
  const share = `${proved} of ${plural(count, 'withheld edit')} ${proved === 1 ? 'is' : 'are'} proved to behave the same.`;
  const offer = `Accept the proved edits with \`${acceptingCommand(outcome)}\`.`;
  const sentences = [
    block.message,
    proved > 0 || block.code === 'no-test' ? share : '',
    kept > 0 ? `The other edits were made, in ${plural(kept, 'file')}.` : '',
  ];
  return {
    code: block.code,
    message: sentences.filter(Boolean).join(' '),
    remedy:
      proved > 0 ? `${offer} Or ${block.remedy.replace(/^./, (first) => first.toLowerCase())}` : block.remedy,
  };
}
