import { progress, type RunContext } from '../core/context.ts';
import { copyFinder } from './copies.ts';
import { readContents, readEarlierTexts, type Content } from './files/content.ts';
import type { ViewFile } from './files/view.ts';
import type { Language } from './language/resolve.ts';
import { standsFor } from './manifest/model.ts';
import type { SavedAnswer } from './memory.ts';
import type { Pair } from './renames.ts';
import { faultOfAnswer } from './review/verify.ts';
import { Revision } from './revision.ts';
import { draftSummary } from './summaries/draft.ts';
import { isSettled } from './summaries/settle.ts';
import { isInOtherLanguage, isLinkSummary } from './summaries/style.ts';
import { currentDrafts, type Survey } from './survey.ts';

export interface Outcomes {
  /** Files whose summary a model wrote or confirmed. */
  reviewed: string[];
  /** Changed files whose purpose plainly stayed. */
  settled: string[];
  /** Changed files whose summary is now a draft. */
  doubted: string[];
}

export interface Refreshed extends Outcomes {
  revision: Revision;
}

interface Knowledge {
  language: Language;
  answers: ReadonlyMap<string, SavedAnswer>;
  /** For each draft that a person or a model wrote: the hash that it was reviewed for. Updated in place. */
  reviewedHashes: Map<string, string>;
}

async function acceptAnswers(
  survey: Survey,
  revision: Revision,
  { answers, language }: Knowledge,
): Promise<Set<ViewFile>> {
  const accepted = new Set<ViewFile>();
  if (answers.size === 0) return accepted;
  for (const file of [
    ...survey.added,
    ...[...survey.changed, ...currentDrafts(survey)].map((pair) => pair.file),
  ]) {
    const answer = answers.get(file.path);
    if (!answer || !standsFor(answer, file.id)) continue;
    if (await faultOfAnswer(answer.summary, revision.entries.get(file.path)?.summary, language)) continue;
    revision.accept(file, answer.summary);
    accepted.add(file);
  }
  return accepted;
}

/** Whether a summary is only what drafting made of the earlier content, so that a new draft loses nobody's words. */
async function isOwnDraft(
  { entry }: Pair,
  before: string | undefined,
  content: Content,
  { language, reviewedHashes }: Knowledge,
): Promise<boolean> {
  if (content.kind === 'symlink') return isLinkSummary(entry.summary);
  if (!entry.draft || before === undefined || reviewedHashes.has(entry.path)) return false;
  return entry.summary === (await draftSummary(entry.path, { kind: 'text', text: before }, language));
}

/** Gives every listed file an entry for its present content, from the model's answers or with none. */
export async function refresh(survey: Survey, knowledge: Knowledge, context: RunContext): Promise<Refreshed> {
  const { language, reviewedHashes } = knowledge;
  const revision = new Revision(survey);
  const answered = await acceptAnswers(survey, revision, knowledge);
  const result: Refreshed = {
    revision,
    reviewed: [...answered].map(({ path }) => path),
    settled: [],
    doubted: [],
  };
  const changed = new Map(survey.changed.map((pair) => [pair.file, pair]));
  const earlier = await readEarlierTexts(
    survey.view.repository,
    survey.changed.map(({ entry }) => entry),
  );
  const sourceOf = copyFinder(survey);

  const enter = async (file: ViewFile, content: Content): Promise<void> => {
    const copied = sourceOf(file)?.summary;
    const isUsable = copied !== undefined && !(await isInOtherLanguage(copied, language));
    revision.set(file, isUsable ? copied : await draftSummary(file.path, content, language), { draft: true });
  };
  const follow = async (pair: Pair, content: Content): Promise<void> => {
    const { entry, file } = pair;
    const before = earlier.get(entry.hash);
    if (await isSettled(pair, before, content, language)) {
      result.settled.push(file.path);
      return revision.set(file, entry.summary, entry);
    }
    const isOwn = await isOwnDraft(pair, before, content, knowledge);
    if (!entry.draft) reviewedHashes.set(file.path, entry.hash);
    result.doubted.push(file.path);
    revision.set(file, isOwn ? await draftSummary(file.path, content, language) : entry.summary, {
      draft: true,
    });
  };

  const open = [...survey.added, ...changed.keys()].filter((file) => !answered.has(file));
  let done = 0;
  for await (const [file, content] of readContents(survey.view, open)) {
    const pair = changed.get(file);
    await (pair ? follow(pair, content) : enter(file, content));
    progress(context, 'files summarised', ++done, open.length);
  }
  for (const path of reviewedHashes.keys())
    if (!revision.entries.get(path)?.draft) reviewedHashes.delete(path);
  return result;
}
