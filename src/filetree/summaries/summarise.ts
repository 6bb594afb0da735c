import { progress, type RunContext } from '../../core/context.ts';
import { Baselines } from '../drift/baselines.ts';
import { copyFinder } from '../drift/copies.ts';
import { readContents, type FileContent } from '../files/content.ts';
import type { ViewFile } from '../files/view.ts';
import type { SummaryLanguage } from './language/resolve.ts';
import { standsFor } from '../manifest/model.ts';
import { answerKey, type SavedSummary } from '../manifest/memory.ts';
import type { EntryPair } from '../drift/renames.ts';
import { faultOfAnswer } from '../review/verify.ts';
import { NextManifest } from './next-manifest.ts';
import { draftSummary } from './draft.ts';
import { isSettled } from './settle.ts';
import { isInOtherLanguage, isLinkSummary } from './style.ts';
import { currentDrafts, type Drift } from '../drift/compare.ts';

export interface Outcomes {
  /** Files whose summary a model wrote or confirmed. */
  reviewed: string[];
  /** Changed files whose purpose plainly stayed. */
  settled: string[];
  /** Changed files whose summary is now a draft. */
  doubted: string[];
}

export interface Summarised extends Outcomes {
  next: NextManifest;
}

interface Knowledge {
  language: SummaryLanguage;
  answers: ReadonlyMap<string, SavedSummary>;
  /** For each draft that a person or a model wrote: the hash that it was reviewed for. Updated in place. */
  reviewedHashes: Map<string, string>;
}

async function acceptAnswers(
  drift: Drift,
  next: NextManifest,
  { answers, language }: Knowledge,
): Promise<Set<ViewFile>> {
  const accepted = new Set<ViewFile>();
  if (answers.size === 0) return accepted;
  for (const file of [
    ...drift.added,
    ...[...drift.changed, ...currentDrafts(drift)].map((pair) => pair.file),
  ]) {
    const answer = answers.get(answerKey(file.path, language.code));
    if (!answer || !standsFor(answer, file.id)) continue;
    if (await faultOfAnswer(answer.summary, next.entries.get(file.path)?.summary, language)) continue;
    next.accept(file, answer.summary);
    accepted.add(file);
  }
  return accepted;
}

/** Whether a summary is only what drafting made of the earlier content, so that a new draft loses nobody's words. */
async function isOwnDraft(
  { entry }: EntryPair,
  before: string | undefined,
  content: FileContent,
  { language, reviewedHashes }: Knowledge,
): Promise<boolean> {
  if (content.kind === 'symlink') return isLinkSummary(entry.summary);
  if (!entry.draft || before === undefined || reviewedHashes.has(entry.path)) return false;
  return entry.summary === (await draftSummary(entry.path, { kind: 'text', text: before }, language));
}

/** Gives every listed file an entry for its present content, from the model's answers or with none. */
export async function summarise(
  drift: Drift,
  knowledge: Knowledge,
  context: RunContext,
): Promise<Summarised> {
  const { language, reviewedHashes } = knowledge;
  const next = new NextManifest(drift);
  const answered = await acceptAnswers(drift, next, knowledge);
  const result: Summarised = {
    next,
    reviewed: [...answered].map(({ path }) => path),
    settled: drift.settled.map(({ file }) => file.path),
    doubted: [],
  };
  const changed = new Map(drift.changed.map((pair) => [pair.file, pair]));
  const earlier = await new Baselines(drift.view.repository).read(drift.changed.map(({ entry }) => entry));
  const sourceOf = copyFinder(drift);

  const enter = async (file: ViewFile, content: FileContent): Promise<void> => {
    const copied = sourceOf(file)?.summary;
    const isUsable = copied !== undefined && !(await isInOtherLanguage(copied, language));
    next.set(file, isUsable ? copied : await draftSummary(file.path, content, language), { draft: true });
  };
  const follow = async (pair: EntryPair, content: FileContent): Promise<void> => {
    const { entry, file } = pair;
    const before = earlier.get(entry)?.text;
    if (await isSettled(pair, before, content, language)) {
      result.settled.push(file.path);
      return next.set(file, entry.summary, entry);
    }
    const isOwn = await isOwnDraft(pair, before, content, knowledge);
    if (!entry.draft) reviewedHashes.set(file.path, earlier.get(entry)?.hash ?? entry.hash);
    result.doubted.push(file.path);
    next.set(file, isOwn ? await draftSummary(file.path, content, language) : entry.summary, {
      draft: true,
    });
  };

  const open = [...drift.added, ...changed.keys()].filter((file) => !answered.has(file));
  let done = 0;
  for await (const [file, content] of readContents(drift.view, open)) {
    const pair = changed.get(file);
    await (pair ? follow(pair, content) : enter(file, content));
    progress(context, 'files summarised', ++done, open.length);
  }
  for (const path of reviewedHashes.keys()) if (!next.entries.get(path)?.draft) reviewedHashes.delete(path);
  return result;
}
