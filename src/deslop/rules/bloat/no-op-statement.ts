import type { Code } from '../../../code/code.ts';
import type { Node } from '../../../code/facts.ts';
import { deletion, isCommented, removeLines } from '../../../code/rewrites.ts';
import { booleanOf } from '../../../code/values.ts';
import type { Instance } from '../../rule.ts';
import { codeRule, judgeNew } from '../code-rule.ts';

/** In a function that returns values elsewhere, a bare `return` says that this path has none. */
function endsProcedure(code: Code, block: Node): boolean {
  const routine = code.routineAround(block);
  if (routine?.body !== block || !/^(?:void|None|Promise<void>)$/.test(routine.resultType ?? 'void'))
    return false;
  const exits = code.inside(block, 'exit').map((exit) => code.exitOf(exit));
  return exits.every((exit) => exit?.kind !== 'return' || !exit.value);
}

function needlessJump(code: Code, node: Node): Instance | undefined {
  const { kind, value } = code.exitOf(node) ?? {};
  const block = value ? undefined : code.enclosing(node, 'block');
  const previous = block && code.sibling(node, -1);
  if (!block || !previous || code.sibling(node, 1) || !code.isStatement(node)) return undefined;
  const loop = code.parentOf(block);
  const isLast =
    kind === 'continue'
      ? loop && code.loopOf(loop)?.body === block
      : kind === 'return' && endsProcedure(code, block);
  const isWholeBody = /^[a-z]*["']/i.test(code.text(previous)) || code.text(previous) === 'pass';
  if (!isLast || isWholeBody || isCommented(code, node) || code.isConditional(node)) return undefined;
  if (code.settlesType(node) || !code.canEndBlock(previous)) return undefined;
  const edits = removeLines(code, node);
  return { span: node, evidence: `The \`${kind}\` is where its block ends anyway.`, fix: edits && { edits } };
}

function isEmpty(code: Code, body: Node): boolean {
  return code.statementsOf(body).every((statement) => code.text(statement) === 'pass');
}

function emptyElse(code: Code, node: Node): Instance | undefined {
  const { consequence, alternative } = code.branchOf(node) ?? {};
  if (!consequence || !alternative || !code.is(alternative, 'block')) return undefined;
  if (!isEmpty(code, alternative)) return undefined;
  const { lines } = code.source;
  const span = { start: consequence.end, end: alternative.end };
  if (code.hasComment({ start: span.start, end: lines.endOf(lines.lastLineOf(span)) })) return undefined;
  // Inside an `if` without braces, the `else` keeps an outer one from attaching here.
  const outer = code.statementAround(node);
  const isBraced = code.is(consequence, 'block') && (code.isStatement(node) || outer?.end === node.end);
  return {
    span: alternative,
    evidence: 'The `else` is empty.',
    fix: isBraced ? { edits: [deletion(span)] } : undefined,
  };
}

/** Never fixed: not every condition has a plain opposite. */
function emptyFirstBranch(code: Code, node: Node): Instance | undefined {
  const { consequence, alternative } = code.branchOf(node) ?? {};
  if (!consequence || !code.is(alternative, 'block') || code.isElseIf(node) || isCommented(code, node))
    return undefined;
  return isEmpty(code, consequence)
    ? { span: node, evidence: 'The first branch is empty, and only the `else` does something.' }
    : undefined;
}

/** Never fixed: the name may be a setter's, or be made local by the assignment. */
function selfAssignments(code: Code, block: Node): Instance[] {
  // In a component, `items = items` tells the framework that the value has changed.
  if (code.source.family === 'script' && code.source.markup) return [];
  return code.statementsOf(block).flatMap((statement) => {
    const { target, value } = code.assignmentOf(statement) ?? {};
    if (!target || !value || !code.is(value, 'name') || code.text(target) !== code.text(value)) return [];
    if (code.routineAround(statement)?.body !== code.enclosing(statement, 'block')) return [];
    return [{ span: statement, evidence: `\`${code.text(target)}\` is assigned to itself.` }];
  });
}

/** Never fixed: one of the branches is likely a mistake. */
function idleCondition(code: Code, node: Node): Instance | undefined {
  const { condition, consequence, alternative } = code.branchOf(node) ?? {};
  if (!condition || !consequence || code.isElseIf(node) || isCommented(code, node)) return undefined;
  if (booleanOf(code, condition)) return { span: condition, evidence: 'The condition is always true.' };
  return alternative && code.text(consequence) === code.text(alternative)
    ? { span: node, evidence: 'Both branches are the same, so the condition decides nothing.' }
    : undefined;
}

/** `pass` under a docstring is left: many projects write an empty body that way. */
function needlessPlaceholder(code: Code, node: Node): Instance[] {
  const previous = code.sibling(node, -1);
  if (!previous || code.sibling(node, 1) || isCommented(code, node)) return [];
  if (
    code.inside(previous, 'string').some(({ start, end }) => start === previous.start && end === previous.end)
  )
    return [];
  const edits = removeLines(code, node);
  return [
    { span: node, evidence: `\`${code.text(node)}\` follows another statement.`, fix: edits && { edits } },
  ];
}

export const noOpStatement = codeRule({
  name: 'no-op-statement',
  category: 'mechanical-bloat',
  summary:
    'A bare `return` or `continue` where its block ends, an empty `else` and a needless `pass` are removed. ' +
    'An empty first branch, a variable assigned to itself, and a condition that decides nothing, are reported.',
  find(file, code) {
    return [
      ...judgeNew(file, code, 'exit', needlessJump),
      ...judgeNew(file, code, 'if', emptyElse),
      ...judgeNew(file, code, 'if', emptyFirstBranch),
      ...judgeNew(file, code, 'if', idleCondition),
      ...judgeNew(file, code, 'ternary', idleCondition),
      ...code.all('block').flatMap((block) => selfAssignments(code, block)),
      ...code.find('placeholders').flatMap((node) => needlessPlaceholder(code, node)),
    ];
  },
});
