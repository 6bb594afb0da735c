import { listSome, plural } from '../../core/text.ts';
import type { SyncReport } from '../../filetree/write.ts';

const MOST_NAMED = 6;

function row(label: string, names: readonly string[]): string[] {
  return names.length === 0 ? [] : [`  ${names.length} ${label}: ${listSome(names, MOST_NAMED)}`];
}

/** One row for each reason. */
function rowsByReason(label: string, items: readonly (readonly [name: string, reason: string])[]): string[] {
  return [...new Set(items.map(([, reason]) => reason))].flatMap((reason) =>
    row(
      `${label} (${reason})`,
      items.filter((item) => item[1] === reason).map(([name]) => name),
    ),
  );
}

function sharedRows({ wired, reviewed, untracked, skipped, model }: SyncReport): string[] {
  return [
    ...row('now pointing to the manifest', wired),
    ...row('reviewed by the model', reviewed),
    ...rowsByReason(
      'unanswered, so left as drafts',
      model?.unanswered.map(({ key, reason }) => [key, reason]) ?? [],
    ),
    ...row('listed though untracked', untracked),
    ...rowsByReason(
      'not listed',
      skipped.map(({ path, reason }) => [path, reason]),
    ),
  ];
}

function totals({ total_entries, total_drafts }: SyncReport): string {
  const drafts = total_drafts > 0 ? `, ${plural(total_drafts, 'draft')}` : '';
  return plural(total_entries, 'entry', 'entries') + drafts;
}

function reviewStep({ total_drafts }: SyncReport): string[] {
  const step =
    'Next: have your agent review the drafts with `wellkept filetree plan`, or run `wellkept filetree update --model PROVIDER/NAME`.';
  return total_drafts > 0 ? [step] : [];
}

/** `unwired` are the rule files to offer the section for. */
export function describeInit(report: SyncReport, unwired: readonly string[]): string[] {
  const offer = `To point agents to it from ${unwired.join(' and ')}, run \`wellkept filetree update --wire\`.`;
  return [
    `Wrote ${report.manifest_path}: ${totals(report)}.`,
    ...sharedRows(report),
    ...(unwired.length > 0 ? [offer] : []),
    ...reviewStep(report),
  ];
}

export function describeUpdate(report: SyncReport): string[] {
  const { status, manifest_path } = report;
  return [
    `${status === 'SUCCESS' ? `Updated ${manifest_path}` : `${manifest_path} is up to date`}: ${totals(report)}.`,
    ...row('resolved from both sides of the merge', report.resolved),
    ...row('added', report.added),
    ...row('removed', report.removed),
    ...report.dropped.map(({ path, summary }) => `    ${path} was: ${summary}`),
    ...row(
      'renamed',
      report.renamed.map(({ old_path, new_path }) => `${old_path} → ${new_path}`),
    ),
    ...row('settled, with the same purpose', report.settled),
    ...row('changed, and now in draft', report.doubted),
    ...sharedRows(report),
    ...reviewStep(report),
  ];
}
