import { anyOf } from '../../core/patterns.ts';
import { isTooWide } from '../../syntax/comments/layout.ts';
import { belongsToSettings } from '../../syntax/comments/settings.ts';
import { treeParser } from '../../syntax/parse-tree.ts';
import { NO_NODE, nodeTypes } from '../../syntax/tree-nodes.ts';

export const parse = treeParser({
  nodes: {
    literal: nodeTypes('string quoted_key'),
    bareList: nodeTypes('document'),
    statementList: NO_NODE,
    memberList: nodeTypes('document table table_array_element'),
    declaration: NO_NODE,
    function: NO_NODE,
    import: NO_NODE,
  },
  // `#:schema`, and the `## ` and `#! ` from which document-features writes a crate's documentation.
  directives: anyOf(/^:\w|\b(?:taplo|tombi|dprint)\b/, /^[#!](?: |$)/),
  // A commented-out setting or table shows what can be switched on.
  directiveRun: /^[ \t#]*(?:[\w."'-]+ ?= ?\S|\[\[?[\w."' -]+\]\]?$|["'][^"'\n]*["'],?$)/m,
  hidesCode: undefined,
  isReadByProgram: belongsToSettings,
  meaningOfGap: (_source, { breaksLine }) => (breaksLine ? '\n' : ''),
  docs: { markers: [], requiredBy: undefined },
  // As Taplo does it.
  layout: {
    alignsComments: true,
    needsSemicolons: false,
    keepsListBroken: (source, _comment, list) => isTooWide(source, list),
    blockCloser: /^[\]}]/,
  },
  snippetFrames: [],
});
