import type { Span } from '../../core/edits.ts';
import type { Code } from '../../code/code.ts';
import type { Kind, Node, OutsideUse, Sighting, Topic } from '../../code/facts.ts';
import { codeOf } from '../../code/index.ts';
import { isTestPath } from '../../conventions/tests.ts';
import type { ChangedSource, Instance } from '../rule.ts';

function instanceOf({ span, description, edits, needsTypeCheck }: Sighting): Instance {
  return { span, evidence: description, fix: edits && { edits, needsTypeCheck } };
}

/** What the file's language module finds on a topic. */
export function sighted(file: ChangedSource, topic: Topic): Instance[] {
  return codeOf(file.source).sight(topic).map(instanceOf);
}

export function startsOnNewLine(file: ChangedSource, { start }: Span): boolean {
  return file.isNewLine(file.source.lines.lineAt(start));
}

const newNodes = new WeakMap<ChangedSource, Map<Kind, Node[]>>();

/** Judges each construct of a kind that starts on a new line. */
export function judgeNew(
  file: ChangedSource,
  kind: Kind,
  judge: (code: Code, node: Node) => Instance | undefined,
): Instance[] {
  const code = codeOf(file.source);
  const byKind = newNodes.get(file) ?? new Map<Kind, Node[]>();
  const nodes = byKind.get(kind) ?? code.all(kind).filter((node) => startsOnNewLine(file, node));
  newNodes.set(file, byKind.set(kind, nodes));
  return nodes.map((node) => judge(code, node)).filter((instance) => instance !== undefined);
}

/** A reviewer reads the line once, however much is on it. Fixes all stay. */
export function oneReportPerLine({ source }: ChangedSource, instances: readonly Instance[]): Instance[] {
  const seen = new Set<number>();
  return instances.filter(({ span, fix }) => {
    const line = source.lines.lineAt(span.start);
    return fix !== undefined || (!seen.has(line) && seen.add(line));
  });
}

const MOST_LISTED = 3;

/** Many alike in one file are one decision for a reviewer, and are reported once. */
export function firstOfMany(instances: Instance[]): Instance[] {
  const [first] = instances;
  if (!first || instances.length <= MOST_LISTED) return instances;
  return [
    { ...first, evidence: `${first.evidence} The change has ${instances.length - 1} more in this file.` },
  ];
}

/** Tests fake types, provoke errors and print on purpose. */
export function isTestFile({ source }: ChangedSource): boolean {
  return isTestPath(source.path);
}

export function touchesNewLine(file: ChangedSource, span: Span): boolean {
  const { lines } = file.source;
  for (let line = lines.lineAt(span.start); line <= lines.lastLineOf(span); line++)
    if (file.isNewLine(line)) return true;
  return false;
}

/** The candidates that no other file of the repository uses. One search answers for them all. */
export async function unusedElsewhere<Candidate extends { outsideUses?: OutsideUse[] }>(
  file: ChangedSource,
  candidates: readonly Candidate[],
): Promise<Candidate[]> {
  const words = candidates.flatMap(({ outsideUses = [] }) => outsideUses.map(({ word }) => word));
  const holders = words.length > 0 ? await file.filesMentioning(words) : undefined;
  // A search that gave no answer, or a file that cannot be read, may hide a use.
  const isUsed = ({ word, isUse }: OutsideUse): boolean =>
    holders?.get(word)?.some((path) => {
      if (path === file.source.path) return false;
      const text = isUse && file.projectFile(path);
      return text === undefined || isUse?.(text);
    }) ?? true;
  return candidates.filter(({ outsideUses = [] }) => !outsideUses.some(isUsed));
}
