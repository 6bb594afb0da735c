import type { Code } from '../../../code/code.ts';
import type { Binding, Node } from '../../../code/facts.ts';
import { deletion, isCommented } from '../../../code/rewrites.ts';
import { isAtom } from '../../../code/values.ts';
import { contains } from '../../../core/edits.ts';
import type { ChangedSource, Instance } from '../../rule.ts';
import { codeRule, isTestFile, startsOnNewLine } from '../code-rule.ts';
import { occurrencesOf } from './name-uses.ts';

const SAYS_NOTHING = /^(?:result|res|ret|retval|te?mp|val|value|out|output|data)\d?$/i;
/** The narrowest line that a formatter allows. */
const WIDTH = 79;

/** Whether the name is a filler, or only repeats the member that it is read from. */
function addsNothing(code: Code, { name, value }: Binding): boolean {
  return SAYS_NOTHING.test(name) || code.text(value).endsWith(`.${name}`);
}

/** Whether any expression can stand there without brackets: as an argument, a condition or an assigned value. */
function standsAlone(code: Code, use: Node, statement: Node): boolean {
  const call = code.enclosing(use, 'call');
  const whole = [
    code.branchOf(statement)?.condition,
    code.assignmentOf(statement)?.value,
    code.bindingOf(statement)?.value,
  ];
  const isOuterArgument =
    call !== undefined && !code.enclosing(call, 'call') && code.callOf(call)?.args.includes(use) === true;
  return whole.includes(use) || isOuterArgument;
}

function judge(file: ChangedSource, code: Code, binding: Binding, next: Node): Instance | undefined {
  const { node, name, value } = binding;
  const { lines } = code.source;
  const line = lines.lineAt(node.start);
  const scope = code.enclosing(node, 'routine');
  if (!scope || !addsNothing(code, binding) || lines.lineAt(next.start) !== line + 1) return undefined;
  const span = lines.spanOf(line, line + 1);
  if (
    lines.textOf(line).trim() !== code.text(node) ||
    !file.isNew(span) ||
    isCommented(code, { ...span, end: span.end - 1 })
  )
    return undefined;
  const [, use, more] = code.variables(name, code.scopeOf(binding) ?? scope);
  if (
    !use ||
    more ||
    !contains(span, use) ||
    use.start < next.start ||
    code.enclosing(use, 'routine') !== scope
  )
    return undefined;
  if (
    occurrencesOf(code, name, { start: next.start, end: scope.end }).some((word) =>
      code.inside(scope, 'string').some((text) => contains(text, word)),
    )
  )
    return undefined;
  // A written type converts or checks the value, and a literal or a function takes its type from where it stands.
  const isTyped = binding.type !== undefined && !code.vocabulary.hasStrictConditions;
  if (
    isTyped ||
    !(isAtom(code, value) || code.operationOf(value)) ||
    code.loopOf(next) ||
    !standsAlone(code, use, next)
  )
    return undefined;
  const text = code.text(value);
  if (
    lines.textOf(line + 1).length + text.length - name.length > WIDTH ||
    (/[([{,]$/.test(lines.textOf(line + 1)) && !code.branchOf(next))
  )
    return undefined;
  const edits = [deletion(lines.spanOf(line)), { start: use.start, end: use.end, text }];
  return {
    span: node,
    evidence: `\`${name}\` is used once, on the next line, and its name adds nothing.`,
    fix: { edits, needsProof: true },
  };
}

export const singleUseTemporary = codeRule({
  name: 'single-use-temporary',
  category: 'mechanical-bloat',
  summary:
    'A variable that only the next line uses, with a name such as `result` that adds nothing. It is inlined where ' +
    'that is proved to change nothing, and otherwise reported.',
  find(file, code) {
    if (isTestFile(file)) return [];
    return code.all('block').flatMap((block) =>
      code.statementsOf(block).flatMap((statement, at, statements) => {
        const next = statements[at + 1];
        const binding = next && startsOnNewLine(file, statement) ? code.bindingOf(statement) : undefined;
        return (binding && next && judge(file, code, binding, next)) ?? [];
      }),
    );
  },
});
