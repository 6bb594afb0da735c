import { sortSpans } from '../core/edits.ts';
import { perSource, type TreeNode, type TreeSource } from './source.ts';
import type { NodeRoles } from './syntax.ts';

/** Matches exactly the node types that the patterns, parted by white space, describe. */
export function nodeTypes(patterns: string): RegExp {
  return new RegExp(`^(?:${patterns.trim().split(/\s+/).join('|')})$`);
}

/** For a role that nothing in a language has. */
export const NO_NODE = /^$/;

/** Many grammars name their nodes alike. A language replaces the roles in which its own differs. */
export const COMMON_NODES: NodeRoles = {
  literal: nodeTypes(`
    (?:raw_|interpreted_|verbatim_|char_|rune_|character_)?(?:string_)?literal
    (?:raw_|encapsed_|ansi_c_|translated_)?string interpolated_string_expression
    (?:heredoc|nowdoc)(?:_body|_redirect)? regex (?:string|symbol)_array delimited_symbol
    shell_command_expression text text_interpolation expansion`),
  bareList: nodeTypes(`
    program block block_body statement_list body_statement then var_spec_list global_statement match_block`),
  statementList: nodeTypes(String.raw`
    module program source_file translation_unit compilation_unit global_statement file_scoped_namespace_declaration
    block block_body constructor_body compound_statement colon_block statement_list body_statement
    then else begin ensure do do_group if_statement (?:elif|else)_clause preproc_\w+
    \w+_case case_(?:statement|item) default_statement switch_(?:block\w*|section|body) \w+_switch_statement
    select_statement match_block`),
  memberList: nodeTypes(String.raw`
    (?:class|interface|enum)_body\w* \w*declaration_list enum_variant_list enumerator_list interface_type
    (?:const|var|type)_declaration var_spec_list class singleton_class`),
  declaration: nodeTypes(`
    (?:function|method|constructor)_(?:definition|declaration|specifier|elem)
    (?:class|interface|enum|record|struct|trait|type|namespace|template)_(?:definition|declaration|specifier|elem)
    (?:function|function_signature|struct|enum|trait|impl|mod|type)_item (?:singleton_)?method class module`),
  function: /function_|method|constructor_|func_literal|lambda|closure/,
  import: nodeTypes(String.raw`import_\w+ (?:namespace_)?use_declaration using_directive preproc_include`),
};

export const COMMENT_TYPES = ['comment', 'line_comment', 'block_comment'];

export function isCommentNode(node: TreeNode): boolean {
  return COMMENT_TYPES.includes(node.type);
}

/** In source order. */
export const commentNodesOf = perSource((source: TreeSource): readonly TreeNode[] =>
  sortSpans(COMMENT_TYPES.flatMap(source.nodes)),
);

export function fieldOf(node: TreeNode | undefined, field: string): TreeNode | undefined {
  return node?.children.find((child) => child.field === field);
}

/** The children that are syntax: no keywords, punctuation or comments. */
export function namedChildren(node: TreeNode | undefined): TreeNode[] {
  return node?.children.filter((child) => child.named && !isCommentNode(child)) ?? [];
}

export function ancestorOf(node: TreeNode, ...types: string[]): TreeNode | undefined {
  let ancestor = node.parent;
  while (ancestor && !types.includes(ancestor.type)) ancestor = ancestor.parent;
  return ancestor;
}
