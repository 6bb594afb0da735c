import { FALSE, TRUE, block, type Term } from './term.ts';
import { VariableUsage } from './usage.ts';

function neverEnds(statement: Term): boolean {
  const { kind, parts } = statement;
  if (kind === 'block') return parts.some(neverEnds);
  return kind === 'if' ? parts.slice(1).every(neverEnds) : kind === 'return' || kind === 'jump';
}

function reachableCount({ kind, parts }: Term): number {
  const last = kind === 'block' || kind === 'body' ? parts.findIndex(neverEnds) : -1;
  return last < 0 ? parts.length : last + 1;
}

export function countUnreachable(term: Term): number {
  const own = term.parts.length - reachableCount(term);
  return term.parts.reduce((count, part) => count + countUnreachable(part), own);
}

function knownValue(term: Term | undefined, usage: VariableUsage): Term | undefined {
  return term && usage.isFixed(term) ? term.mention?.variable.value : undefined;
}

/** Only whether a condition holds matters, so `object && x` is `x` here and nowhere else. */
function foldCondition(condition: Term, usage: VariableUsage): Term {
  if (knownValue(condition, usage)?.isTruthy) return TRUE;
  const [left, right] = condition.parts;
  if (condition.kind !== 'and' || !left || !right) return condition;
  return foldCondition(left, usage).kind === 'true' ? right : condition;
}

/** A simpler term that does the same, or the term itself. */
function fold(term: Term, usage: VariableUsage): Term {
  const [first, second, third] = term.parts;
  if (!first) return term;
  if (term.kind === 'absent' && knownValue(first, usage)?.isPresent) return FALSE;
  if (term.kind === 'not' && first.kind === 'false') return TRUE;
  if (term.kind === 'if' && second && third) {
    const condition = foldCondition(first, usage);
    if (condition.kind === 'true') return block([second]);
    if (condition.kind === 'false') return block([third]);
    if (condition !== first) return { ...term, parts: [condition, second, third] };
  }
  if (term.kind !== 'block' && term.kind !== 'body' && term.kind !== 'members') return term;
  const isUnused = (part: Term): boolean =>
    part.kind === 'let' && usage.isRead(part, 0) && usage.isInert(part.parts[0] as Term);
  const parts = term.parts.slice(0, reachableCount(term)).filter((part) => !isUnused(part));
  return parts.length < term.parts.length ? { ...term, parts } : term;
}

function foldAll(term: Term, usage: VariableUsage): Term {
  const parts = term.parts.map((part) => foldAll(part, usage));
  return fold(parts.some((part, at) => part !== term.parts[at]) ? { ...term, parts } : term, usage);
}

/** Takes out unreachable statements, settled conditions and unused declarations, until none is left. */
export function prune(root: Term): { root: Term; usage: VariableUsage } {
  const usage = new VariableUsage(root);
  const folded = foldAll(root, usage);
  return folded === root ? { root, usage } : prune(folded);
}
