import { countWhile } from '../../core/lines.ts';
import type { Comment } from '../../syntax/comments/model.ts';
import { perSource, textOf, type TreeNode, type TreeSource } from '../../syntax/source.ts';
import { ancestorOf, commentNodesOf, isCommentNode } from '../../syntax/tree-nodes.ts';

const PLAIN_DERIVES =
  /^(?:Debug|Clone|Copy|Default|PartialEq|Eq|PartialOrd|Ord|Hash|Serialize|Deserialize|Error|FromRow|Type)$/;
const PLAIN_ATTRIBUTES =
  /^(?:cfg|allow|warn|deny|expect|inline|must_use|test|tokio::(?:test|main)|repr|serde|sqlx|error|default|non_exhaustive|deprecated|ignore|should_panic|cold|track_caller|async_trait|(?:tracing::)?instrument)$/;

const commentNodeAt = perSource(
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
export function macroMayRead(source: TreeSource, comment: Comment): boolean {
  const node = commentNodeAt(source).get(comment.start);
  if (!node || ancestorOf(node, 'token_tree', 'macro_definition')) return true;
  for (let owner: TreeNode | undefined = node; owner; owner = owner.parent) {
    if (attributesAround(owner).some((attribute) => mayReadDocs(textOf(source, attribute)))) return true;
  }
  return false;
}
