import type { Diagnostic, LineFix } from '../../core/diagnostics.ts';
import { sha256 } from '../../core/hash.ts';
import { VERSION } from '../../core/version.ts';

function ruleId({ job, rule }: Diagnostic): string {
  return `${job}/${rule}`;
}

function describeRule(diagnostic: Diagnostic): object {
  const title = diagnostic.rule.replaceAll('-', ' ');
  return {
    id: ruleId(diagnostic),
    shortDescription: { text: title },
    fullDescription: { text: `wellkept ${diagnostic.job}: ${title}` },
    help: { text: diagnostic.remedy ?? `See docs/${diagnostic.job}.md in the wellkept package.` },
  };
}

function describeFix(uri: string, { line, endLine, text }: LineFix): object {
  // It ends where the next line starts, so that it takes the last line's ending along.
  const deletedRegion = { startLine: line, startColumn: 1, endLine: endLine + 1, endColumn: 1 };
  const replacement = { deletedRegion, ...(text !== '' && { insertedContent: { text } }) };
  return {
    description: { text: text === '' ? 'Remove these lines.' : 'Replace these lines.' },
    artifactChanges: [{ artifactLocation: { uri }, replacements: [replacement] }],
  };
}

function toResults(diagnostics: readonly Diagnostic[]): object[] {
  const occurrences = new Map<string, number>();
  return diagnostics.map((diagnostic) => {
    const { path = '', line = 1, endLine = line, severity, message, excerpt, fix } = diagnostic;
    // Line numbers stay out of it, so that an alert survives edits above it.
    const hash = sha256([ruleId(diagnostic), path, excerpt?.trim() ?? message].join('\0')).slice(0, 16);
    const occurrence = (occurrences.get(hash) ?? 0) + 1;
    occurrences.set(hash, occurrence);
    const uri = path.toWellFormed().split('/').map(encodeURIComponent).join('/');
    const endColumn = endLine === line && excerpt ? excerpt.length + 1 : undefined;
    const region = { startLine: line, startColumn: 1, endLine, endColumn };
    return {
      ruleId: ruleId(diagnostic),
      level: severity,
      message: { text: message },
      locations: [{ physicalLocation: { artifactLocation: { uri }, region } }],
      // GitHub's upload action works out `primaryLocationLineHash` itself, and warns of any other value.
      partialFingerprints: { 'wellkept/v1': `${hash}:${occurrence}` },
      ...(fix && { fixes: [describeFix(uri, fix)] }),
    };
  });
}

/** SARIF 2.1.0. Code scanning needs a location for each result, so a remark with no file is a notification. */
export function toSarif(diagnostics: readonly Diagnostic[]): object {
  const located = diagnostics.filter(({ path }) => path);
  const rules = [...new Map(located.map((diagnostic) => [ruleId(diagnostic), diagnostic])).values()];
  const toolExecutionNotifications = diagnostics
    .filter(({ path }) => !path)
    .map(({ severity, message }) => ({ level: severity, message: { text: message } }));
  return {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: 'wellkept', version: VERSION, rules: rules.map(describeRule) } },
        invocations: [{ executionSuccessful: true, toolExecutionNotifications }],
        results: toResults(located),
      },
    ],
  };
}
