import { anyOf } from '../../core/patterns.ts';
import type { Comment } from '../../syntax/comments/model.ts';
import { belongsToSettings } from '../../syntax/comments/settings.ts';
import { treeParser } from '../../syntax/parse-tree.ts';
import { unparsable, type Parser, type TreeSource } from '../../syntax/source.ts';
import type { Gap } from '../../syntax/syntax.ts';
import { NO_NODE, nodeTypes } from '../../syntax/tree-nodes.ts';

/** Helm and Ansible publish the comments of these files as their manuals. */
const PUBLISHED_FILE = /(?:^|\/)(?:values[\w.-]*|defaults\/main)\.ya?ml$/;

/** The `|` or `>` of a block scalar. A comment after it is a part of the scalar's node. */
const SCALAR_HEADER = /\s[|>][-+\d]*\s+#/;

function isReadByProgram(source: TreeSource, block: Comment): boolean {
  return (
    belongsToSettings(source, block) ||
    PUBLISHED_FILE.test(source.path) ||
    (block.placement === 'trailing' && SCALAR_HEADER.test(source.lines.textOf(block.firstLine)))
  );
}

function indentation({ lines, text }: TreeSource, { token, previous, breaksLine }: Gap): string {
  const column = token.start - lines.startOf(lines.lineAt(token.start));
  if (previous && !breaksLine) return previous.end < token.start ? ' ' : '';
  // The empty lines after `|+` are a part of its value.
  const keepsLines =
    previous?.type === 'block_scalar' && /^[|>]\d?\+/.test(text.slice(previous.start, previous.start + 3));
  return `${keepsLines ? /^\s*/.exec(text.slice(previous.end, token.start))?.[0] : ''}\n${column}`;
}

const parseYaml = treeParser({
  nodes: {
    literal: nodeTypes('(?:block|plain|single_quote|double_quote)_scalar'),
    bareList: nodeTypes('document block_(?:node|mapping|sequence)'),
    statementList: nodeTypes('block_sequence'),
    memberList: nodeTypes('block_mapping'),
    declaration: NO_NODE,
    function: NO_NODE,
    import: NO_NODE,
  },
  directives: anyOf(
    /\b(?:yamllint|yamlfmt|yaml-language-server|prettier|actionlint|zizmor|ratchet|kics-scan|kube-linter|nosemgrep)\b/,
    // cloud-init, ytt, RAML, Flux's image policies and the annotations of MkDocs.
    /^cloud-config|^[@!%]|"\$(?:imagepolicy|openapi|kpt-set)"|^\(\d+\)!?$/,
    // Kustomize's switches, conda's selectors such as `[not win]`, and the comments that SOPS has encrypted.
    /^[ \t]*(?:ENC)?\[[^\]\n]+\]/,
    // helm-docs.
    /^[ \t]*(?:[\w.]+ )?-- \S/,
  ),
  // A commented-out setting shows what can be switched on, and some tools read a header written that way.
  directiveRun: /^[ \t#]*(?:- )?["']?(?:[a-z$][\w./-]*|[A-Z\d]+_\w+)["']?(?::(?: |$)|=)|^[ \t]*- \S+$/m,
  // YAML 1.1 takes these characters for line breaks.
  hidesCode: /[\u0085\u2028\u2029]/,
  isReadByProgram,
  meaningOfGap: indentation,
  docs: { markers: [], requiredBy: undefined },
  layout: {
    alignsComments: false,
    needsSemicolons: false,
    keepsListBroken: () => false,
    blockCloser: /^[\]}]/,
  },
  snippetFrames: [],
  paraphrase: (code) => (code.startsWith('-') ? '' : 'set'),
});

/** In a Helm chart's template, `{{-` joins lines, so even the place of a comment can matter. */
export const parse: Parser = (file, grammar) =>
  /(?:^|\/)templates\//.test(file.path) && /(?<!\$)\{\{/.test(file.text)
    ? unparsable('it is a template')
    : parseYaml(file, grammar);
