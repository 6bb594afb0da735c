import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Diagnostic } from '../../core/diagnostics.ts';
import { plural, shellWord } from '../../core/text.ts';
import type { Entry } from '../manifest/model.ts';
import type { FiletreeState } from './state.ts';
import { currentDrafts } from './compare.ts';
import type { Drift } from './model.ts';

/** `subject` is the file that a finding is about, wherever it is shown. */
export interface DriftProblem {
  subject: string;
  diagnostic: Diagnostic;
}

/** `:/` starts a path at the root, so the command works in any folder. */
function stageCommand({ stored }: FiletreeState): string {
  return `git add ${stored.files.map(({ realPath }) => shellWord(`:/${realPath}`)).join(' ')}`;
}

/** A hook of `git commit -a` or `git commit PATH` sees an index that is gone by the time the remedy runs. */
function stagingStep({ view }: FiletreeState): string {
  const index = view.repository.env.GIT_INDEX_FILE ?? '';
  if (index.endsWith('index.lock')) return 'Run `git add --update && ';
  return /next-index-\d+\.lock$/.test(index)
    ? 'Stage your files, to commit without naming them. Run `'
    : 'Run `';
}

function updateRemedy(drift: FiletreeState, flags = ''): string {
  const { source } = drift.view;
  if (source === 'worktree') return `Run \`wellkept filetree update${flags}\``;
  const commands = `wellkept filetree update --staged${flags} && ${stageCommand(drift)}\``;
  return source === 'index' ? stagingStep(drift) + commands : `Run \`${commands} and commit`;
}

export function missingManifest(state: FiletreeState, severity: Diagnostic['severity']): Diagnostic {
  const [{ path }] = state.stored.files;
  const shared = { job: 'filetree', severity, rule: 'no-manifest' } as const;
  if (existsSync(join(state.view.repository.root, path))) {
    return { ...shared, message: `${path} is not part of the commit.`, remedy: `${updateRemedy(state)}.` };
  }
  const staging = state.view.source === 'worktree' ? '' : ` && ${stageCommand(state)}`;
  return { ...shared, message: `There is no ${path}.`, remedy: `Run \`wellkept filetree init${staging}\`.` };
}

export function driftProblems(drift: Drift): DriftProblem[] {
  const { stored, view, added, changed, removed, renamed } = drift;
  const [manifest] = stored.files;
  const remedy = `${updateRemedy(drift)}.`;
  const finding = (
    rule: string,
    subject: string,
    message: string,
    path = subject,
    line?: number,
  ): DriftProblem => ({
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

export function draftsOf(drift: Drift): Pick<Entry, 'path' | 'line'>[] {
  return currentDrafts(drift).map(({ entry, file }) => ({ path: file.path, line: entry.line }));
}

/** An error for each draft when `strict`, or else one note for them all. */
export function draftFindings(
  drift: Drift,
  drafts: Pick<Entry, 'path' | 'line'>[],
  strict: boolean,
): Diagnostic[] {
  if (drafts.length === 0) return [];
  const review = ', or answer `wellkept filetree plan` with `wellkept filetree apply`.';
  const shared = {
    job: 'filetree',
    rule: 'draft-summary',
    path: drift.stored.files[0].path,
    remedy: updateRemedy(drift, ' --model PROVIDER/NAME') + review,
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
