import { nameOf } from '../../core/paths.ts';
import type { Source } from '../source.ts';
import type { Comment } from './model.ts';

// What the comments of configuration files have in common.

/** A comment is all the manual that whoever copies such a file gets. */
const SAMPLE_FILE = /(?:^|[._-])(?:example|sample|template|dist|defaults?|reference)\./i;

/** A template engine runs what stands in a comment too. */
const TEMPLATE_TAG = /\{\{|\{%|<%/;

const COMMIT_OR_DIGEST = /[\da-f]{40}/;
const VERSION = /^[\w@=:/ -]{0,30}\bv?\d+(?:\.\d+)*(?:[-+][\w.]+)?$/;

/** Dependabot and Renovate read and rewrite the `v4` in `uses: actions/checkout@11bd719… # v4`. */
function namesPinnedVersion({ lines }: Source, { placement, firstLine, text }: Comment): boolean {
  return placement === 'trailing' && (COMMIT_OR_DIGEST.test(lines.textOf(firstLine)) || VERSION.test(text));
}

/** Whether a comment in a configuration file is a part of the configuration, or of its manual. */
export function belongsToSettings(source: Source, block: Comment): boolean {
  return (
    namesPinnedVersion(source, block) ||
    TEMPLATE_TAG.test(block.text) ||
    SAMPLE_FILE.test(nameOf(source.path))
  );
}
