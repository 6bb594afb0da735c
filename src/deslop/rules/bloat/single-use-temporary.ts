import type { Code } from '../../../code/code.ts';
import type { Binding, Node } from '../../../code/facts.ts';
import { deletion, isCommented } from '../../../code/rewrites.ts';
import { isAtom } from '../../../code/values.ts';
import { contains } from '../../../core/edits.ts';
import type { ChangedSource, Instance } from '../../rule.ts';
import { codeRule, isTestFile, startsOnNewLine } from '../code-rule.ts';
import { occurrencesOf } from './name-uses.ts';

const SAYS_TEMPORARY = /^(?:result|ret|retval|te?mp)\d?$/i;
const VAGUE = /^(?:[a-z]|res|val|value|out|output|data)$/;
/** The narrowest line that a formatter allows. */
const WIDTH = 79;

/** Whether the name is a filler, or only repeats the member that it is read from. */
function addsNothing(code: Code, { name, value }: Binding): boolean {
  return SAYS_TEMPORARY.test(name) || VAGUE.test(name) || code.text(value).endsWith(`.${name}`);
}

/** A written type converts or checks the value, and a literal or a function takes its type from where it stands. */
function isMovable(code: Code, { type, value }: Binding): boolean {
  const isTyped = type !== undefined && !code.vocabulary.hasStrictConditions;
  return (
    !isTyped && (isAtom(code, value) || code.operationOf(value) !== undefined || code.is(value, 'string'))
  );
}

/** Whether the value can stand at the use without brackets, and is then still the first thing that the statement does. */
function fits(code: Code, value: Node, use: Node, statement: Node): boolean {
  const before = code.text({ start: statement.start, end: use.start });
  // `&` also takes an address, which only a variable has.
  if (/[)?&]|\|\||!\(|\b(?:and|or|else|for|while|lambda|raise)\b/.test(before)) return false;
  const parent = code.parentOf(use);
  const call = code.enclosing(use, 'call');
  const whole = [
    code.branchOf(statement)?.condition,
    code.assignmentOf(statement)?.value,
    code.bindingOf(statement)?.value,
    ...((call && !code.enclosing(call, 'call') && code.callOf(call)?.args) || []),
  ];
  return (
    whole.includes(use) ||
    (isAtom(code, value) && parent !== undefined && code.operationOf(parent) !== undefined)
  );
}

/** The only use of the variable, if the first line of the next statement holds it. */
function soleUse(code: Code, binding: Binding, next: Node): Node | undefined {
  const routine = code.enclosing(binding.node, 'routine');
  const scope = code.scopeOf(binding);
  if (!routine || !scope) return undefined;
  const [, use, more] = code.variables(binding.name, scope);
  // A format string or a macro may name it too.
  const later = occurrencesOf(code, binding.name, { start: binding.node.end, end: scope.end });
  if (!use || more || later.length > 1 || code.enclosing(use, 'routine') !== routine) return undefined;
  const { lines } = code.source;
  return contains(next, use) && lines.lineAt(use.start) === lines.lineAt(next.start) ? use : undefined;
}

function judge(file: ChangedSource, code: Code, binding: Binding, next: Node): Instance | undefined {
  const { node, name, value } = binding;
  const { lines } = code.source;
  const line = lines.lineAt(node.start);
  if (lines.textOf(line).trim() !== code.text(node) || lines.lineAt(next.start) !== line + 1)
    return undefined;
  const span = { start: node.start, end: lines.endOf(line + 1) };
  if (
    !isMovable(code, binding) ||
    !addsNothing(code, binding) ||
    !file.isNew(span) ||
    isCommented(code, span)
  )
    return undefined;
  const use = soleUse(code, binding, next);
  if (!use || !fits(code, value, use, next)) return undefined;
  const text = code.text(value);
  const isOneLine = lines.lastLineOf(code.branchOf(next)?.condition ?? next) === line + 1;
  if (!isOneLine || lines.textOf(line + 1).length + text.length - name.length > WIDTH) return undefined;
  const edits = [deletion(lines.spanOf(line)), { start: use.start, end: use.end, text }];
  const evidence = `\`${name}\` is used once, on the next line, and its name adds nothing.`;
  return { span: node, evidence, fix: { edits, needsProof: true }, onlyIfProved: !SAYS_TEMPORARY.test(name) };
}

export const singleUseTemporary = codeRule({
  name: 'single-use-temporary',
  category: 'mechanical-bloat',
  summary:
    'A variable that only the next line uses, with a name such as `result` that adds nothing. It is inlined where ' +
    'that is proved to change nothing, and otherwise reported only if its name is `result`, `tmp` or the like.',
  find(file, code) {
    if (isTestFile(file)) return [];
    // A test names its result to set it apart from the assertion.
    const tests = code.find('tests');
    const blocks = code.all('block').filter((block) => !tests.some(({ node }) => contains(node, block)));
    return blocks.flatMap((block) =>
      code.statementsOf(block).flatMap((statement, at, statements) => {
        const next = statements[at + 1];
        const binding = next && startsOnNewLine(file, statement) ? code.bindingOf(statement) : undefined;
        return (binding && next && judge(file, code, binding, next)) ?? [];
      }),
    );
  },
});
