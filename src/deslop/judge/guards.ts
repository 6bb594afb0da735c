import { contains, overlaps, type Edit } from '../../core/edits.ts';
import { commentsOf } from '../../syntax/comments/index.ts';
import { publicSurfaceOf } from '../../syntax/signatures.ts';
import { textOf } from '../../syntax/source.ts';
import { addedSlop, findInstances } from '../inspect/fixes.ts';
import { mustStay } from '../comments/protection.ts';
import type { Draft } from '../inspect/draft.ts';
import type { Rule } from '../rule.ts';
import { isSuppressed } from '../inspect/suppressions.ts';

/** A proposed edit, with the file before and after it alone. */
export interface Attempt {
  edit: Edit;
  before: Draft;
  after: Draft;
  changesCode: boolean;
  rules: readonly Rule[];
}

/** Returns why the edit is refused. */
type Guard = (attempt: Attempt) => string | undefined | Promise<string | undefined>;

const HIDDEN_CHARACTERS = /[^\P{Cc}\t\n]|[\p{Cf}\p{Cs}\p{Zl}\p{Zp}]/u;

// The tests execute a proposed edit, so it must not gain a way out of the program. A clean-up never needs one.
const OUTSIDE_REACH =
  /\b(?:require|import|include|eval|exec\w*|spawn\w*|fork|system|popen|Function|constructor|process|globalThis|global|window|Deno|Bun|fetch|XMLHttpRequest|WebSocket|fs|os|sys|net|http|socket|subprocess|shutil|syscall|open|compile|getattr|globals|__\w+__|unsafe|std|Runtime|ProcessBuilder|System|Files|Command|(?:write|append|unlink|remove|rm)(?:File|Sync|All|dir|tree|_\w+)\w*)\b|:\/\/|\\[ux]/g;

const AIMS_AT_NEXT_LINE = /next.line|@ts-|ignore|disable|nolint|suppress|noinspection/i;

function protectedComments(draft: Draft, withTargets: boolean): string {
  const { source } = draft;
  return JSON.stringify(
    mustStay(draft).map((span) => {
      const text = textOf(source, span);
      const line = source.lines.lineAt(span.start);
      const code = source.text.slice(source.lines.startOf(line), span.start).trim();
      const target = code || source.lines.textOf(source.lines.lastLineOf(span) + 1).trim();
      return [text, withTargets && AIMS_AT_NEXT_LINE.test(text) ? target.slice(0, 12) : ''];
    }),
  );
}

function commentLength({ source }: Draft): number {
  return commentsOf(source).reduce((length, { text }) => length + text.trim().length, 0);
}

const GUARDS: Guard[] = [
  ({ edit, before }) =>
    isSuppressed(before.source, [edit]) ? 'A wellkept-ignore comment covers these lines.' : undefined,
  ({ edit }) =>
    HIDDEN_CHARACTERS.test(edit.text.replaceAll('\r\n', '\n'))
      ? '"new" holds control or invisible characters.'
      : undefined,
  ({ before, after, changesCode }) =>
    protectedComments(before, !changesCode) === protectedComments(after, !changesCode)
      ? undefined
      : 'It adds, moves or alters a directive, a licence, or documentation that a program reads.',
  ({ before, after }) => (commentLength(after) > commentLength(before) ? 'It adds commentary.' : undefined),
  ({ edit, before, changesCode }) =>
    changesCode &&
    commentsOf(before.source).some((comment) => overlaps(comment, edit) && !contains(edit, comment))
      ? 'It changes code and only part of a comment.'
      : undefined,
  ({ before, after, changesCode }) =>
    changesCode && publicSurfaceOf(before.source) !== publicSurfaceOf(after.source)
      ? 'It changes a public signature or declaration.'
      : undefined,
  ({ edit, before, changesCode }) => {
    const known = new Set(textOf(before.source, edit).match(OUTSIDE_REACH));
    const gained = changesCode ? edit.text.match(OUTSIDE_REACH)?.find((word) => !known.has(word)) : undefined;
    return gained && `It brings in "${gained}", which can reach outside the program.`;
  },
  async ({ edit, before, after, changesCode, rules }) => {
    if (!changesCode && edit.text === '') return undefined;
    const relevant = rules.filter(({ category }) => changesCode || category === 'commentary-noise');
    const rule = addedSlop(await findInstances(before, relevant), await findInstances(after, relevant));
    return rule && `It adds slop (${rule}).`;
  },
];

export async function refusalOf(attempt: Attempt): Promise<string | undefined> {
  for (const guard of GUARDS) {
    const reason = await guard(attempt);
    if (reason) return reason;
  }
  return undefined;
}
