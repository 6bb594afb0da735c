import { progress, warn, type RunContext } from '../../core/context.ts';
import { plural } from '../../core/text.ts';
import { Baselines } from '../drift/baselines.ts';
import { copyFinder } from '../drift/copies.ts';
import { readContents, type FileContent } from '../files/content.ts';
import { foldersHolding } from '../files/folders.ts';
import type { ViewFile } from '../files/view.ts';
import type { SummaryLanguage } from './language/resolve.ts';
import { standsFor } from '../manifest/model.ts';
import { answerKey, type SavedSummary } from '../manifest/memory.ts';
import type { Drift, EntryPair } from '../drift/model.ts';
import { faultOfAnswer } from '../review/verify.ts';
import { NextManifest } from './next-manifest.ts';
import { enterByRule, hasLineByRule } from './by-rule.ts';
import { draftSummary, USED_BY } from './draft.ts';
import { draftFolders } from './folders.ts';
import { gatherRemarks, type Remarks } from './remarks.ts';
import { isSettled } from './settle.ts';
import { isInOtherLanguage, isLinkSummary, isNameList } from './style.ts';
import { currentDrafts } from '../drift/compare.ts';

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
  for (const folder of foldersHolding(drift.listed.map(({ path }) => path))) {
    const [answer, old] = [answers.get(answerKey(`${folder}/`, language.code)), next.folders.get(folder)];
    if (!answer || old?.draft === false || (await faultOfAnswer(answer.summary, old?.summary, language)))
      continue;
    next.acceptForFolder(folder, answer.summary);
  }
  return accepted;
}

/** Whether a summary is only what drafting made of the earlier content, so that a new draft loses nobody's words. */
async function isOwnDraft(
  { entry }: EntryPair,
  before: string | undefined,
  content: FileContent,
  remarks: Remarks | undefined,
  { language, reviewedHashes }: Knowledge,
): Promise<boolean> {
  if (content.kind === 'symlink') return isLinkSummary(entry.summary);
  if (!entry.draft || reviewedHashes.has(entry.path)) return false;
  if (isNameList(entry.summary.replace(USED_BY, ''))) return true;
  return (
    before !== undefined &&
    entry.summary === (await draftSummary(entry.path, { kind: 'text', text: before }, language, remarks))
  );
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

  const open = [...drift.added.filter(({ path }) => !hasLineByRule(path)), ...changed.keys()].filter(
    (file) => !answered.has(file),
  );
  const mayBeDrafted = open.filter((file) => changed.get(file)?.entry.draft ?? true);
  const remarks = await gatherRemarks(drift.view, drift.listed, mayBeDrafted);
  const draftOf = ({ path }: ViewFile, content: FileContent): Promise<string> =>
    draftSummary(path, content, language, remarks.get(path));

  const enter = async (file: ViewFile, content: FileContent): Promise<void> => {
    const copied = sourceOf(file)?.summary;
    const isUsable = copied !== undefined && !(await isInOtherLanguage(copied, language));
    next.set(file, isUsable ? copied : await draftOf(file, content), { draft: true });
  };
  const follow = async (pair: EntryPair, content: FileContent): Promise<void> => {
    const { entry, file } = pair;
    const before = earlier.get(entry);
    if (await isSettled(pair, before?.text, content, language)) {
      result.settled.push(file.path);
      return next.set(file, entry.summary, entry);
    }
    const isOwn = await isOwnDraft(pair, before?.text, content, remarks.get(file.path), knowledge);
    if (!entry.draft) reviewedHashes.set(file.path, before?.hash ?? entry.hash);
    result.doubted.push(file.path);
    next.set(file, isOwn ? await draftOf(file, content) : entry.summary, { draft: true });
  };

  let done = 0;
  for await (const [file, content] of readContents(drift.view, open)) {
    const pair = changed.get(file);
    await (pair ? follow(pair, content) : enter(file, content));
    progress(context, 'files summarised', ++done, open.length);
  }
  const unproved = drift.changed.filter(
    ({ entry, file }) => !entry.draft && !earlier.has(entry) && next.entries.get(file.path)?.draft,
  );
  if (drift.view.source === 'worktree' && drift.view.repository.isShallow && unproved.length > 0) {
    warn(
      context,
      `This shallow clone lacks the earlier content of ${plural(unproved.length, 'changed file')}, so their summaries become drafts. To keep them, run \`wellkept undo && git fetch --unshallow\` and update again.`,
    );
  }
  enterByRule(drift, next, language);
  // Only a new folder gets a new line, since two branches that each add a file to an old one would both write it.
  const known = foldersHolding([...drift.stored.entries.keys()]);
  const touched = foldersHolding([...drift.added.map(({ path }) => path), ...result.doubted]);
  await draftFolders(
    next,
    new Set([...touched].filter((folder) => next.folders.get(folder)?.draft ?? !known.has(folder))),
    remarks,
    language,
  );
  for (const path of reviewedHashes.keys()) if (!next.entries.get(path)?.draft) reviewedHashes.delete(path);
  return result;
}
