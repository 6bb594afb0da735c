import type { Code } from '../../../code/code.ts';
import type { PrivateDeclaration } from '../../../code/idioms.ts';
import type { Span } from '../../../core/edits.ts';
import { countWhile } from '../../../core/lines.ts';
import type { ChangedSource } from '../../rule.ts';
import { startsOnNewLine, unusedElsewhere } from '../code-rule.ts';
import type { DeadCode } from './dead-branches.ts';
import { useInFile, usesElsewhere } from './name-uses.ts';

/** The author has told a tool, or the reader, that it is meant to be there. */
const DELIBERATE =
  /lint[-:]|nolint|noqa|[-:] ?ignore|noinspection|\/\/(?:go:|export )|@(?:ts-|public|preserve)|\b(?:intentional\w*|on purpose|alive|reflect(?:ion|ively))\b/i;
/** Its removal would then undo a plan, or take text that belongs to the file. */
const AWAITS_USE =
  /\b(?:TODO|FIXME|WIP|keep|kept|reserved|example|future|later|yet|will be|(?:called|used) (?:by|from|via)|do not|don't|copyright|licen[cs]e)\b/i;

/** Its code is meant to be read, whether or not it runs. */
function isExample({ source: { path } }: ChangedSource): boolean {
  // Below `src`, `example` is likelier part of a package's name.
  const folders = path.replace(/(?:^|\/)src\/.*/, '/');
  return (
    /(?:^|\/)_?(?:examples?|samples?|docs?|snippets|templates|tutorials?)\//.test(folders) ||
    /(?:example|sample|snippet)s?\.\w+$/i.test(path)
  );
}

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

/** The comment above the declaration, the one beside its first line, and its docstring. */
function remarksOn(code: Code, node: Span, own: Span): string {
  const { lines } = code.source;
  const head = { start: own.start, end: lines.endOf(lines.lineAt(node.start)) };
  const comments = code.hasComment(head)
    ? code.comments.filter(({ start }) => start >= head.start && start < head.end)
    : [];
  const docstring = code
    .inside(node, 'string')
    .slice(0, 1)
    .filter((text) => code.isStatement(text));
  return [...comments, ...docstring].map((remark) => code.text(remark)).join('\n');
}

/** A comment above a run of lines, or at the top of the file, may speak of more than the first declaration. */
function ownsComment(code: Code, node: Span, own: Span): boolean {
  const { lines } = code.source;
  if (own.start === node.start) return true;
  const next = lines.lastLineOf(node) + 1;
  const standsApart = next > lines.count || /^\s*\}?$/.test(lines.textOf(next));
  return lines.lineAt(own.start) > 1 && (standsApart || /^\/[*]{2}|^\/{3}/.test(code.text(own)));
}

function judge(file: ChangedSource, code: Code, declaration: PrivateDeclaration): DeadCode | undefined {
  const { node, name, kind, scope, isRemovable } = declaration;
  const own = withComments(code, node);
  const use = useInFile(code, declaration, own);
  if (use === 'used' || !file.isNew({ start: node.start, end: node.end - 1 })) return undefined;
  const remarks = remarksOn(code, node, own);
  if (DELIBERATE.test(remarks)) return undefined;
  const subject = `the ${scope ? 'local' : 'private'} ${kind} \`${name}\``;
  if (use === 'assigned')
    return { span: node, evidence: `Nothing reads ${subject}, which is only assigned.` };
  const isSure = isRemovable && use === 'none' && !AWAITS_USE.test(remarks) && ownsComment(code, node, own);
  return {
    span: node,
    evidence: `Nothing uses ${subject}.`,
    removable: isSure ? own : undefined,
  };
}

/** New private declarations that nothing in the repository uses. */
export async function deadDeclarations(file: ChangedSource, code: Code): Promise<DeadCode[]> {
  if (isExample(file)) return [];
  const suspects = code
    .find('privateDeclarations')
    .filter(({ node }) => startsOnNewLine(file, node))
    .flatMap((declaration) => {
      const dead = judge(file, code, declaration);
      return dead ? { declaration, dead } : [];
    });
  const declarations = suspects.map(({ declaration }) => declaration);
  const uses = await usesElsewhere(file, declarations);
  const outOfReach = new Set(
    await unusedElsewhere(
      file,
      declarations.filter((_, at) => uses[at] === 'none'),
    ),
  );
  return suspects.flatMap(({ declaration, dead }, at) => {
    // Where assigning declares, one variable has several declarations.
    const isRepeated = suspects
      .slice(0, at)
      .some(
        (other) => other.declaration.scope === declaration.scope && other.dead.evidence === dead.evidence,
      );
    if (uses[at] === 'used' || isRepeated) return [];
    return outOfReach.has(declaration) ? dead : { ...dead, removable: undefined };
  });
}
