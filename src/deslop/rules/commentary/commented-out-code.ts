import { LANGUAGE_NAMES } from '../../../languages/registry.ts';
import { blockBeside, type Comment } from '../../../syntax/comments/index.ts';
import { codeIn } from '../../../syntax/comments/subject.ts';
import { parsesAsCode } from '../../../languages/snippets.ts';
import { textOf, type Source } from '../../../syntax/source.ts';
import { candidatesOf } from '../../comments/candidates.ts';
import { looksLikeCode, namesIn, snippetOf, withoutStrings } from '../../comments/code-like.ts';
import { removalOf } from '../../comments/removal.ts';
import type { Instance, Rule } from '../../rule.ts';

const EXAMPLE =
  /\b(?:foo|bar|baz|example|todo|fixme|xxx)\b|\.{3}(?![\w[({])|…|[\s;]\/[/*]|\s# |^(?:\/\/|#) /im;
const INTRODUCES =
  /:\s*$|\b(?:uncomment|example|e\.g|usage|todo|fixme|enable|disabled?|equivalent|following|below)\b/i;
const DEBUG_OUTPUT =
  /^(?:console\.\w+|print(?:f|ln)?!?|dbg!|fmt\.Print\w*|System\.out\.\w+|Console\.Write\w*|var_dump|puts|echo)[( ]/;
const IMPORT = /^\s*(?:import|from|use|using|#include|require)\b/;

/** Code that handles code quotes the forms that it matches or writes. */
const HANDLES_CODE =
  /\b(?:AST|ast\.[A-Z]|node\.(?:type|kind)|SyntaxKind|opcode|[a-z]+(?:Expression|Statement|Declaration)\b|visit[A-Z_])/;

/** There a line in a comment is a choice on offer. */
const SETTINGS_FILE = /(?:^|[/.])(?:conf|config|settings)\.\w+$|(?:^|\/)(?:config|settings)\/[^/]+$/;

/** A comment above such a line gives its plain form. */
const BIT_TRICK = / (?:<<|>>>?|[&^|])=? |\b0x[\da-f]{6}/i;

const REFERS_BACK = /\b(?:above|previous line|commented[- ]out)\b/i;

const CALL = /^(?:await )?[\w.]+\(.*\)$/;

/** A longer listing is parked work, and may be in no commit. */
const MOST_LINES_REMOVED = 4;

/** How many characters on each side of the comment are searched for its names. */
const NEARBY = 1200;

/** Editors comment out a listing and leave its blank lines, which part it into several comments. */
function isPartOfListing(source: Source, comment: Comment): boolean {
  const adjoins = (first?: Comment, second?: Comment): boolean =>
    first?.placement === 'alone' &&
    second !== undefined &&
    first.marker === second.marker &&
    textOf(source, { start: first.outer.end, end: second.outer.start }).trim() === '';
  const below = blockBeside(source, comment, 1);
  return (
    adjoins(blockBeside(source, comment, -1), comment) ||
    (adjoins(comment, below) &&
      below?.text.split('\n').some((text) => looksLikeCode(source, { ...below, text })) === true)
  );
}

function isIntroduced(source: Source, comment: Comment): boolean {
  const above = blockBeside(source, comment, -1);
  if (!above || above.lastLine < comment.firstLine - 2) return false;
  return INTRODUCES.test(above.text) || (above.placement === 'alone' && !looksLikeCode(source, above));
}

function isReferredTo(source: Source, comment: Comment): boolean {
  const below = blockBeside(source, comment, 1);
  return below !== undefined && below.firstLine <= comment.lastLine + 2 && REFERS_BACK.test(below.text);
}

/** An earlier value looks like the present one. A formula, a shape or a worked example does not. */
function formOf(value: string): string {
  if (CALL.test(value)) return 'call';
  return /^[([{]/.exec(value)?.[0] ?? (/^["'`]/.test(value) ? 'string' : 'other');
}

/** Whether it was once a part of this code, rather than a formula, a sample or a setting to switch on. */
function wasLive(source: Source, comment: Comment, snippet: string): boolean {
  const { lines } = source;
  if (DEBUG_OUTPUT.test(snippet) && !snippet.includes('\n')) return true;
  const adjacent = [comment.firstLine - 1, comment.lastLine + 1].map((line) =>
    line > 0 ? lines.textOf(line) : '',
  );
  if (IMPORT.test(snippet)) return adjacent.some((line) => IMPORT.test(line));
  if (SETTINGS_FILE.test(source.path) || (BIT_TRICK.test(adjacent[1] ?? '') && !BIT_TRICK.test(snippet)))
    return false;
  const nearby = codeIn(source, { start: Math.max(comment.start - NEARBY, 0), end: comment.end + NEARBY });
  if (HANDLES_CODE.test(nearby)) return false;
  const [, assigned, value = ''] = /^([\w$@.]+) ?= ?([^\n]*[^;\n])$/.exec(snippet) ?? [];
  if (assigned !== undefined && !CALL.test(value)) {
    const head = `${assigned} = `;
    return adjacent
      .map((line) => line.trim())
      .some((line) => line.startsWith(head) && formOf(line.slice(head.length)) === formOf(value));
  }
  const known = new Set(namesIn(nearby));
  return namesIn(snippet).some((name) => known.has(name));
}

export const commentedOutCode: Rule = {
  name: 'commented-out-code',
  category: 'commentary-noise',
  summary:
    'A comment that parses as whole statements of the language. Up to four lines are removed when they share names with the code around them. A longer listing, or what may be a formula or a setting, is reported. Examples, and code that another comment speaks of, stay.',
  languages: LANGUAGE_NAMES,
  async find(file) {
    const { source } = file;
    const instances: Instance[] = [];
    for (const comment of candidatesOf(file)) {
      if (!looksLikeCode(source, comment)) continue;
      const snippet = snippetOf(comment).trim();
      if (
        EXAMPLE.test(withoutStrings(snippet)) ||
        isIntroduced(source, comment) ||
        isReferredTo(source, comment)
      )
        continue;
      if (!(await parsesAsCode(source, snippet))) continue;
      const isLeftover =
        snippet.split('\n').length <= MOST_LINES_REMOVED &&
        !isPartOfListing(source, comment) &&
        wasLive(source, comment, snippet);
      const fix = isLeftover ? removalOf(file, [comment]) : undefined;
      instances.push({ span: comment.outer, evidence: 'The comment is code that no longer runs.', fix });
    }
    return instances;
  },
};
