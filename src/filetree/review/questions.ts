import { progress, type RunContext } from '../../core/context.ts';
import { Baselines } from '../drift/baselines.ts';
import { copyFinder } from '../drift/copies.ts';
import { addedItem, changedItem, type AddedItem, type ChangedItem } from '../drift/report.ts';
import { readContents } from '../files/content.ts';
import type { ViewFile } from '../files/view.ts';
import type { SummaryLanguage } from '../summaries/language/resolve.ts';
import { Memory } from '../manifest/memory.ts';
import type { Drift, EntryPair } from '../drift/model.ts';
import { rateFiles } from '../files/importance.ts';
import { hasLineByRule } from '../summaries/by-rule.ts';
import { isSettled } from '../summaries/settle.ts';
import { isInOtherLanguage } from '../summaries/style.ts';
import { currentDrafts } from '../drift/compare.ts';
import { evidenceFor, type FileEvidence } from './evidence.ts';

interface Remarks extends FileEvidence {
  /** The run's language, so that no batch can go astray. */
  language: string;
  copy_of?: string;
  suggested_summary?: string;
  draft?: boolean;
  wrong_language?: boolean;
  /** The change plainly leaves the purpose alone, so it needs no answer. */
  settled?: boolean;
}

export type SummaryQuestion = (AddedItem | ChangedItem | (AddedItem & { old_summary: string })) & Remarks;

/** A file that a judge may be asked about. `entry` is absent for a new one. */
export type AskedFile = Pick<EntryPair, 'file'> &
  Partial<EntryPair> & { list: 'added' | 'changed' | 'drafts' };

/** What fails `lint` comes before the drafts, and within each part the most used files come first. Test data is left out. */
export function subjectsOf(drift: Drift, ratings: ReadonlyMap<string, number>): AskedFile[] {
  const rating = ({ file }: AskedFile): number => ratings.get(file.path) ?? 0;
  const drifted = [
    ...drift.added.map((file): AskedFile => ({ file, list: 'added' })),
    ...drift.changed.map((pair): AskedFile => ({ ...pair, list: 'changed' })),
  ];
  const drafts = currentDrafts(drift).map((pair): AskedFile => ({ ...pair, list: 'drafts' }));
  return [drifted, drafts].flatMap((part) =>
    part.filter(({ file }) => !hasLineByRule(file.path)).sort((a, b) => rating(b) - rating(a)),
  );
}

export function rateListed({ view, listed }: Drift): Promise<Map<string, number>> {
  return rateFiles(
    view.repository,
    listed.map(({ path }) => path),
  );
}

export function hashOf(question: SummaryQuestion): string {
  return 'new_hash' in question ? question.new_hash : question.hash;
}

/** A question with nothing that needs the file to be read. */
export function bareQuestion({ file, entry, list }: AskedFile, { code }: SummaryLanguage): SummaryQuestion {
  if (!entry) return { ...addedItem(file), language: code };
  const item =
    list === 'changed' ? changedItem({ entry, file }) : { ...addedItem(file), old_summary: entry.summary };
  return { ...item, language: code, ...(entry.draft && { draft: true }) };
}

/** Yields one question at a time, so that a plan for any number of files takes little memory. */
export async function* questionsFor(
  drift: Drift,
  subjects: readonly AskedFile[],
  language: SummaryLanguage,
  context: RunContext,
): AsyncGenerator<[AskedFile, SummaryQuestion]> {
  const { view } = drift;
  const reviewed = new Memory(view.repository).read('reviewed');
  const lastReviewed = new Map(
    subjects.flatMap(({ entry, file }) =>
      entry ? [[file, entry.draft ? { ...entry, hash: reviewed.get(file.path) ?? '' } : entry] as const] : [],
    ),
  );
  const earlier = await new Baselines(view.repository).read([...lastReviewed.values()]);
  const sourceOf = copyFinder(drift);
  const byFile = new Map<ViewFile, AskedFile>(subjects.map((subject) => [subject.file, subject]));
  let done = 0;
  for await (const [file, content] of readContents(view, [...byFile.keys()])) {
    const subject = byFile.get(file) as AskedFile;
    const { entry } = subject;
    const last = lastReviewed.get(file);
    const before = last && earlier.get(last)?.text;
    const source = entry ? undefined : sourceOf(file);
    const question = bareQuestion(subject, language);
    if (source) Object.assign(question, { copy_of: source.path, suggested_summary: source.summary });
    if (entry && (await isInOtherLanguage(entry.summary, language))) question.wrong_language = true;
    if (entry && !entry.draft && (await isSettled({ entry, file }, before, content, language)))
      question.settled = true;
    progress(context, 'files read', ++done, subjects.length);
    yield [subject, { ...question, ...evidenceFor(file.path, content, before) }];
  }
}
