import type { Code } from '../../code/code.ts';
import type { Kind, Node } from '../../code/facts.ts';
import type { OutsideUse } from '../../code/idioms.ts';
import { isTestPath } from '../../conventions/tests.ts';
import type { Span } from '../../core/edits.ts';
import { codeOf } from '../../languages/code.ts';
import { LANGUAGES } from '../../languages/registry.ts';
import type { ChangedSource, Instance, Rule } from '../rule.ts';

interface CodeRule extends Omit<Rule, 'languages' | 'find'> {
  find(file: ChangedSource, code: Code): Instance[] | Promise<Instance[]>;
}

export const CODE_LANGUAGES = LANGUAGES.flatMap(({ name, code }) => (code ? name : []));

/** A rule for every language whose code can be read. It finds nothing where a language lacks its construct. */
export function codeRule({ find, ...description }: CodeRule): Rule {
  return {
    ...description,
    languages: CODE_LANGUAGES,
    find: async (file) => find(file, await codeOf(file.source)),
  };
}

export function startsOnNewLine(file: ChangedSource, { start }: Span): boolean {
  return file.isNewLine(file.source.lines.lineAt(start));
}

export function touchesNewLine(file: ChangedSource, span: Span): boolean {
  const { lines } = file.source;
  for (let line = lines.lineAt(span.start); line <= lines.lastLineOf(span); line++)
    if (file.isNewLine(line)) return true;
  return false;
}

const newNodes = new WeakMap<ChangedSource, Map<Kind, Node[]>>();

/** Judges each construct of a kind that starts on a new line. */
export function judgeNew(
  file: ChangedSource,
  code: Code,
  kind: Kind,
  judge: (code: Code, node: Node) => Instance | undefined,
): Instance[] {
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
