import { sortSpans, type Span } from '../../core/edits.ts';
import { countWhile } from '../../core/lines.ts';
import { childrenOf } from '../script-nodes.ts';
import { textOf, type ScriptNode, type Source, type TreeNode } from '../source.ts';
import { fieldOf, isCommentNode } from '../tree-nodes.ts';
import { commentsOf, type Comment } from './index.ts';

export type SyntaxNode = ScriptNode | TreeNode;

/** The piece of code that a comment stands above or beside. */
export interface Subject extends Span {
  node: SyntaxNode;
  /** A declaration is of a function or a type. An element is part of an expression. */
  role: 'statement' | 'declaration' | 'member' | 'element';
  /** Where a declaration's signature ends. For anything else, the end of the subject. */
  headEnd: number;
  isImport: boolean;
  /** Outside every function. */
  isTopLevel: boolean;
}

/** Nodes that have no opening token, and so begin where their first item does. */
const BARE_LIST =
  /^(?:Program|JSXText|module|program|block|block_body|statement_list|body_statement|then|var_spec_list|global_statement|match_block)$/;
const STATEMENT_LIST =
  /^(?:Program|BlockStatement|StaticBlock|SwitchCase|SwitchStatement|TSModuleBlock|module|program|source_file|translation_unit|compilation_unit|global_statement|block|block_body|constructor_body|compound_statement|colon_block|statement_list|body_statement|then|else|begin|ensure|do|do_group|if_statement|(?:elif|else)_clause|\w+_case|case_(?:statement|item)|default_statement|switch_(?:block\w*|section|body)|\w+_switch_statement|select_statement|match_block|preproc_\w+|file_scoped_namespace_declaration)$/;
const MEMBER_LIST =
  /^(?:ClassBody|TSInterfaceBody|TSTypeLiteral|TSEnum(?:Declaration|Body)|(?:class|interface|enum)_body\w*|\w*declaration_list|enum_variant_list|enumerator_list|interface_type|(?:const|var|type)_declaration|var_spec_list|class|singleton_class)$/;
const DECLARATION =
  /^(?:(?:Function|Class|TS(?:Interface|Enum|TypeAlias|Module))Declaration|(?:Class|ClassPrivate|Object|TSDeclare)Method|TSDeclareFunction|TSMethodSignature|(?:function|method|constructor|class|interface|enum|record|struct|trait|type|namespace|template)_(?:definition|declaration|specifier|elem)|(?:function|function_signature|struct|enum|trait|impl|mod|type)_item|(?:singleton_)?method|class|module)$/;
const FUNCTION = /Function|Method$|function_|method|constructor_|func_literal|lambda|closure/;
const IMPORT =
  /^(?:ImportDeclaration|import_\w+|(?:namespace_)?use_declaration|using_directive|preproc_include)$/;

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
    const isRubyModule = node.type === 'module' && node !== root;
    if (node.start === offset && (isRubyModule || !BARE_LIST.test(node.type))) {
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
function declaredBy(node: SyntaxNode): SyntaxNode | undefined {
  if (DECLARATION.test(node.type)) return node;
  if (isTreeNode(node)) return node.type === 'decorated_definition' ? fieldOf(node, 'definition') : undefined;
  if (node.type === 'ExportNamedDeclaration' || node.type === 'ExportDefaultDeclaration') {
    return node.declaration ? declaredBy(node.declaration as ScriptNode) : undefined;
  }
  const value = node.type === 'VariableDeclaration' ? node.declarations[0]?.init : undefined;
  return value?.type.endsWith('FunctionExpression') ? (value as ScriptNode) : undefined;
}

function headEndOf(source: Source, declared: SyntaxNode): number {
  if (!isTreeNode(declared)) return ('body' in declared && (declared.body as Span).start) || declared.end;
  if (source.language === 'go' && declared.type === 'type_declaration') {
    return Math.min(declared.end, source.lines.endOf(source.lines.lineAt(declared.start)));
  }
  return fieldOf(declared, 'body')?.start ?? declared.end;
}

function roleOf(node: SyntaxNode): Subject['role'] {
  if (declaredBy(node)) return 'declaration';
  const parent = node.parent?.type ?? '';
  if (STATEMENT_LIST.test(parent)) return 'statement';
  return MEMBER_LIST.test(parent) ? 'member' : 'element';
}

function isTopLevel(node: SyntaxNode): boolean {
  let ancestor: SyntaxNode | undefined = node.parent;
  while (ancestor && !FUNCTION.test(ancestor.type)) ancestor = ancestor.parent;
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
  const declared = declaredBy(node);
  return {
    start,
    end: node.end,
    node,
    role: roleOf(node),
    headEnd: declared ? headEndOf(source, declared) : node.end,
    isImport:
      IMPORT.test(node.type) ||
      /^(?:pub )?mod \w+;|^export .*\bfrom ['"]/.test(textOf(source, node).slice(0, 200)),
    isTopLevel: isTopLevel(node),
  };
}

function nameOf(node: SyntaxNode): Span | undefined {
  if (isTreeNode(node)) {
    if (!DECLARATION.test(node.type) && node.type !== 'type_spec') return undefined;
    return fieldOf(node, 'name') ?? fieldOf(node, 'declarator') ?? fieldOf(node, 'type');
  }
  const isNamed = DECLARATION.test(node.type) || node.type === 'VariableDeclarator';
  return isNamed
    ? ((('id' in node && node.id) || ('key' in node && node.key) || undefined) as Span)
    : undefined;
}

/** The names of the functions and types around a node, innermost first. */
export function ownerNamesOf(source: Source, node: SyntaxNode): string[] {
  const names: string[] = [];
  for (let owner: SyntaxNode | undefined = node.parent; owner?.parent; owner = owner.parent) {
    const name = nameOf(owner);
    if (name) names.push(textOf(source, name).slice(0, 200));
  }
  return names;
}

/** Rust and Ruby return a block's last expression with no keyword. */
export function isResult(source: Source, { end, role }: Subject): boolean {
  const { language, text } = source;
  if (role !== 'statement' || (language !== 'rust' && language !== 'ruby') || text[end - 1] === ';')
    return false;
  return text.startsWith(language === 'rust' ? '}' : 'end', nextCodeAt(source, end));
}
