import type { Code } from '../../../code/code.ts';
import type { Node } from '../../../code/facts.ts';
import { isUnderDirective, replace } from '../../../code/rewrites.ts';
import { booleanOf, isBoolean, isComparison, negated } from '../../../code/values.ts';
import { crossesWidth } from '../../../code/wrapping.ts';
import type { Edit } from '../../../core/edits.ts';
import type { Instance } from '../../rule.ts';
import { codeRule, judgeNew } from '../code-rule.ts';
import { booleanReturnsOf, type BooleanReturns } from './boolean-returns.ts';

/** The condition, or its opposite, as a boolean and no mere truthy value. */
function valueOf(code: Code, condition: Node, whenTrue: boolean, isKnownBoolean = false): string | undefined {
  if (code.text(condition).includes('\n')) return undefined;
  if (!whenTrue) return negated(code, condition);
  if (isKnownBoolean || isBoolean(code, condition)) return code.text(condition);
  const { toBoolean } = code.vocabulary;
  const canConvert =
    toBoolean &&
    isComparison(code, condition) &&
    !code.mentions(toBoolean).some((name) => code.isWritten(name));
  return canConvert ? `${toBoolean}(${code.text(condition)})` : undefined;
}

function returnEdits(
  code: Code,
  { branch, whenTrue, last, exit, literal, span }: BooleanReturns,
): Edit[] | undefined {
  if (!code.canReturnCondition(branch, exit)) return undefined;
  const value = valueOf(code, branch.condition, whenTrue, code.vocabulary.hasStrictConditions);
  if (value === undefined) return undefined;
  const text =
    code.text({ start: last.start, end: literal.start }) +
    value +
    code.text({ start: literal.end, end: last.end });
  const { lines } = code.source;
  const line = lines.lineAt(span.start);
  const before = lines.textOf(line).length;
  const after = lines.indentOf(line).length + text.length;
  // Without its braces and semicolon, the statement could run into what follows on its line.
  const endsLine = span.end === lines.endOf(lines.lastLineOf(span)) || text.endsWith(';');
  return endsLine && !(after > before && crossesWidth(code, before, after)) ? [{ ...span, text }] : undefined;
}

function returnsBoolean(code: Code, node: Node): Instance | undefined {
  const returns = booleanReturnsOf(code, node);
  if (!returns || code.hasComment(returns.span) || isUnderDirective(code, node)) return undefined;
  // The last of a run of checks reads best like the others.
  const previous = code.sibling(node, -1);
  if (
    previous &&
    code.inside(previous, 'exit').some((exit) => booleanOf(code, code.exitOf(exit)?.value) !== undefined)
  )
    return undefined;
  const edits = returnEdits(code, returns);
  // The opposite of a long condition reads worse than the guard.
  if (!edits && !returns.whenTrue) return undefined;
  return {
    span: returns.span,
    evidence: 'The branches return what the condition already says.',
    fix: edits && { edits },
  };
}

/** What a branch gives: its expression, or the value that it assigns to `target`. */
function outcomeOf(code: Code, body: Node): { target: string; value: boolean | undefined } {
  const [only, other] = code.statementsOf(body);
  const assignment = only && code.assignmentOf(only);
  return {
    target: assignment ? code.text(assignment.target) : '',
    value: other ? undefined : booleanOf(code, assignment?.value ?? only),
  };
}

function givesBoolean(code: Code, node: Node): Instance | undefined {
  const { condition, consequence, alternative, declares } = code.branchOf(node) ?? {};
  if (!condition || !consequence || !alternative || declares || code.hasComment(node)) return undefined;
  const [first, second] = [outcomeOf(code, consequence), outcomeOf(code, alternative)];
  if (first.value === undefined || second.value !== !first.value || first.target !== second.target)
    return undefined;
  const isTernary = code.is(node, 'ternary');
  if (!isTernary && (code.isElseIf(node) || booleanReturnsOf(code, node))) return undefined;
  const value = isTernary && !first.target ? valueOf(code, condition, first.value) : undefined;
  const edits = value === undefined ? undefined : replace(code, node, value);
  return {
    span: node,
    evidence: 'The branches give what the condition already says.',
    fix: edits && { edits },
  };
}

export const booleanBranch = codeRule({
  name: 'boolean-branch',
  category: 'mechanical-bloat',
  summary:
    'Branches that give `true` and `false` for a condition. Fixed when the result is surely the same boolean, ' +
    'and reported when the condition may be any truthy value.',
  find: (file, code) => [
    ...judgeNew(file, code, 'if', (_, node) => returnsBoolean(code, node) ?? givesBoolean(code, node)),
    ...judgeNew(file, code, 'ternary', givesBoolean),
  ],
});
