import { unionOf } from '../../core/patterns.ts';
import { fileMatching } from '../../syntax/comments/read-docs.ts';
import { linesAndSpaces } from '../../syntax/gaps.ts';
import { treeParser } from '../../syntax/parse-tree.ts';
import { functionParts } from '../../syntax/signatures.ts';
import { COMMON_NODES } from '../../syntax/tree-nodes.ts';

export const parse = treeParser({
  nodes: COMMON_NODES,
  directives: unionOf(
    'm',
    /^[ \t]*(?:shellcheck|shfmt|compdef|autoload|bats )/,
    // Job schedulers and init systems.
    /^[ \t]*(?:SBATCH|PBS|BSUB|\$ -|chkconfig:|(?:PROVIDE|REQUIRE|KEYWORD):)/,
  ),
  directiveRun: /BEGIN INIT INFO/,
  hidesCode: undefined,
  // A script that reads itself, as in `grep '^#' "$0"`, prints its comments as help.
  isReadByProgram: fileMatching(/\b(?:sed|grep|awk|head|cat)\b.{0,200}\$\{?(?:0|BASH_SOURCE)/),
  meaningOfGap: linesAndSpaces,
  docs: { markers: [], requiredBy: undefined },
  layout: { alignsComments: true, needsSemicolons: false, keepsListBroken: () => false },
  snippetFrames: [['', '\n']],
  privateParts: (source) => functionParts(source),
});
