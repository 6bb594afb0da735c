import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Diagnostic } from '../core/diagnostics.ts';
import { plural, shellWord } from '../core/text.ts';
import type { Agreed } from './agreement.ts';
import type { Snapshot } from './snapshot.ts';
import { currentDrafts, type Survey } from './survey.ts';

/** `subject` is the file that a finding is about, wherever it is shown. */
export interface Finding {
  subject: string;
  diagnostic: Diagnostic;
}

/** `:/` starts a path at the root, so the command works in any folder. */
function stageCommand({ stored }: Snapshot): string {
  return `git add ${stored.files.map(({ realPath }) => shellWord(`:/${realPath}`)).join(' ')}`;
}

/** A hook of `git commit -a` or `git commit PATH` sees an index that is gone by the time the remedy runs. */
function stagingStep({ view }: Snapshot): string {
  const index = view.repository.env.GIT_INDEX_FILE ?? '';
  if (index.endsWith('index.lock')) return 'Run `git add --update && ';
  return /next-index-\d+\.lock$/.test(index)
    ? 'Stage your files, to commit without naming them. Run `'
    : 'Run `';
}

function updateRemedy(survey: Snapshot, flags = ''): string {
  const { source } = survey.view;
  if (source === 'worktree') return `Run \`wellkept filetree update${flags}\``;
  const commands = `wellkept filetree update --staged${flags} && ${stageCommand(survey)}\``;
  return source === 'index' ? stagingStep(survey) + commands : `Run \`${commands} and commit`;
}

export function missingManifest(snapshot: Snapshot, severity: Diagnostic['severity']): Diagnostic {
  const [{ path }] = snapshot.stored.files;
  const shared = { job: 'filetree', severity, rule: 'no-manifest' } as const;
  if (existsSync(join(snapshot.view.repository.root, path))) {
    return { ...shared, message: `${path} is not part of the commit.`, remedy: `${updateRemedy(snapshot)}.` };
  }
  const staging = snapshot.view.source === 'worktree' ? '' : ` && ${stageCommand(snapshot)}`;
  return { ...shared, message: `There is no ${path}.`, remedy: `Run \`wellkept filetree init${staging}\`.` };
}

export function driftFindings(survey: Survey): Finding[] {
  const { stored, view, added, changed, removed, renamed } = survey;
  const [manifest] = stored.files;
  const remedy = `${updateRemedy(survey)}.`;
  const finding = (
    rule: string,
    subject: string,
    message: string,
    path = subject,
    line?: number,
  ): Finding => ({
    subject,
    diagnostic: { job: 'filetree', severity: 'error', rule, message, path, line, remedy },
  });
  const absence = view.source === 'worktree' ? 'is gone or excluded' : 'is not part of the commit';
  const unresolved = stored.files.filter(({ realPath }) =>
    view.unmerged.some(({ path }) => path === realPath),
  );
  return [
    ...stored.conflicts.map(({ path, line }) =>
      finding('conflict', path, 'Holds conflict markers.', path, line),
    ),
    ...(view.source === 'index' ? unresolved : []).map(({ path }) =>
      finding('conflict', path, 'Is unmerged.'),
    ),
    ...added.map(({ path, untracked }) =>
      finding(
        'unlisted-file',
        path,
        `Has no entry in ${manifest.path}${untracked ? ', and is untracked' : ''}.`,
      ),
    ),
    ...changed.map(({ file }) =>
      finding('changed-file', file.path, 'Changed since its summary was written.'),
    ),
    ...renamed.map(({ entry, file }) =>
      finding('renamed-file', file.path, `Is still listed as ${entry.path}.`),
    ),
    ...removed.map(({ path, line }) =>
      finding('removed-file', path, `Lists ${path}, which ${absence}.`, manifest.path, line),
    ),
  ];
}

export function draftsOf(survey: Survey): Agreed['drafts'] {
  return survey.agreed.drafts.concat(
    currentDrafts(survey).map(({ entry, file }) => ({ path: file.path, line: entry.line })),
  );
}

/** An error for each draft when `strict`, or else one note for them all. */
export function draftFindings(survey: Survey, drafts: Agreed['drafts'], strict: boolean): Diagnostic[] {
  if (drafts.length === 0) return [];
  const review = ', or answer `wellkept filetree plan` with `wellkept filetree apply`.';
  const shared = {
    job: 'filetree',
    rule: 'draft-summary',
    path: survey.stored.files[0].path,
    remedy: updateRemedy(survey, ' --model PROVIDER/NAME') + review,
  } as const;
  if (!strict) {
    const message = `${plural(drafts.length, 'summary is a draft', 'summaries are drafts')} that nobody has reviewed.`;
    return [{ ...shared, severity: 'note', message }];
  }
  return drafts.map(({ path, line }) => ({
    ...shared,
    severity: 'error',
    line,
    message: `The summary of ${path} is a draft.`,
  }));
}
