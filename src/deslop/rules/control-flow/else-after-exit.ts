import type { Code } from '../../../code/code.ts';
import type { Branch, Node } from '../../../code/facts.ts';
import { canLift, lift } from '../../../code/rewrites.ts';
import { codeOf } from '../../../languages/code.ts';
import { perSource, type Source } from '../../../syntax/source.ts';
import type { ChangedSource, Instance } from '../../rule.ts';
import { booleanReturnsOf } from '../bloat/boolean-returns.ts';
import { codeRule, startsOnNewLine } from '../code-rule.ts';

/** A module keeps its `else` when it writes one for at least this share of its early exits. */
const HABIT = 0.2;

function exits(code: Code, body: Node): boolean {
  const last = code.statementsOf(body).at(-1);
  const exit = last && code.exitOf(last);
  return last !== undefined && exit !== undefined && !exit.implicit && !code.isConditional(last);
}

/** Each `if` that exits, with a plain `else` or with none. A chain of `else if` is a table of cases. */
const earlyExits = perSource(async (source: Source): Promise<Branch[]> => {
  const code = await codeOf(source);
  return code
    .all('if')
    .flatMap((node) => code.branchOf(node) ?? [])
    .filter(
      ({ consequence, alternative, declares }) =>
        !declares && !code.is(alternative, 'if') && exits(code, consequence),
    )
    .filter(({ node }) => code.isStatement(node));
});

async function isHabit(file: ChangedSource): Promise<boolean> {
  const established = [
    ...(await earlyExits(file.source)).filter(
      ({ node, alternative }) => !startsOnNewLine(file, alternative ?? node),
    ),
    ...(await Promise.all((await file.neighbours()).map(earlyExits))).flat(),
  ];
  const withElse = established.filter(({ alternative }) => alternative).length;
  return withElse > 0 && withElse >= HABIT * established.length;
}

function judge(code: Code, { node, consequence, alternative }: Branch): Instance[] {
  if (!alternative || !code.enclosing(node, 'routine') || code.statementsOf(alternative).length === 0)
    return [];
  // An `else` that is empty, or that restates a boolean, is another rule's.
  if (code.text(alternative) === 'pass' || booleanReturnsOf(code, node) || !canLift(code, alternative, node))
    return [];
  const start = code.source.text.indexOf('else', consequence.end);
  const edits = lift(code, alternative, node, consequence.end);
  const evidence = 'The `if` always exits, so the `else` only adds a level.';
  return edits ? [{ span: { start, end: node.end }, evidence, fix: { edits } }] : [];
}

export const elseAfterExit = codeRule({
  name: 'else-after-exit',
  category: 'obscured-control-flow',
  summary:
    'An `else` after a branch that always returns, throws or jumps. Fixed, unless the module writes it that way ' +
    'or a name would change its scope.',
  async find(file, code) {
    const instances = (await earlyExits(file.source))
      .flatMap((branch) => judge(code, branch))
      .filter(({ span }) => file.isNew(span));
    return instances.length === 0 || (await isHabit(file)) ? [] : instances;
  },
});
