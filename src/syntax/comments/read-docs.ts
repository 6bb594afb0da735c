import { countWhile } from '../../core/lines.ts';
import { perSource, textOf, type Source, type TreeNode, type TreeSource } from '../source.ts';
import { ancestorOf, commentNodesOf, isCommentNode } from '../tree-nodes.ts';
import type { Comment } from './index.ts';

const PLAIN_DERIVES =
  /^(?:Debug|Clone|Copy|Default|PartialEq|Eq|PartialOrd|Ord|Hash|Serialize|Deserialize|Error|FromRow|Type)$/;
const PLAIN_ATTRIBUTES =
  /^(?:cfg|allow|warn|deny|expect|inline|must_use|test|tokio::(?:test|main)|repr|serde|sqlx|error|default|non_exhaustive|deprecated|ignore|should_panic|cold|track_caller|async_trait|(?:tracing::)?instrument)$/;

const rustCommentNodes = perSource(
  (source: TreeSource) => new Map(commentNodesOf(source).map((node) => [node.start, node])),
);

function mayReadDocs(attribute: string): boolean {
  const [, name = '', list = ''] = /^#\[\s*([\w:]+)(?:\(([^]*)\))?/.exec(attribute) ?? [];
  if (name !== 'derive') return !PLAIN_ATTRIBUTES.test(name);
  return (list.match(/\w+(?![\w:])/g) ?? []).some((derive) => !PLAIN_DERIVES.test(derive));
}

/** The attributes in the run of attributes and comments that a node belongs to or follows. */
function attributesAround(node: TreeNode): TreeNode[] {
  const siblings = node.parent?.children ?? [];
  const isPreamble = (sibling: TreeNode | undefined): boolean =>
    sibling !== undefined && (sibling.type === 'attribute_item' || isCommentNode(sibling));
  let first = countWhile(siblings, (sibling) => sibling.start < node.start);
  let last = first;
  while (isPreamble(siblings[first - 1])) first--;
  while (isPreamble(siblings[last])) last++;
  return siblings.slice(first, last).filter(({ type }) => type === 'attribute_item');
}

/** A doc comment is an attribute, so any macro around it can read it: clap for help, schemars for schemas. */
function rustMacroMayRead(source: TreeSource, comment: Comment): boolean {
  const node = rustCommentNodes(source).get(comment.start);
  if (!node || ancestorOf(node, 'token_tree', 'macro_definition')) return true;
  for (let owner: TreeNode | undefined = node; owner; owner = owner.parent) {
    if (attributesAround(owner).some((attribute) => mayReadDocs(textOf(source, attribute)))) return true;
  }
  return false;
}

/** Files whose doc comments a generator turns into schemas, help or API descriptions. */
const GENERATOR_SIGNS: Partial<Record<Source['language'], RegExp>> = {
  go: /\+(?:kubebuilder|k8s|genclient)\b|swagger:|\bmetav1\.TypeMeta\b|\bjsonschema:"/,
  java: /@(?:ConfigurationProperties|Mojo|ConfigMapping|ConfigRoot)\b/,
  typescript: /from ['"](?:tsoa|@tsoa\/runtime|@nestjs\/swagger|typia|@stencil\/core)['"]|^@Route\(/m,
  php: /#\[Api(?:Resource|Property)\b/,
  tsx: /from ['"](?:@storybook\/|@stencil\/core)/,
  csharp: /\[(?:ApiController|Http(?:Get|Post|Put|Patch|Delete))\b/,
};

/** Storybook and NestJS find such files by name. */
const GENERATOR_INPUT = /\.(?:stories|dto)\.[cm]?[jt]sx?$/;

const feedsGenerator = perSource(
  ({ language, path, text }: Source) =>
    GENERATOR_INPUT.test(path) || GENERATOR_SIGNS[language]?.test(text) === true,
);

export function isDocComment({ language }: Source, { marker, style }: Comment): boolean {
  if (marker === '///' || marker === '//!') return ['rust', 'csharp', 'c', 'cpp', 'java'].includes(language);
  return marker === '/**' || marker === '/*!' || style === 'docstring';
}

function isGoReadable(source: TreeSource, block: Comment): boolean {
  if (/^import\s*\(?\s*"C"/.test(source.text.slice(block.end, block.end + 40).trimStart())) return true;
  // Linters ask for a comment on an import that is there for its effect.
  const line = source.lines.textOf(block.placement === 'alone' ? block.lastLine + 1 : block.firstLine);
  if (/^(?:import)?\s+_ "/.test(line)) return true;
  if (!feedsGenerator(source)) return false;
  const functions = [source.nodes('function_declaration'), source.nodes('method_declaration')];
  return !functions.some((nodes) => {
    const above = nodes[countWhile(nodes, ({ start }) => start < block.start) - 1];
    return above !== undefined && above.end > block.end;
  });
}

/** Analysers take a PHP type from the doc comment when the signature has none, or a vaguer one. */
function addsPhpTypes(source: Source, block: Comment): boolean {
  const [signature = ''] = source.text.slice(block.end, block.end + 1000).split(/[{;]/);
  const types = block.text.matchAll(/@(?:param +([^$\n]+\$\w+)|return +(\S+))/g);
  return Array.from(types).some(
    ([, parameter, result]) => !signature.includes(parameter?.replace(/ +/g, ' ') ?? `: ${result}`),
  );
}

/** Scripts print their own comments as help. */
const printsItself = perSource(({ text }: Source) =>
  /\b(?:sed|grep|awk|head|cat)\b.{0,200}\$\{?(?:0|BASH_SOURCE)/.test(text),
);

/** Whether a program runs the block or copies it into its output. */
export function isReadByProgram(source: Source, block: Comment): boolean {
  if (source.family === 'tree' && source.language === 'go') return isGoReadable(source, block);
  if (source.language === 'shell') return printsItself(source);
  if (!isDocComment(source, block)) return false;
  if (feedsGenerator(source) || /```|~~~|@example\b|>>>|\{@snippet/.test(block.text)) return true;
  if (source.language === 'php') return addsPhpTypes(source, block);
  if (source.language === 'javascript') return /@\w+\s+\{/.test(block.text);
  if (source.family === 'script' || source.language !== 'rust') return false;
  return /(?:^|\n\n) {4}\S/.test(block.text) || rustMacroMayRead(source, block);
}
