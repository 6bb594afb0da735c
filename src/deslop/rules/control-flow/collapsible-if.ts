import type { Code } from '../../../code/code.ts';
import type { Branch } from '../../../code/facts.ts';
import { isCommented, lift } from '../../../code/rewrites.ts';
import { crossesWidth } from '../../../code/wrapping.ts';
import type { Instance } from '../../rule.ts';
import { codeRule, startsOnNewLine } from '../code-rule.ts';

/** Conditions that need brackets beside another, declare a name, or take several lines. */
const HARD_TO_JOIN = /\|\||\?\?| \? |:=| = |\n|\b(?:or|if|lambda|await|let|__name__)\b/;
const LONGEST_LINE = 100;

/** The `if` that is all of this one's body, where neither has an `else`. */
function innerOf(code: Code, outer: Branch | undefined): Branch | undefined {
  const [only, other] =
    outer && !outer.alternative && code.is(outer.consequence, 'block')
      ? code.statementsOf(outer.consequence)
      : [];
  const inner = only && !other ? code.branchOf(only) : undefined;
  return inner && code.is(inner.node, 'if') && !inner.alternative ? inner : undefined;
}

function judge(code: Code, outer: Branch, inner: Branch): Instance | undefined {
  const { lines } = code.source;
  const head = { start: outer.node.start, end: inner.condition.end };
  const isOdd = ({ node, condition, declares }: Branch): boolean =>
    declares || code.isConditional(node) || HARD_TO_JOIN.test(code.text(condition));
  if (isOdd(outer) || isOdd(inner) || isCommented(code, head) || !code.isStatement(outer.node))
    return undefined;
  const addition = ` ${code.vocabulary.and ?? '&&'} ${code.text(inner.condition)}`;
  const width = lines.textOf(lines.lineAt(outer.node.start)).length;
  if (width + addition.length > LONGEST_LINE) return undefined;
  const lifted = crossesWidth(code, width, width + addition.length)
    ? undefined
    : lift(code, inner.consequence, inner.node);
  const { end } = outer.condition;
  return {
    span: head,
    evidence: 'The inner `if` is all that the outer one holds, so they are one condition.',
    fix: lifted && { edits: [{ start: end, end, text: addition }, ...lifted], needsProof: true },
  };
}

export const collapsibleIf = codeRule({
  name: 'collapsible-if',
  category: 'obscured-control-flow',
  summary:
    'An `if` that holds nothing but another, where neither has an `else` and both conditions fit on one line. They ' +
    'are joined where that is proved to change nothing. They stay if a comment is in the way, or the file already nests that way.',
  find(file, code) {
    const pairs = code.all('if').flatMap((node) => {
      const outer = code.branchOf(node);
      const inner = innerOf(code, outer);
      return outer && inner ? { outer, inner } : [];
    });
    const inners = new Set(pairs.map(({ inner }) => inner.node));
    // Three levels or more belong to `deep-nesting`.
    const instances = pairs
      .filter(({ outer, inner }) => !inners.has(outer.node) && !innerOf(code, inner))
      .flatMap(({ outer, inner }) => judge(code, outer, inner) ?? []);
    const isHabit = instances.filter(({ span }) => !startsOnNewLine(file, span)).length > 1;
    return isHabit ? [] : instances.filter(({ span }) => file.isNew(span));
  },
});
