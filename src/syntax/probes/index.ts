import type { Edit, Span } from '../../core/edits.ts';
import type { Prober, Site } from './site.ts';
import { perSource, type Source } from '../source.ts';

export interface Probe {
  span: Span;
  /** An absolute path in a temporary folder. */
  markerFile: string;
}

const proberOf = perSource((source: Source) => source.syntax.prober?.(source));

/** Where the span's code begins, after white space and comments. */
function codeStart(source: Source, span: Span): number {
  const trivia = proberOf(source)?.trivia ?? /(?:\s|\/\/.*|\/\*[^]*?\*\/)*/y;
  trivia.lastIndex = span.start;
  return span.start + (trivia.exec(source.text)?.[0].length ?? 0);
}

/** The site that is the span, or else the innermost one in which its code begins. */
function siteOf(source: Source, span: Span): Site | undefined {
  const start = codeStart(source, span);
  if (start >= span.end) return undefined;
  const holders = proberOf(source)?.sites.filter((site) => site.start <= start && start < site.end) ?? [];
  holders.sort((a, b) => b.start - a.start || a.end - b.end);
  return holders.find((site) => site.start === start && site.end === span.end) ?? holders[0];
}

/**
 * What must run for the span to count as executed: the statement in which it begins, and each statement,
 * lambda body and branch on a line of its own that begins inside it. Never empty: code in no statement comes
 * back as it is, and `probeEdits` has no edit for it.
 */
export function statementsIn(source: Source, span: Span): Span[] {
  const first = siteOf(source, span);
  const inside = proberOf(source)?.sites.filter(
    (site) => site !== first && site.standsAlone && site.start >= span.start && site.start < span.end,
  );
  return [first ?? span, ...(inside ?? [])].map(({ start, end }) => ({ start, end }));
}

/** Whether all the code in the span is checked by the compiler and never runs. */
export function isOnlyCompiled(source: Source, { start, end }: Span): boolean {
  const at = codeStart(source, { start, end });
  const holder = proberOf(source)?.compiled?.find((span) => span.start <= at && at < span.end);
  if (!holder) return false;
  const rest = { start: holder.end, end };
  return codeStart(source, rest) >= end || isOnlyCompiled(source, rest);
}

interface Insertion extends Edit {
  /** The probe whose marker it holds. A closing bracket or an import holds none. */
  probe?: number;
  /** Of insertions at one offset, closing ones come first, then those of outer sites. */
  rank: number;
}

function insertionsFor(source: Source, prober: Prober, probes: readonly Probe[]): Insertion[] {
  const insertions = probes.flatMap(({ span, markerFile }, probe): Insertion[] => {
    const site = siteOf(source, span);
    const [opening, closing] = site?.place?.(prober.marker(markerFile)) ?? [];
    if (!site || !opening) return [];
    const length = site.end - site.start;
    const own = { ...opening, probe, rank: closing ? -length : -length - 0.5 };
    return closing ? [own, { ...closing, rank: length - 2 * source.text.length }] : [own];
  });
  if (prober.header && insertions.length > 0) insertions.push({ ...prober.header, rank: 0 });
  return insertions.sort((a, b) => a.start - b.start || a.rank - b.rank);
}

/**
 * For each probe, an edit that creates its file when its code is executed, and changes nothing else.
 * Undefined where that cannot be shown. Apply all the edits of one call together: one may carry an import or
 * a closing bracket for another.
 */
export function probeEdits(source: Source, probes: readonly Probe[]): (Edit | undefined)[] {
  const edits: (Edit | undefined)[] = probes.map(() => undefined);
  const prober = proberOf(source);
  if (!prober) return edits;

  let current: Edit | undefined;
  let isOwned = false;
  for (const { start, text, probe } of insertionsFor(source, prober, probes)) {
    // Edits at one offset have no order, so the first holds the text of all.
    const extendsCurrent = current && (probe === undefined || !isOwned || current.end === start);
    if (current && extendsCurrent) {
      current.text += source.text.slice(current.end, start) + text;
      current.end = start;
    } else {
      current = { start, end: start, text };
      isOwned = false;
    }
    if (probe === undefined) continue;
    edits[probe] = isOwned ? { start: 0, end: 0, text: '' } : current;
    isOwned = true;
  }
  return edits;
}
