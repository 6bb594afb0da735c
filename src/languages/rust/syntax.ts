import { isTooWide } from '../../syntax/comments/layout.ts';
import type { Comment, Subject } from '../../syntax/comments/model.ts';
import { ALL_DOC_MARKERS, readsDocs } from '../../syntax/comments/read-docs.ts';
import { nextCodeAt } from '../../syntax/comments/subject.ts';
import { freeForm } from '../../syntax/gaps.ts';
import type { SyntaxNode } from '../../syntax/nodes.ts';
import { treeParser } from '../../syntax/parse-tree.ts';
import { textOf, type Source, type TreeNode, type TreeSource } from '../../syntax/source.ts';
import type { Syntax } from '../../syntax/syntax.ts';
import { COMMON_NODES } from '../../syntax/tree-nodes.ts';
import { macroMayRead } from './doc-macros.ts';
import { belongsToTrait, privateParts } from './private-parts.ts';
import { rustProber } from './probe.ts';
import { testsStart } from './test-module.ts';

/** rustfmt drops the braces of an arm or a closure that holds one expression, and joins a short `if`. */
function joinsBlock(source: Source, { node }: Subject): boolean {
  const block = node.parent;
  if (block?.type !== 'block' || block.parent?.type === 'function_item') return false;
  const isOnlyItem =
    nextCodeAt(source, block.start + 1) === node.start && nextCodeAt(source, node.end) === block.end - 1;
  return isOnlyItem && !textOf(source, node).endsWith(';');
}

/** rustdoc runs an indented paragraph as a test. */
function hasIndentedCode(_source: Source, { text }: Comment): boolean {
  return /(?:^|\n\n) {4}\S/.test(text);
}

/** A variant, and what a trait holds, is public without a `pub` of its own. So is an exported macro or an `impl`. */
function isPublic(source: TreeSource, head: string, node: SyntaxNode): boolean {
  if (/^(?:pub |impl\b|macro_rules!)/.test(head)) return true;
  for (let owner = node.parent; owner; owner = owner.parent) {
    if (/^(?:enum|trait)_item$/.test(owner.type)) return source.text.startsWith('pub ', owner.start);
  }
  return belongsToTrait(node as TreeNode);
}

const syntax: Syntax<TreeSource> = {
  nodes: COMMON_NODES,
  directives: /^[ \t]*(?:SAFETY:|rustfmt|clippy|compile-flags|edition:|run-pass|cbindgen:|tidy-)/im,
  directiveRun: undefined,
  hidesCode: undefined,
  isReadByProgram: readsDocs<TreeSource>(hasIndentedCode, macroMayRead),
  meaningOfGap: freeForm,
  docs: {
    markers: ALL_DOC_MARKERS,
    isPublic,
    requiredBy: { files: ['Cargo.toml', 'lib.rs', 'main.rs', 'mod.rs'], pattern: /missing[_-]docs/ },
  },
  layout: {
    alignsComments: true,
    needsSemicolons: true,
    keepsListBroken: (source, _comment, list) =>
      list.type === 'field_initializer_list' && isTooWide(source, list),
    joinsBlock,
  },
  snippetFrames: [['fn f() {\n', '\n}']],
  resultCloser: '}',
  privateParts,
  testsStart,
  prober: rustProber,
};

// The grammar reserves `try`, which was a macro in Rust 2015.
export const parse = treeParser(syntax, { readable: (text) => text.replace(/\btry!/g, 'tri!') });
