import { anyOf } from '../../core/patterns.ts';
import type { SyntaxNode } from '../nodes.ts';
import { perSource, textOf, type Source } from '../source.ts';
import { commentBlocksOf } from './index.ts';
import type { Comment } from './model.ts';
import { childNodes, subjectOf } from './subject.ts';

// What the comments of configuration files have in common.

/** A comment is all the manual that whoever copies such a file gets. */
const SAMPLE_FILE = anyOf(
  /(?:^|[/._-])(?:example|sample|template|dist|defaults?|reference)\.[^/]*$/,
  /(?:^|\/)(?:examples?|samples?)\//,
);

/** A template engine runs what stands in a comment too. */
const TEMPLATE_TAG = /\{\{|\{%|<%/;

const COMMIT_OR_DIGEST = /[\da-f]{40}/;
const VERSION = /^[\w@=:/ -]{0,30}\bv?\d+(?:\.\d+)*(?:[-+][\w.]+)?$/;

/** Dependabot and Renovate read and rewrite the `v4` in `uses: actions/checkout@11bd719… # v4`. */
function namesPinnedVersion({ lines }: Source, { placement, firstLine, text }: Comment): boolean {
  return placement === 'trailing' && (COMMIT_OR_DIGEST.test(lines.textOf(firstLine)) || VERSION.test(text));
}

const MOST_HEADING_WORDS = 4;
/** Comments, punctuation and the closing bracket of an HCL object. */
const NO_ENTRY = /^comment$|^\W|_end$/;

const RULED_LINE = /([#=*~─-])\1{4}/;

/** A framed title, or a few words that make no sentence. */
function isLabel(source: Source, comment: Comment): boolean {
  if (RULED_LINE.test(textOf(source, comment))) return true;
  const words = comment.text.match(/\p{L}\S*/gu) ?? [];
  return words.length <= MOST_HEADING_WORDS && !/\b(?:an?|the) |\.$/i.test(words.join(' '));
}

/**
 * Where the headings begin. Settings have no functions to group them, so a label above several entries is their only
 * structure. The other labels of that list count too: without one, its entry would fall under the heading above.
 */
const headingsOf = perSource((source: Source): Set<number> => {
  const comments = new Map<SyntaxNode, Comment>();
  for (const block of commentBlocksOf(source)) {
    const subject = block.placement === 'alone' ? subjectOf(source, block) : undefined;
    if (subject?.role === 'member') comments.set(subject.node, block);
  }
  const lists = new Set(Array.from(comments.keys(), ({ parent }) => parent));
  const headings = [...lists].flatMap((list) => {
    const entries = (list ? childNodes(list) : []).filter(({ type }) => !NO_ENTRY.test(type));
    const labels = entries.flatMap((entry, at) => {
      const [comment, next] = [comments.get(entry), entries[at + 1]];
      return comment && isLabel(source, comment)
        ? { comment, headsSeveral: next && !comments.has(next) }
        : [];
    });
    return labels.some(({ headsSeveral }) => headsSeveral) ? labels : [];
  });
  return new Set(headings.map(({ comment }) => comment.start));
});

/** Whether a comment in a configuration file is a part of the configuration, or of its manual. */
export function belongsToSettings(source: Source, block: Comment): boolean {
  return (
    namesPinnedVersion(source, block) ||
    TEMPLATE_TAG.test(block.text) ||
    SAMPLE_FILE.test(source.path) ||
    headingsOf(source).has(block.start)
  );
}
