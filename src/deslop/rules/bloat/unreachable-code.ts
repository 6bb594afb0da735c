import type { Code } from '../../../code/code.ts';
import type { Node } from '../../../code/facts.ts';
import { isCommented, removeLines } from '../../../code/rewrites.ts';
import { writesIn } from '../../../code/values.ts';
import { contains, type Span } from '../../../core/edits.ts';
import type { Instance } from '../../rule.ts';
import { codeRule, isTestFile } from '../code-rule.ts';

/** More than this is likelier a mistaken exit than leftovers. */
const MOST_REMOVED = 2;

/** Whether a variable or an import would lose its last reader, which some compilers refuse. */
function orphansAName(code: Code, dead: Span, scope: Node | undefined): boolean {
  return code.inside(dead, 'name').some((use) => {
    const name = code.nameOf(use);
    const isLocal = scope !== undefined && writesIn(code, scope, name).length > 0;
    if (!code.isVariable(use) || !(isLocal || code.vocabulary.refusesUnusedImports)) return false;
    const isLiveRead = (other: Node): boolean =>
      !contains(dead, other) && code.isVariable(other) && !code.isWritten(other);
    return !code.mentions(name, isLocal ? scope : undefined).some(isLiveRead);
  });
}

function judge(code: Code, block: Node): Instance[] {
  const statements = code.statementsOf(block);
  const index = statements.findIndex((statement) => code.exitOf(statement) && !code.isConditional(statement));
  const exit = statements[index];
  const dead = exit ? statements.slice(index + 1) : [];
  const [first] = dead;
  if (
    !exit ||
    !first ||
    dead.some((statement) => code.countsUnreached(statement) || code.settlesType(statement))
  )
    return [];
  // Many styles end every case of a switch with `break`.
  if (code.exitOf(first)?.kind === 'break' && dead.length === 1) return [];
  const span = { start: first.start, end: (dead.at(-1) ?? first).end };
  // What follows a bare `return` may be the value that it was meant to have.
  const { kind, value } = code.exitOf(exit) ?? {};
  const isLeftover =
    (value !== undefined || kind !== 'return') &&
    dead.length <= MOST_REMOVED &&
    dead.every((statement) => code.callOf(statement) ?? code.exitOf(statement)) &&
    !isCommented(code, span) &&
    !orphansAName(code, span, code.enclosing(block, 'routine'));
  const edits = isLeftover ? removeLines(code, span) : undefined;
  const evidence = `Nothing runs after the ${kind} above.`;
  return [{ span, evidence, fix: edits && { edits } }];
}

export const unreachableCode = codeRule({
  name: 'unreachable-code',
  category: 'mechanical-bloat',
  summary:
    'Statements after a return, throw or jump. One or two calls or exits are removed; more is reported, since ' +
    'the exit may be the mistake.',
  find(file, code) {
    // A test may mark a line to show that it is never reached.
    if (isTestFile(file)) return [];
    return code.all('block').flatMap((block) => judge(code, block));
  },
});
