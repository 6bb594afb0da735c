import { WellkeptError } from '../../core/errors.ts';
import { sha256 } from '../../core/hash.ts';
import { VERSION } from '../../core/version.ts';
import { readContents, readEarlierTexts } from '../files/content.ts';
import { Memory } from '../manifest/memory.ts';
import { resolveLanguage, type SummaryLanguage } from '../summaries/language/resolve.ts';
import { isSettled } from '../summaries/settle.ts';
import { Baselines } from './baselines.ts';
import type { Drift, EntryPair } from './model.ts';
import { findStandIns } from './stand-ins.ts';

async function judge(
  drift: Drift,
  pairs: readonly EntryPair[],
  baselines: Baselines,
  language: SummaryLanguage,
): Promise<{ settled: EntryPair[]; uncompared: EntryPair[] }> {
  const { view } = drift;
  const entries = pairs.map(({ entry }) => entry);
  const known = await baselines.read(entries);
  const standIns = await findStandIns(
    drift,
    entries.filter((entry) => !known.has(entry)),
  );
  const texts = await readEarlierTexts(
    view.repository,
    Array.from(standIns, ([{ path }, hash]) => ({ path, hash })),
  );
  const byFile = new Map(pairs.map((pair) => [pair.file, pair]));
  const settled: EntryPair[] = [];
  const uncompared: EntryPair[] = [];
  for await (const [file, content] of readContents(view, [...byFile.keys()])) {
    const pair = byFile.get(file) as EntryPair;
    const standIn = standIns.get(pair.entry);
    const before = known.get(pair.entry)?.text ?? texts.get(standIn ?? '');
    if (await isSettled(pair, before, content, language))
      (standIn === file.id ? uncompared : settled).push(pair);
  }
  return { settled, uncompared };
}

/**
 * Moves the changes that leave a file's purpose alone out of `changed`. Their hashes stay as they are, so each later
 * change is compared with the same content, and small changes add up.
 */
export async function excuseSettled(drift: Drift): Promise<Drift> {
  const { repository } = drift.view;
  const language = await resolveLanguage(drift);
  const baselines = new Baselines(repository);
  const memory = new Memory(repository);
  const verdicts = memory.read('settled');
  const keyOf = ({ entry, file }: EntryPair): string =>
    sha256([VERSION, language.code, baselines.hashOf(entry), file.id, entry.summary].join(' ')).slice(0, 16);
  const isRemembered = (pair: EntryPair): boolean => verdicts.get(pair.file.path) === keyOf(pair);

  const open = drift.changed.filter((pair) => !isRemembered(pair));
  const { settled, uncompared } = await judge(drift, open, baselines, language);
  const excused = new Set([...drift.changed.filter(isRemembered), ...settled]);
  if (settled.length > 0) {
    try {
      memory.write('settled', new Map(Array.from(excused, (pair) => [pair.file.path, keyOf(pair)])));
    } catch (error) {
      // In a read-only repository the files are judged again next time.
      if (!(error instanceof WellkeptError)) throw error;
    }
  }
  for (const pair of uncompared) excused.add(pair);
  return {
    ...drift,
    changed: drift.changed.filter((pair) => !excused.has(pair)),
    settled: drift.changed.filter((pair) => excused.has(pair)),
    uncompared: uncompared.map(({ file }) => file.path),
  };
}
