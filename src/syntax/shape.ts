import { mayHideCode } from './comments/hidden-code.ts';
import { commentsOf, docstringsOf } from './comments/index.ts';
import { isScriptNode, NON_SYNTAX_KEYS } from './script-nodes.ts';
import { perSource, textOf, type ScriptNode, type Source, type TreeNode, type TreeSource } from './source.ts';
import { tokenOutlineOf } from './tokens.ts';
import { isCommentNode } from './tree-nodes.ts';

/** The text without comments and whitespace. It tells apart what a tree leaves out, such as quotes. */
const bareTextOf = perSource((source: Source): string => {
  let bare = '';
  let copiedTo = 0;
  for (const comment of commentsOf(source)) {
    if (mayHideCode(source, comment)) continue;
    bare += source.text.slice(copiedTo, comment.outer.start);
    copiedTo = comment.outer.end;
  }
  return (bare + source.text.slice(copiedTo)).replace(/[ \t\r\n]+/g, '');
});

/** JSX drops the whitespace around a line break, and joins what is left with one space. */
function renderedText(written: string): string {
  const lines = written.split(/\r\n?|\n/);
  return lines
    .map((line, at) => (at === 0 ? line : line.replace(/^[ \t]+/, '')))
    .map((line, at) => (at === lines.length - 1 ? line : line.replace(/(?<![ \t])[ \t]+$/, '')))
    .filter((line) => line !== '')
    .join(' ');
}

function renderedChildren(children: ScriptNode[]): unknown[] {
  return children.flatMap((child): unknown => {
    if (child.type === 'JSXText') return renderedText(String(child.extra?.raw)) || [];
    return child.type === 'JSXExpressionContainer' && child.expression.type === 'JSXEmptyExpression'
      ? []
      : child;
  });
}

function sameScriptValue(a: unknown, b: unknown): boolean {
  if (typeof a !== 'object' || typeof b !== 'object' || a === null || b === null) return a === b;
  if (Array.isArray(a) && Array.isArray(b)) {
    return a.length === b.length && a.every((item, at) => sameScriptValue(item, b[at]));
  }
  const [left, right] = [a, b] as [Record<string, unknown>, Record<string, unknown>];
  if (left.type !== right.type) return false;
  for (const key in left) {
    if (NON_SYNTAX_KEYS.has(key)) continue;
    const same =
      key === 'children' && isScriptNode(a)
        ? sameScriptValue(
            renderedChildren(left[key] as ScriptNode[]),
            renderedChildren(right[key] as ScriptNode[]),
          )
        : sameScriptValue(left[key], right[key]);
    if (!same) return false;
  }
  return true;
}

/** The tree in reading order: node types, tokens, whole literals, and the layout that has a meaning. */
const outlineOf = perSource((source: TreeSource): string[] => {
  const discardable = new Set(docstringsOf(source).flatMap((doc) => (doc.isDiscardable ? doc.node : [])));
  const outline: string[] = [];
  let previous: TreeNode | undefined;
  let brackets = 0;
  const visit = (node: TreeNode): void => {
    if (isCommentNode(node) || discardable.has(node)) return;
    const isLiteral = source.syntax.nodes.literal.test(node.type);
    if (node === source.root || (node.children.length > 0 && !isLiteral)) {
      outline.push(node.type);
      node.children.forEach(visit);
      outline.push('');
      return;
    }
    const text = textOf(source, node);
    if (!isLiteral && text.trim() === '') return;
    const breaksLine =
      previous !== undefined && source.text.slice(previous.end - 1, node.start).includes('\n');
    outline.push(
      source.syntax.meaningOfGap(source, { token: node, previous, breaksLine, isInBrackets: brackets > 0 }),
    );
    outline.push(node.type, text);
    if (/^[([{]$/.test(node.type)) brackets++;
    if (/^[)\]}]$/.test(node.type)) brackets--;
    previous = node;
  };
  visit(source.root);
  return outline;
});

/** True only if the two differ in nothing but comments, whitespace and discardable docstrings. */
export function sameShape(before: Source, after: Source): boolean {
  if (bareTextOf(before) !== bareTextOf(after)) return false;
  if (before.family === 'script') {
    return (
      after.family === 'script' &&
      before.markup?.text === after.markup?.text &&
      sameScriptValue(before.ast.program, after.ast.program)
    );
  }
  if (after.family === 'script') return false;
  // How a parser recovers from errors depends on the comments near them.
  const { lexer } = before.syntax;
  const outline = (source: TreeSource): string[] =>
    lexer && before.isPartial ? tokenOutlineOf(lexer(source.text)) : outlineOf(source);
  const [left, right] = [outline(before), outline(after)];
  return left.length === right.length && left.every((item, at) => item === right[at]);
}
