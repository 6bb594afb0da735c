import type { SkippedFile } from '../../core/diagnostics.ts';
import type { ViewFile } from '../files/view.ts';
import type { Entry } from '../manifest/model.ts';
import type { FiletreeState } from './state.ts';

/** A file, and the entry that it had under this or another name. */
export interface EntryPair {
  entry: Entry;
  file: ViewFile;
}

/** How a manifest differs from the files. Each list is sorted by path. */
export interface Drift extends FiletreeState {
  /** Every file that the manifest should list, unsorted. */
  listed: ViewFile[];
  added: ViewFile[];
  /** A file that was renamed and edited is here too. */
  changed: EntryPair[];
  /** The changes that `findGateDrift` took out of `changed`, since they leave the purpose alone. */
  settled: EntryPair[];
  /** The paths among those for which git holds nothing older to compare with. */
  uncompared: string[];
  removed: Entry[];
  renamed: EntryPair[];
  skipped: SkippedFile[];
  /** Summaries from one side of a merge that gave way to the other side's. */
  superseded: { path: string; summary: string }[];
}
