import type { Code } from '../../../code/code.ts';
import type { PrivateDeclaration } from '../../../code/idioms.ts';
import { contains, type Span } from '../../../core/edits.ts';
import { countWhile } from '../../../core/lines.ts';
import { listSome } from '../../../core/text.ts';
import type { ChangedSource } from '../../rule.ts';
import { startsOnNewLine } from '../code-rule.ts';
import type { DeadCode } from './dead-branches.ts';
import { occurrencesOf, useInFile, usesElsewhere } from './name-uses.ts';

/** The author has told a tool, or the reader, that it is meant to be there. */
const DELIBERATE =
  /lint|noqa|ignore|noinspection|\bgo:|\/\/export |@(?:ts-|public|preserve)|\b(?:unused|intentional\w*|on purpose|keeps? (?:a ref|\w+ alive)|reflect\w*|called (?:by|from|via)|used (?:by|via))\b/i;
const AWAITS_USE =
  /\b(?:TODO|FIXME|WIP|keep|kept|reserved|future|later|not yet|will be|copyright|licen[cs]e)\b/i;

/** The declaration with the comments that stand directly above it. */
function withComments(code: Code, node: Span): Span {
  const { lines } = code.source;
  let { start } = node;
  for (let at = countWhile(code.comments, (comment) => comment.start < node.start) - 1; at >= 0; at--) {
    const comment = code.comments[at] as Span;
    const before = code.text({ start: lines.startOf(lines.lineAt(comment.start)), end: comment.start });
    const isAbove = lines.lastLineOf(comment) === lines.lineAt(start) - 1;
    if (!isAbove || before.trim() !== '' || code.text({ start: comment.end, end: start }).trim() !== '')
      break;
    start = comment.start;
  }
  return { start, end: node.end };
}

/** The comment above the declaration and the one beside its first line. */
function remarksOn(code: Code, node: Span, own: Span): string {
  const { lines } = code.source;
  const head = { start: own.start, end: lines.endOf(lines.lineAt(node.start)) };
  const comments = code.hasComment(head)
    ? code.comments.filter(({ start }) => start >= head.start && start < head.end)
    : [];
  return comments.map((comment) => code.text(comment)).join('\n');
}

/** A comment above a run of lines, or at the top of the file, may speak of more than the first declaration. */
function ownsComment(code: Code, node: Span, own: Span): boolean {
  const { lines } = code.source;
  if (own.start === node.start) return true;
  const next = lines.lastLineOf(node) + 1;
  const standsApart = next > lines.count || /^\s*\}?$/.test(lines.textOf(next));
  return lines.lineAt(own.start) > 1 && (standsApart || /^\/[*]{2}|^\/{3}/.test(code.text(own)));
}

/** Of a function that is only ever called. One that is passed as a value takes what its caller gives. */
function unusedParameters(
  file: ChangedSource,
  code: Code,
  { routine, name, node }: PrivateDeclaration,
): string[] {
  const body = routine?.body;
  if (!routine || !body || !file.isNew({ start: node.start, end: body.start })) return [];
  const unused = routine.parameters
    .map((parameter) => parameter.name)
    .filter((word) => /^[A-Za-z]\w*$/.test(word) && !/^(?:this|ctx|t|cmd|args)$/.test(word))
    .filter((word) => occurrencesOf(code, word, node).filter((use) => !code.hasComment(use)).length === 1);
  if (unused.length === 0 || code.exposesVariables(node) || code.mentions('arguments', node).length > 0)
    return [];
  const calls = occurrencesOf(code, name).filter((use) => !contains(node, use) && !code.hasComment(use));
  const isStub =
    code.inside(body, 'name').length === 0 ||
    /\b(?:todo|unimplemented|NotImplemented\w*)\b/i.test(code.text(body));
  const isOverloaded =
    code.mentions(name).filter((mention) => code.isVariable(mention) && code.isWritten(mention)).length > 1;
  return isStub || isOverloaded || !calls.every(({ end }) => code.source.text[end] === '(') ? [] : unused;
}

function judge(file: ChangedSource, code: Code, declaration: PrivateDeclaration): DeadCode | undefined {
  const { node, name, kind, scope, isRemovable } = declaration;
  const own = withComments(code, node);
  const use = useInFile(code, declaration, own);
  const parameters = use === 'used' ? unusedParameters(file, code, declaration) : [];
  if (use === 'used' ? parameters.length === 0 : !file.isNew({ start: node.start, end: node.end - 1 }))
    return undefined;
  const remarks = remarksOn(code, node, own);
  if (DELIBERATE.test(remarks)) return undefined;
  if (use === 'used') {
    const span = { start: node.start, end: declaration.routine?.body?.start ?? node.end };
    const names = listSome(parameters.map((word) => `\`${word}\``));
    return {
      span,
      evidence: `\`${name}\` never uses its parameter${parameters.length > 1 ? 's' : ''} ${names}.`,
    };
  }
  const subject = `the ${scope ? 'local' : 'private'} ${kind} \`${name}\``;
  if (use === 'assigned')
    return { span: node, evidence: `Nothing reads ${subject}, which is only assigned.` };
  const isSure = isRemovable && use === 'none' && !AWAITS_USE.test(remarks) && ownsComment(code, node, own);
  return { span: node, evidence: `Nothing uses ${subject}.`, removable: isSure ? own : undefined };
}

/** New private declarations, and parameters of private functions, that nothing in the repository uses. */
export async function deadDeclarations(file: ChangedSource, code: Code): Promise<DeadCode[]> {
  const suspects = code
    .find('privateDeclarations')
    .filter(({ node }) => startsOnNewLine(file, node))
    .flatMap((declaration) => {
      const dead = judge(file, code, declaration);
      return dead ? { declaration, dead } : [];
    });
  const uses = await usesElsewhere(
    file,
    suspects.map(({ declaration }) => declaration),
  );
  return suspects.flatMap(({ declaration: { scope }, dead }, at) => {
    // Where assigning declares, one variable has several declarations.
    const isRepeated = suspects
      .slice(0, at)
      .some((other) => other.declaration.scope === scope && other.dead.evidence === dead.evidence);
    if (uses[at] === 'used' || isRepeated) return [];
    return uses[at] === 'none' ? dead : { ...dead, removable: undefined };
  });
}
