import { anyOf, unionOf } from '../../core/patterns.ts';
import { linesAndSpaces } from '../../syntax/gaps.ts';
import { treeParser } from '../../syntax/parse-tree.ts';
import { functionParts } from '../../syntax/signatures.ts';
import { COMMON_NODES } from '../../syntax/tree-nodes.ts';

export const parse = treeParser({
  nodes: { ...COMMON_NODES, literal: unionOf('', COMMON_NODES.literal, /^subshell$/) },
  directives: anyOf(
    /^[ \t]*(?:frozen[_-]string[_-]literal|(?:en)?coding|warn_indent|shareable_constant_value) ?:/,
    /^[ \t]*(?:typed|rubocop|standard|steep|rbs_inline) ?:|^[:|] |^[ \t]*@(?:rbs|type|!)/,
    /:(?:nodoc|nocov|stopdoc|startdoc|doc|reek|yields|call-seq):|== Schema Information|^(?:--|\+\+)$/,
  ),
  directiveRun: /== Schema Information/,
  hidesCode: undefined,
  isReadByProgram: () => false,
  meaningOfGap: linesAndSpaces,
  docs: {
    markers: [],
    requiredBy: undefined,
    isPlain: ({ role }) => role === 'declaration',
    isExpected: (_source, head) => /^(?:class|module)\b/.test(head),
  },
  layout: {
    alignsComments: false,
    needsSemicolons: false,
    keepsListBroken: () => true,
    blockOpener: /^(?:def|class|module|if|unless|elsif|while|when|rescue|ensure)\b/,
  },
  snippetFrames: [['', '\n']],
  resultCloser: 'end',
  privateParts: (source) => functionParts(source),
});
