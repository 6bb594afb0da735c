import type { Code } from '../../../code/code.ts';
import type { Binding, Exit, Node } from '../../../code/facts.ts';
import { isUnderDirective } from '../../../code/rewrites.ts';
import { mayRewrap } from '../../../code/wrapping.ts';
import type { Edit } from '../../../core/edits.ts';
import { isUnit } from '../../comments/substance.ts';
import { wordsIn } from '../../comments/words.ts';
import type { Instance } from '../../rule.ts';
import { codeRule } from '../code-rule.ts';

interface Temporary {
  binding: Binding;
  statement: Node;
  exit: Exit;
  returned: Node;
}

function temporaryReturnedBy(code: Code, statement: Node, previous: Node): Temporary | undefined {
  const binding = code.bindingOf(previous);
  const exit = binding && code.exitOf(statement);
  if (!binding || exit?.kind !== 'return' || !exit.value) return undefined;
  return code.text(exit.value) === binding.name
    ? { binding, statement, exit, returned: exit.value }
    : undefined;
}

/** The temporaries whose variable has no other use. Python's branches may each return the same one. */
function temporariesIn(code: Code): Temporary[] {
  const byScope = new Map<Node, Map<string, Temporary[]>>();
  for (const block of code.all('block')) {
    const [previous, last] = code.statementsOf(block).slice(-2);
    const temporary = previous && last && temporaryReturnedBy(code, last, previous);
    const scope = temporary && code.scopeOf(temporary.binding);
    if (!temporary || !scope || code.exposesVariables(code.enclosing(block, 'routine') ?? scope)) continue;
    const byName = byScope.get(scope) ?? new Map<string, Temporary[]>();
    const sameName = byName.get(temporary.binding.name) ?? [];
    sameName.push(temporary);
    byScope.set(scope, byName.set(temporary.binding.name, sameName));
  }
  return [...byScope].flatMap(([scope, byName]) =>
    [...byName].flatMap(([name, all]) => (code.variables(name, scope).length === 2 * all.length ? all : [])),
  );
}

/** A comment beside either statement, or a tool's comment above them, may be about the variable. */
function isCommented(code: Code, { binding: { node, value }, statement }: Temporary): boolean {
  const { lines } = code.source;
  const line = lines.lineAt(node.start);
  return (
    code.hasComment({ start: lines.startOf(line), end: value.start }) ||
    code.hasComment({ start: value.end, end: lines.endOf(lines.lastLineOf(statement)) }) ||
    isUnderDirective(code, node)
  );
}

function givesUnit(code: Code, { node, name, value }: Binding): boolean {
  const units = wordsIn(name).filter(isUnit);
  const known =
    units.length > 0 ? wordsIn(`${code.routineAround(node)?.name ?? ''} ${code.text(value)}`) : [];
  return units.some((unit) => !known.includes(unit));
}

function keepsLayout(code: Code, { node, value }: Binding, keyword: string): boolean {
  const { lines } = code.source;
  const line = lines.lineAt(node.start);
  if (lines.lineAt(value.start) !== line) return false;
  const isAlignedToBracket =
    lines.lastLineOf(value) > line && lines.indentOf(line + 1).length > lines.indentOf(line).length + 8;
  const head = { start: node.start, end: value.start };
  return !isAlignedToBracket && !mayRewrap(code, head, keyword.length - (head.end - head.start));
}

function editsFor(code: Code, { binding, statement, returned }: Temporary): Edit[] | undefined {
  const keyword = code.text({ start: statement.start, end: returned.start });
  if (!keepsLayout(code, binding, keyword)) return undefined;
  return [
    { start: binding.node.start, end: binding.value.start, text: keyword },
    { start: binding.value.end, end: returned.end, text: '' },
  ];
}

export const returnedTemporary = codeRule({
  name: 'returned-temporary',
  category: 'mechanical-bloat',
  summary:
    'A variable that is assigned and at once returned. Fixed unless the variable has another use, converts or ' +
    'names its value or its unit, or ends a borrow.',
  find(file, code) {
    return temporariesIn(code).flatMap((temporary): Instance[] => {
      const { binding, statement, exit } = temporary;
      const span = { start: binding.node.start, end: statement.end };
      const proof =
        file.isNew(span) &&
        !isCommented(code, temporary) &&
        !givesUnit(code, binding) &&
        code.proveDirectReturn(binding, exit);
      if (!proof) return [];
      const edits = editsFor(code, temporary);
      const evidence = `\`${binding.name}\` is returned by the next statement and has no other use.`;
      return [{ span, evidence, fix: edits && { edits, needsTypeCheck: proof === 'types' } }];
    });
  },
});
