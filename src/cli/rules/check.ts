import type { Diagnostic } from '../../core/diagnostics.ts';
import { groupBy } from '../../core/groups.ts';
import { listSome, plural } from '../../core/text.ts';
import { checkRules, remedyFor, type CheckFinding, type RulesCheckReport } from '../../instructions/check.ts';
import { findingDiagnostic, skippedDiagnostic, uncheckedDiagnostic } from '../../instructions/describe.ts';
import { EXIT, type ExitCode } from '../exit-codes.ts';
import { formatOf, type OutputFlags } from '../options.ts';
import { printDiagnostics } from '../output/diagnostics.ts';
import type { Terminal } from '../terminal.ts';
import { commandWith, NO_FILES } from './messages.ts';

/** Up to this many findings of one cause are easier to read one by one. */
const MOST_UNGROUPED = 2;
const PLACES_SHOWN = 12;

/** "CLAUDE.md:3, 9; api/AGENTS.md:12". */
export function listPlaces(places: readonly { path: string; line: number }[]): string {
  const paths = [...new Set(places.map(({ path }) => path))];
  const linesIn = (path: string): string[] => [
    ...new Set(places.flatMap((place) => (place.path === path ? String(place.line) : []))),
  ];
  return paths.map((path) => `${path}:${listSome(linesIn(path), PLACES_SHOWN)}`).join('; ');
}

/** Findings of one cause become one, at the first of their places. */
export function groupedByCause(findings: readonly CheckFinding[]): CheckFinding[] {
  const groups = groupBy(findings, (finding) => finding.cause ?? finding);
  return findings.flatMap((finding) => {
    const group = groups.get(finding.cause ?? finding) ?? [];
    if (group.length <= MOST_UNGROUPED) return finding;
    const message = `${finding.cause}. That affects ${group.length} places: ${listPlaces(group)}.`;
    const replacement = group.find((each) => each.replacement)?.replacement;
    return finding === group[0] ? { ...finding, message, replacement } : [];
  });
}

function total({ status, findings, examined }: RulesCheckReport): string {
  if (status === 'NO_FILES') return NO_FILES;
  return `${findings.length > 0 ? plural(findings.length, 'problem') : 'No problems'} in ${plural(examined, 'rule file')}.`;
}

export async function runCheck(terminal: Terminal, paths: string[], flags: OutputFlags): Promise<ExitCode> {
  const report = await checkRules(terminal.context, { paths });
  const format = formatOf(flags);
  const fix = `Run \`${commandWith('wellkept rules fix --write', paths)}\` for the references whose new name is certain.`;
  const errorOf = (finding: CheckFinding): Diagnostic =>
    findingDiagnostic(finding, 'error', finding.replacement ? fix : remedyFor(finding.rule));
  if (format === 'json') terminal.printJson(report);
  else {
    const diagnostics = [
      ...(format === 'text' ? groupedByCause(report.findings) : report.findings).map(errorOf),
      ...report.notes.map((note) => findingDiagnostic(note, 'note')),
      ...report.skipped.map(skippedDiagnostic),
      ...report.unchecked.map(uncheckedDiagnostic),
    ];
    await printDiagnostics(terminal, format, diagnostics, total(report));
  }
  return report.status === 'FINDINGS' ? EXIT.found : EXIT.done;
}
