import { isLegalText } from '../../conventions/licences.ts';
import { isTestFile } from '../../conventions/tests.ts';
import { contains, overlaps, type Edit } from '../../core/edits.ts';
import { unionOf } from '../../core/patterns.ts';
import { commentsOf } from '../../syntax/comments/index.ts';
import { publicSurfaceOf } from '../../syntax/signatures.ts';
import { textOf } from '../../syntax/source.ts';
import { fieldOf } from '../../syntax/tree-nodes.ts';
import { addedSlop, findInstances } from '../inspect/fixes.ts';
import { mustStay } from '../comments/protection.ts';
import type { Draft } from '../inspect/draft.ts';
import type { Rule } from '../rule.ts';
import { isPlain } from '../inspect/plain.ts';
import { isSuppressed } from '../inspect/suppressions.ts';
import { importsGained, isProjectImport, withoutImports, wordsOf } from './imports.ts';

/** A proposed edit, with the file before and after it alone. */
export interface Attempt {
  edit: Edit;
  /** The edits that add the imports which it needs. `after` has them too. */
  imports: readonly Edit[];
  before: Draft;
  after: Draft;
  changesCode: boolean;
  /** Whether the scope is a diff, so that a test on new lines is one that the diff added. */
  isDiff: boolean;
}

/** Returns why the edit is refused. */
type Guard = (attempt: Attempt) => string | undefined | Promise<string | undefined>;

const SUPPRESSED = 'A wellkept-ignore comment covers these lines.';
const PROTECTED = 'It adds, moves or alters a directive, a licence, or documentation that a program reads.';

const HIDDEN_CHARACTERS = /[^\P{Cc}\t\n]|[\p{Cf}\p{Cs}\p{Zl}\p{Zp}]/u;

// The tests execute a proposed edit, so it must not gain a way out of the program. A clean-up never needs one.
const OUTSIDE_REACH = unionOf(
  'g',
  /\b(?:require|import|include|eval|compile|Function|constructor|getattr|globals|__\w+__|unsafe)\b/,
  /\b(?:exec\w*|spawn\w*|fork|system|popen|subprocess|syscall|Runtime|ProcessBuilder|Command)\b/,
  /\b(?:process|globalThis|global|window|Deno|Bun|os|sys|std|System)\b/,
  /\b(?:fetch|XMLHttpRequest|WebSocket|net|http|socket)\b|:\/\//,
  /\b(?:fs|shutil|open|Files|(?:write|append|unlink|remove|rm)(?:File|Sync|All|dir|tree|_\w+)\w*)\b/,
  // An escape can spell any of these.
  /\\[ux]/,
);

/** What a sound edit can leave behind, and the run then removes or reports. */
const FOLLOWS_FROM_CLEANING = new Set(['pass-through-function', 'unused-import', 'dead-code']);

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

/** With no tree there are no comments to tell apart, so any line that looks like a directive stays. */
const DIRECTIVE_IN_TEXT =
  /^#!|wellkept-ignore|\b(?:ignore|disable|enable)[-:]|[-:](?:ignore|disable|enable)\b|\bnolint|\bnoqa/m;

function plainTextRefusal({ edit, before, changesCode }: Attempt): string | undefined {
  const { source } = before;
  if (!isPlain(source)) return undefined;
  const old = textOf(source, edit);
  const line = source.lines.lineAt(edit.start);
  const withLineAbove = textOf(source, source.lines.spanOf(line - 1, source.lines.lastLineOf(edit)));
  if (source.text.includes('wellkept-ignore-file') || withLineAbove.includes('wellkept-ignore'))
    return SUPPRESSED;
  if ([old, edit.text].some((text) => isLegalText(text) || DIRECTIVE_IN_TEXT.test(text))) return PROTECTED;
  return !changesCode && edit.text.trim().length > old.trim().length ? 'It adds commentary.' : undefined;
}

/** Whether the edit replaces one function with an import of its name, which other files can still take from this one. */
function passesNameOn({ edit, imports, before: { source } }: Attempt): boolean {
  if (!source.syntax.passesOnImports || source.family !== 'tree' || withoutImports(edit.text) !== '')
    return false;
  const [removed, ...others] = source.root.children.filter((node) => overlaps(node, edit));
  const name = removed && others.length === 0 && contains(edit, removed) && fieldOf(removed, 'name');
  const imported = [edit, ...imports].flatMap(({ text }) => wordsOf(text.replace(/\bfrom +\S+/g, '')));
  return !!name && imported.includes(textOf(source, name));
}

function changesPublicSurface(attempt: Attempt): boolean {
  const { before, after, isDiff } = attempt;
  const { source } = before;
  if (isPlain(source) || (isDiff && isTestFile(source.path)) || passesNameOn(attempt)) return false;
  return publicSurfaceOf(source) !== publicSurfaceOf(after.source);
}

async function outsideReach({ edit, imports, before }: Attempt): Promise<string | undefined> {
  const statements = [edit, ...imports].flatMap((one) => importsGained(textOf(before.source, one), one.text));
  const old = textOf(before.source, edit);
  for (const statement of statements) {
    if (!(await isProjectImport(before, statement, withoutImports(edit.text) || old)))
      return 'It imports something that is not in this repository, which can reach outside the program.';
  }
  // A relative path stays inside the project, whatever its folders are called.
  const imported = statements.map((line) => line.replace(/\b(?:import|require)\b|['"]\.[^'"]*['"]/g, ''));
  const known = new Set(old.match(OUTSIDE_REACH));
  const written = [withoutImports(edit.text), ...imported].join('\n');
  const gained = written.match(OUTSIDE_REACH)?.find((word) => !known.has(word));
  return gained && `It brings in "${gained}", which can reach outside the program.`;
}

const GUARDS: Guard[] = [
  plainTextRefusal,
  ({ edit, before }) => (isSuppressed(before.source, [edit]) ? SUPPRESSED : undefined),
  ({ edit }) =>
    HIDDEN_CHARACTERS.test(edit.text.replaceAll('\r\n', '\n'))
      ? '"new" holds control or invisible characters.'
      : undefined,
  ({ before, after, changesCode }) =>
    protectedComments(before, !changesCode) === protectedComments(after, !changesCode)
      ? undefined
      : PROTECTED,
  ({ before, after }) => (commentLength(after) > commentLength(before) ? 'It adds commentary.' : undefined),
  ({ edit, before, changesCode }) =>
    changesCode &&
    commentsOf(before.source).some((comment) => overlaps(comment, edit) && !contains(edit, comment))
      ? 'It changes code and only part of a comment.'
      : undefined,
  (attempt) =>
    attempt.changesCode && changesPublicSurface(attempt)
      ? 'It changes a public signature or declaration.'
      : undefined,
  (attempt) => (attempt.changesCode ? outsideReach(attempt) : undefined),
];

/**
 * The name of a rule that finds more after the edits than before. A comment does not count: a judge cannot add one,
 * and the run removes or reports the others anyway.
 */
export async function slopAddedBy(
  before: Draft,
  after: Draft,
  rules: readonly Rule[],
): Promise<string | undefined> {
  const relevant = rules.filter(
    ({ category, name }) => category !== 'commentary-noise' && !FOLLOWS_FROM_CLEANING.has(name),
  );
  return addedSlop(await findInstances(before, relevant), await findInstances(after, relevant));
}

export async function refusalOf(attempt: Attempt): Promise<string | undefined> {
  for (const guard of GUARDS) {
    const reason = await guard(attempt);
    if (reason) return reason;
  }
  return undefined;
}
