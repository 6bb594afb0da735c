import type { Code } from '../../../code/code.ts';
import type { Branch, Node } from '../../../code/facts.ts';
import { isCommented } from '../../../code/rewrites.ts';
import { booleanOf } from '../../../code/values.ts';
import type { Span } from '../../../core/edits.ts';
import type { ChangedSource } from '../../rule.ts';
import { startsOnNewLine } from '../code-rule.ts';

export interface DeadCode {
  span: Span;
  evidence: string;
  /** What to delete, if that surely changes nothing. */
  removable?: Span | undefined;
}

/** Whether a second test, straight after the first, must give the same answer. */
function isSteady(code: Code, { condition, declares }: Branch): boolean {
  return !declares && !/\(.*\)|\+\+|--|:=|<-|\b(?:await|yield)\b|[^=!<>]=(?!=)/s.test(code.text(condition));
}

/** The branches of an `else if` chain that come before this one. */
function chainBefore(code: Code, node: Node): Branch[] {
  const outer = code.enclosing(node, 'if');
  const chain: Branch[] = [];
  let link = outer && code.branchOf(outer);
  for (; link && link.node !== node; link = link.alternative && code.branchOf(link.alternative))
    chain.push(link);
  return outer && link ? [...chainBefore(code, outer), ...chain] : [];
}

/** The branches that were passed over just before this one: those of its chain, or a guard that exits. */
function passedBefore(code: Code, { node }: Branch): Branch[] {
  const chain = chainBefore(code, node);
  if (chain.length > 0) return chain;
  const previous = code.isStatement(node) ? code.sibling(node, -1) : undefined;
  const guard = previous && code.branchOf(previous);
  const last = guard && code.statementsOf(guard.consequence).at(-1);
  return guard && last && !guard.alternative && code.exitOf(last) && !code.isConditional(guard.node)
    ? [guard]
    : [];
}

function neverTaken(code: Code, { node, consequence, alternative, declares }: Branch): DeadCode | undefined {
  const statements = code.statementsOf(consequence);
  // `if False: yield` makes a generator, and `if False: import x` is there for a bundler or a type checker.
  if (/\b(?:yield|import|require|global|nonlocal|var)\b/.test(code.text(consequence))) return undefined;
  const callsOnly = statements.every(
    (statement) => code.callOf(statement) && !code.countsUnreached(statement),
  );
  const routine = code.enclosing(node, 'routine');
  // A compiler may refuse a variable that loses its last reader, or infer its type from it.
  const readsVariable = code
    .inside(consequence, 'name')
    .some((use) => code.variables(code.nameOf(use), routine).some((other) => code.isWritten(other)));
  const hasCompany = (code.sibling(node, -1) ?? code.sibling(node, 1)) !== undefined;
  const isSure =
    callsOnly &&
    !alternative &&
    !declares &&
    hasCompany &&
    code.isStatement(node) &&
    !(readsVariable && code.vocabulary.hasStrictConditions);
  return { span: node, evidence: 'The condition is never true.', removable: isSure ? node : undefined };
}

function judge(code: Code, node: Node): DeadCode | undefined {
  const branch = code.branchOf(node);
  if (!branch) return undefined;
  if (booleanOf(code, branch.condition) === false)
    return isCommented(code, node) ? undefined : neverTaken(code, branch);
  const condition = code.text(branch.condition);
  const passed = isSteady(code, branch) ? passedBefore(code, branch) : [];
  const at = passed.findIndex((other) => code.text(other.condition) === condition);
  if (at === -1 || !passed.slice(at).every((other) => isSteady(code, other))) return undefined;
  return {
    span: { start: node.start, end: branch.consequence.end },
    evidence: `The branch above already handles \`${condition}\`, so this one is never taken.`,
  };
}

export function deadBranches(file: ChangedSource, code: Code): DeadCode[] {
  return code.all('if').flatMap((node) => (startsOnNewLine(file, node) && judge(code, node)) || []);
}
