import { anyOf, unionOf } from '../../core/patterns.ts';
import { linesAndSpaces } from '../../syntax/gaps.ts';
import { treeParser } from '../../syntax/parse-tree.ts';
import { functionParts } from '../../syntax/signatures.ts';
import { COMMON_NODES } from '../../syntax/tree-nodes.ts';

/** A bare `private` holds for the methods below it, until a `public` or a `protected`. */
function isAfterPrivate(above: string): boolean {
  return (
    above
      .match(/^[ \t]*(?:private|public|protected)[ \t\r]*$/gm)
      ?.at(-1)
      ?.trim() === 'private'
  );
}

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
    isPublic: (source, head, { start, parent }) =>
      !/^def (?!self\.)/.test(head) || !isAfterPrivate(source.text.slice(parent?.start, start)),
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
