import { tokenOutlineOf } from './c-tokens.ts';
import { docstringsOf } from './comments/docstrings.ts';
import { mayHideCode } from './comments/hidden-code.ts';
import { commentsOf } from './comments/index.ts';
import { isScriptNode, NON_SYNTAX_KEYS } from './script-nodes.ts';
import { perSource, textOf, type ScriptNode, type Source, type TreeNode, type TreeSource } from './source.ts';
import { isCommentNode } from './tree-nodes.ts';

/** Nodes in which whitespace is data. A grammar may leave such text between a node's children. */
const LITERAL =
  /^(?:(?:raw_|interpreted_|verbatim_|char_|rune_|character_)?(?:string_)?literal|(?:raw_|encapsed_|ansi_c_|translated_)?string|interpolated_string_expression|(?:heredoc|nowdoc)(?:_body|_redirect)?|regex|(?:string|symbol)_array|delimited_symbol|shell_command_expression|text|text_interpolation|expansion)$/;

const ENDS_GO_STATEMENT = /[\p{L}\p{N}_"'`)\]}]$|\+\+|--/u;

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

/** What the space before a token means to the compiler. The grammars are more forgiving than the compilers. */
function layoutBefore(source: TreeSource, token: TreeNode, previous: TreeNode, inBrackets: boolean): string {
  const { language, lines } = source;
  const line = (): number => lines.lineAt(token.start);
  const startsLine = (): boolean => source.text.slice(previous.end - 1, token.start).includes('\n');
  if (language === 'python') return !inBrackets && startsLine() ? `\n${lines.indentOf(line())}` : '';
  if (language === 'go') return startsLine() && ENDS_GO_STATEMENT.test(textOf(source, previous)) ? '\n' : '';
  if (language === 'ruby' || language === 'shell') {
    if (startsLine()) return '\n';
    return previous.end < token.start ? ' ' : '';
  }
  const isPreprocessor = token.type.startsWith('#') && language !== 'rust' && language !== 'php';
  return isPreprocessor && startsLine() ? '\n' : '';
}

/** The tree in reading order: node types, tokens, whole literals, and the layout that has a meaning. */
const outlineOf = perSource((source: TreeSource): string[] => {
  const discardable = new Set(docstringsOf(source).flatMap((doc) => (doc.isDiscardable ? doc.node : [])));
  const outline: string[] = [];
  let previous: TreeNode | undefined;
  let brackets = 0;
  const visit = (node: TreeNode): void => {
    if (isCommentNode(node) || discardable.has(node)) return;
    const isLiteral = LITERAL.test(node.type) || (node.type === 'subshell' && source.language === 'ruby');
    if (node === source.root || (node.children.length > 0 && !isLiteral)) {
      outline.push(node.type);
      node.children.forEach(visit);
      outline.push('');
      return;
    }
    const text = textOf(source, node);
    if (!isLiteral && text.trim() === '') return;
    if (previous) outline.push(layoutBefore(source, node, previous, brackets > 0));
    else if (source.language === 'python')
      outline.push(source.lines.indentOf(source.lines.lineAt(node.start)));
    else if (source.language === 'php') outline.push(source.text.slice(0, node.start));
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
    return after.family === 'script' && sameScriptValue(before.ast.program, after.ast.program);
  }
  if (after.family === 'script') return false;
  // How a parser recovers from errors depends on the comments near them.
  const outline = before.isPartial ? tokenOutlineOf : outlineOf;
  const [left, right] = [outline(before), outline(after)];
  return left.length === right.length && left.every((item, at) => item === right[at]);
}
