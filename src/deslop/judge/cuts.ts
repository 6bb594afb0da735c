import type { Span } from '../../core/edits.ts';
import { parseSource } from '../../languages/parse.ts';
import { commentsOf } from '../../syntax/comments/index.ts';
import type { SyntaxNode } from '../../syntax/nodes.ts';
import { childrenOf } from '../../syntax/script-nodes.ts';
import type { Source } from '../../syntax/source.ts';
import type { TextFile } from '../scope/targets.ts';

// A host cuts off a much longer question, so a function past this size is cut between its statements.
const LONGEST_WHOLE_FUNCTION = 20_000;
const LONGEST_WHOLE_NODE = 9000;

function wholeNodes(source: Source, parent: SyntaxNode): Span[] {
  const children: SyntaxNode[] = 'named' in parent ? parent.children : childrenOf(parent);
  return children.flatMap((node) => {
    const limit = source.syntax.nodes.function.test(node.type) ? LONGEST_WHOLE_FUNCTION : LONGEST_WHOLE_NODE;
    return node.end - node.start <= limit ? node : wholeNodes(source, node);
  });
}

function cutsInCode(source: Source): (line: number) => boolean {
  const { lines } = source;
  const tied = new Set<number>();
  const tie = (first: number, last: number): void => {
    for (let line = first + 1; line <= last; line++) tied.add(line);
  };
  const root = source.family === 'script' ? (source.ast.program as SyntaxNode) : source.root;
  for (const node of wholeNodes(source, root)) tie(lines.lineAt(node.start), lines.lastLineOf(node));
  for (const { firstLine, lastLine, placement } of commentsOf(source))
    tie(firstLine, placement === 'alone' ? lastLine + 1 : lastLine);
  const followsDecorator = (line: number): boolean => /^\s*(?:@|#\[)/.test(lines.textOf(line - 1));
  return (line) => !tied.has(line) && !followsDecorator(line);
}

/** With no tree, a line that follows a blank one and is not indented most likely starts something new. */
function cutsInText(text: string): (line: number) => boolean {
  const lines = text.split('\n');
  const cuts = new Set<number>();
  let sinceCut = 0;
  let isFenced = false;
  lines.forEach((line, at) => {
    const startsBlock = !isFenced && /^\S/.test(line) && lines[at - 1]?.trim() === '';
    if (startsBlock || sinceCut > LONGEST_WHOLE_NODE) {
      cuts.add(at + 1);
      sinceCut = 0;
    }
    if (/^\s*(?:```|~~~)/.test(line)) isFenced = !isFenced;
    sinceCut += line.length + 1;
  });
  return (line) => cuts.has(line);
}

/** Tells the lines at which a new question may begin: none inside a function, or between a comment and its code. */
export async function cutsIn({ path, text }: TextFile): Promise<(line: number) => boolean> {
  const source = await parseSource(path, text);
  return source.family === 'unparsable' ? cutsInText(text) : cutsInCode(source);
}
