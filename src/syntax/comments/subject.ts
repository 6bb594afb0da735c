import { sortSpans, type Span } from '../../core/edits.ts';
import { countWhile } from '../../core/lines.ts';
import type { SyntaxNode } from '../nodes.ts';
import { childrenOf } from '../script-nodes.ts';
import { textOf, type ScriptNode, type Source, type TreeNode } from '../source.ts';
import { fieldOf, isCommentNode } from '../tree-nodes.ts';
import { commentsOf } from './index.ts';
import type { Comment, Subject } from './model.ts';

export type { SyntaxNode } from '../nodes.ts';
export type { Subject } from './model.ts';

const sortedChildren = new WeakMap<SyntaxNode, SyntaxNode[]>();

function isTreeNode(node: SyntaxNode): node is TreeNode {
  return 'named' in node;
}

export function childNodes(node: SyntaxNode): readonly SyntaxNode[] {
  if (isTreeNode(node)) return node.children;
  const children = sortedChildren.get(node) ?? sortSpans(childrenOf(node));
  sortedChildren.set(node, children);
  return children;
}

function childAt(node: SyntaxNode, offset: number): SyntaxNode | undefined {
  const children = childNodes(node);
  const child = children[countWhile(children, ({ start }) => start <= offset) - 1];
  return child && child.end > offset ? child : undefined;
}

/** The outermost statement, member or expression that begins at the offset. */
function nodeStartingAt(source: Source, offset: number): SyntaxNode | undefined {
  const root = source.family === 'script' ? (source.ast.program as ScriptNode) : source.root;
  for (let node = childAt(root, offset); node; node = childAt(node, offset)) {
    if (node.start === offset && !source.syntax.nodes.bareList.test(node.type)) {
      return isTreeNode(node) && !node.named ? undefined : node;
    }
  }
  return undefined;
}

/** The first comment that starts at or after the offset. */
export function commentFrom(source: Source, offset: number): Comment | undefined {
  const comments = commentsOf(source);
  return comments[countWhile(comments, ({ outer }) => outer.start < offset)];
}

function skipSpace(text: string, from: number): number {
  const nonSpace = /\S|$/g;
  nonSpace.lastIndex = from;
  return nonSpace.exec(text)?.index ?? text.length;
}

// More comments than this in a row are a text of their own, and skipping them from each would be quadratic.
const MOST_SKIPPED_COMMENTS = 40;

/** Where the code after the offset begins. */
export function nextCodeAt(source: Source, from: number): number {
  let at = skipSpace(source.text, from);
  for (let skipped = 0; skipped < MOST_SKIPPED_COMMENTS; skipped++) {
    const comment = commentFrom(source, at);
    if (comment?.outer.start !== at) break;
    at = skipSpace(source.text, comment.outer.end);
  }
  return at;
}

/** The text of a span without its comments. */
export function codeIn(source: Source, { start, end }: Span): string {
  let code = '';
  const above = commentsOf(source)[countWhile(commentsOf(source), ({ outer }) => outer.start < start) - 1];
  let at = Math.max(start, above?.outer.end ?? 0);
  for (let next = commentFrom(source, at); next && next.outer.start < end; next = commentFrom(source, at)) {
    code += source.text.slice(at, next.outer.start);
    at = next.outer.end;
  }
  return code + source.text.slice(at, end);
}

/** Looks through `export`, decorators and `const name =` to the function or type that is declared. */
function declaredBy(source: Source, node: SyntaxNode): SyntaxNode | undefined {
  if (source.syntax.nodes.declaration.test(node.type)) return node;
  if (isTreeNode(node)) return node.type === 'decorated_definition' ? fieldOf(node, 'definition') : undefined;
  if (node.type === 'ExportNamedDeclaration' || node.type === 'ExportDefaultDeclaration') {
    return node.declaration ? declaredBy(source, node.declaration as ScriptNode) : undefined;
  }
  const value = node.type === 'VariableDeclaration' ? node.declarations[0]?.init : undefined;
  return value?.type.endsWith('FunctionExpression') ? (value as ScriptNode) : undefined;
}

function headEndOf(source: Source, declared: SyntaxNode): number {
  if (!isTreeNode(declared)) return ('body' in declared && (declared.body as Span).start) || declared.end;
  return source.syntax.docs.headEnd?.(source, declared) ?? fieldOf(declared, 'body')?.start ?? declared.end;
}

function roleOf(source: Source, node: SyntaxNode): Subject['role'] {
  if (declaredBy(source, node)) return 'declaration';
  const parent = node.parent?.type ?? '';
  if (source.syntax.nodes.statementList.test(parent)) return 'statement';
  return source.syntax.nodes.memberList.test(parent) ? 'member' : 'element';
}

function isTopLevel(source: Source, node: SyntaxNode): boolean {
  let ancestor: SyntaxNode | undefined = node.parent;
  while (ancestor && !source.syntax.nodes.function.test(ancestor.type)) ancestor = ancestor.parent;
  return ancestor === undefined;
}

function afterAttributes(source: Source, start: number): SyntaxNode | undefined {
  let node = nodeStartingAt(source, start);
  while (node?.type === 'attribute_item') node = nodeStartingAt(source, nextCodeAt(source, node.end));
  return node && isTreeNode(node) && isCommentNode(node) ? undefined : node;
}

/** Undefined at the end of a block, and inside an expression that began on an earlier line. */
export function subjectOf(source: Source, comment: Comment): Subject | undefined {
  if (comment.placement === 'inline') return undefined;
  const start =
    comment.placement === 'alone'
      ? nextCodeAt(source, comment.outer.end)
      : skipSpace(source.text, source.lines.startOf(comment.firstLine));
  const node = afterAttributes(source, start);
  if (!node) return undefined;
  const declared = declaredBy(source, node);
  return {
    start,
    end: node.end,
    node,
    role: roleOf(source, node),
    headEnd: declared ? headEndOf(source, declared) : node.end,
    isImport:
      source.syntax.nodes.import.test(node.type) ||
      /^(?:pub )?mod \w+;|^export .*\bfrom ['"]/.test(textOf(source, node).slice(0, 200)),
    isTopLevel: isTopLevel(source, node),
  };
}

function nameOf(source: Source, node: SyntaxNode): Span | undefined {
  if (isTreeNode(node)) {
    if (!source.syntax.nodes.declaration.test(node.type) && node.type !== 'type_spec') return undefined;
    return fieldOf(node, 'name') ?? fieldOf(node, 'declarator') ?? fieldOf(node, 'type');
  }
  const isNamed = source.syntax.nodes.declaration.test(node.type) || node.type === 'VariableDeclarator';
  return isNamed
    ? ((('id' in node && node.id) || ('key' in node && node.key) || undefined) as Span)
    : undefined;
}

/** The names of the functions and types around a node, innermost first. */
export function ownerNamesOf(source: Source, node: SyntaxNode): string[] {
  const names: string[] = [];
  for (let owner: SyntaxNode | undefined = node.parent; owner?.parent; owner = owner.parent) {
    const name = nameOf(source, owner);
    if (name) names.push(textOf(source, name).slice(0, 200));
  }
  return names;
}

/** Whether the subject is a block's last expression, which some languages return with no keyword. */
function isResult(source: Source, { end, role }: Subject): boolean {
  const { syntax, text } = source;
  if (role !== 'statement' || !syntax.resultCloser || text[end - 1] === ';') return false;
  return text.startsWith(syntax.resultCloser, nextCodeAt(source, end));
}

/** The subject's code, with the words that a reader of the language supplies. */
export function spelledOut(source: Source, subject: Subject, code: string): string {
  if (isResult(source, subject)) return `return ${code}`;
  return source.syntax.paraphrase ? `${code}\n${source.syntax.paraphrase(code)}` : code;
}
