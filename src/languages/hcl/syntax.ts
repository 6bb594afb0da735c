import type { Comment } from '../../syntax/comments/model.ts';
import { belongsToSettings } from '../../syntax/comments/settings.ts';
import { subjectOf } from '../../syntax/comments/subject.ts';
import { treeParser } from '../../syntax/parse-tree.ts';
import { textOf, type TreeSource } from '../../syntax/source.ts';
import { NO_NODE, nodeTypes } from '../../syntax/tree-nodes.ts';

/** terraform-docs publishes the comment that opens main.tf, and the one above a variable or output with no description. */
function feedsTerraformDocs(source: TreeSource, block: Comment): boolean {
  if (block.start === 0 && /(?:^|\/)main\.tf$/.test(source.path)) return true;
  const subject = subjectOf(source, block);
  const code =
    subject && source.lines.lineAt(subject.start) === block.lastLine + 1 ? textOf(source, subject) : '';
  return /^(?:variable|output)\s/.test(code) && !/^\s*description\s*=/m.test(code);
}

export const parse = treeParser({
  nodes: {
    literal: nodeTypes('string_lit (?:quoted|heredoc)_template'),
    bareList: nodeTypes('body'),
    statementList: NO_NODE,
    memberList: nodeTypes('body object'),
    declaration: NO_NODE,
    function: NO_NODE,
    import: NO_NODE,
  },
  directives:
    /\b(?:tflint|tfsec|trivy|terrascan|kics-scan|infracost|terramate|tfdoc|regula)\b|^[ \t]*ts:|_TF_DOCS\b/im,
  // A commented-out argument or block shows what can be switched on.
  directiveRun: /^[ \t#]*(?:[\w"-]+ *= *\S|[\w-]+(?: "[^"\n]*")* \{|["'][^"'\n]*["'],?$)/m,
  hidesCode: undefined,
  isReadByProgram: (source, block) => belongsToSettings(source, block) || feedsTerraformDocs(source, block),
  meaningOfGap: (_source, { breaksLine }) => (breaksLine ? '\n' : ''),
  docs: { markers: [], requiredBy: undefined },
  layout: {
    alignsComments: true,
    needsSemicolons: false,
    keepsListBroken: () => true,
    // `terraform fmt` lines up the equals signs of adjacent lines.
    alignsWithAbove: ({ node }) => node.type !== 'block',
    blockCloser: /^[)\]}]/,
  },
  snippetFrames: [],
  paraphrase: (code) => (code.startsWith('resource') ? 'create define' : 'define'),
});
