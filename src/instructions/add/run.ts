import type { RunContext } from '../../core/context.ts';
import { applyEdits } from '../../core/edits.ts';
import { isBlocked, WellkeptError, type Blocked } from '../../core/errors.ts';
import { unifiedDiff } from '../../core/patch.ts';
import { encodeText } from '../../core/text.ts';
import { readersOf, type Load } from '../assess/loading.ts';
import { statementsOf } from '../assess/statements.ts';
import { openSurvey, type Survey } from '../assess/survey.ts';
import { asFile } from '../assess/unknown-names.ts';
import { sizeLimit } from '../checks/size-limit.ts';
import { mergeNames } from '../files/discover.ts';
import { openProject, type Project } from '../files/project.ts';
import type { InstructionFile } from '../files/rule-file.ts';
import { draftParsed } from '../format/draft.ts';
import { settle, writeTexts } from '../format/run.ts';
import { resolveStyle } from '../format/style.ts';
import { AGENT_NAMES, readDrafts, type RuleDraft } from './drafts.ts';
import { asBullet, insertionOf } from './insertion.ts';
import { placeFor, type Place } from './placement.ts';
import { objectionsTo, type Objection } from './review.ts';

export interface AddOptions extends Pick<RuleDraft, 'agent' | 'paths' | 'folder' | 'section'> {
  /** Markdown with one bullet for each rule, or `{ rules: [...] }`. The other options are defaults for each rule. */
  drafts: string | { rules: RuleDraft[] };
  /** Without it, the report is a preview. */
  write?: boolean;
}

export interface RulesAddReport {
  /** `READY` is a preview and `SUCCESS` says that it was written. With `FINDINGS`, nothing can be written. */
  status: 'FINDINGS' | 'READY' | 'SUCCESS';
  rules: { text: string; path: string; line: number; readBy: string[]; evidence?: string[] }[];
  /** Why a draft is refused. `draft` counts from 1. */
  findings: (Objection & { draft: number; path: string; line: number })[];
  notes: string[];
  diff: string;
}

interface Target {
  file: Pick<InstructionFile, 'path' | 'encoding'> & { bytes: Buffer | undefined };
  before: string;
  after: string;
}

export interface Addition {
  project: Project;
  targets: Target[];
  report: RulesAddReport;
}

function parsed(survey: Survey, path: string, text: string): InstructionFile {
  const file = asFile(path, text, survey.inspection.tree);
  if ('outline' in file) return file;
  throw new WellkeptError(
    `The rule cannot go into ${path}: ${file.reason}.`,
    'Reword it, or add it by hand.',
  );
}

function openTarget({ files, inspection, project }: Survey, { load: { path }, opening }: Place): Target {
  const file = files.find((each) => each.path === path);
  if (file) return { file, before: file.outline.text, after: file.outline.text };
  if (!inspection.tree.has(path) && !project.isExcluded(path))
    return { file: { path, encoding: 'utf-8', bytes: undefined }, before: '', after: opening };
  const reason =
    inspection.skipped.find((each) => each.path === path)?.reason ??
    'it is excluded, or is no rule file that can be written';
  throw new WellkeptError(
    `The rule cannot go into ${path}: ${reason}.`,
    'Add it by hand, to the source of that file if it has one.',
  );
}

/** The size problems of `target`, and those that its growth brings to files below it. */
async function sizeProblems(
  { inspection }: Survey,
  targets: readonly Target[],
  { file }: Target,
): Promise<{ message: string; isAdvice: boolean }[]> {
  const grown = targets.map(({ file: { path, encoding }, after }) => {
    const bytes = encodeText(after, encoding);
    return {
      path,
      names: inspection.found.some((each) => each.path === path) ? [] : [path],
      size: bytes.length,
      bytes,
    };
  });
  const [before, after] = await Promise.all([
    sizeLimit.run(inspection),
    sizeLimit.run({ ...inspection, found: mergeNames([...inspection.found, ...grown]) }),
  ]);
  return after
    .filter(
      ({ path, subject }) =>
        path === file.path || !before.some((old) => old.path === path && old.subject === subject),
    )
    .map(({ path, message, noteAs }) => ({
      message: message.replace(/^It has/, `${path} would have`),
      isAdvice: noteAs !== undefined,
    }));
}

/** Checks and places each draft, and writes nothing yet. */
export async function draftAddition(context: RunContext, options: AddOptions): Promise<Addition | Blocked> {
  const { agent, paths, folder, section } = options;
  const drafts = readDrafts({
    rules: readDrafts(options.drafts).map((draft) => ({ agent, paths, folder, section, ...draft })),
  });
  const project = await openProject(context);
  const refusal = await settle(project, context, options.write);
  if (refusal) return refusal;
  let survey = await openSurvey(
    project,
    [''],
    drafts.flatMap((draft) => (draft.agent ? AGENT_NAMES[draft.agent] : [])),
  );
  const style = resolveStyle({}, project.settings);
  const inUse = [...new Set(survey.loads.map((load) => load.agent))];
  const targets = new Map<string, Target>();
  const report: RulesAddReport = { status: 'READY', rules: [], findings: [], notes: [], diff: '' };

  for (const [at, draft] of drafts.entries()) {
    const place = placeFor(survey, draft);
    const { path } = place.load;
    const load: Load = { ...place.load, text: '' };
    const target = targets.get(path) ?? openTarget(survey, place);
    targets.set(path, target);
    const formatted = draftParsed(parsed(survey, path, asBullet(draft.text)), style);
    const alone = parsed(survey, path, 'after' in formatted ? formatted.after : asBullet(draft.text));
    const objections = await objectionsTo(survey, draft, alone, load);

    const edit = insertionOf(
      parsed(survey, path, target.after),
      alone.outline.text,
      draft.section,
      style.only.includes('space'),
    );
    target.after = applyEdits(target.after, [edit]);
    const file = parsed(survey, path, target.after);
    const statements = statementsOf(file);
    const line = statements.find(
      ({ start }) => start >= edit.start && start < edit.start + edit.text.length,
    )?.first;
    if (!line)
      throw new WellkeptError(
        `In ${path}, the rule would lie in a code block, a comment or a managed region.`,
        'Name a section outside it.',
      );
    const sizes = await sizeProblems(survey, [...targets.values()], target);
    objections.push(
      ...sizes.filter(({ isAdvice }) => !isAdvice).map(({ message }) => ({ rule: 'size-limit', message })),
    );

    const loads = survey.loads.some((each) => each.path === path)
      ? survey.loads
      : [
          ...survey.loads,
          ...readersOf(path, [...new Set([...inUse, load.agent])], survey.inspection.tree).map((reader) => ({
            ...load,
            agent: reader,
          })),
        ];
    const readBy = [...new Set(loads.filter((each) => each.path === path).map((each) => each.agent))];
    const others = draft.agent ? [] : inUse.filter((each) => !readBy.includes(each));
    report.notes.push(
      ...sizes.filter(({ isAdvice }) => isAdvice).map(({ message }) => message),
      ...(others.length > 0
        ? [
            `${path} is not read by ${others.join(' or ')}. To reach another agent, add the rule again with that agent named.`,
          ]
        : []),
    );
    // A rule that lands above an earlier one moves it down.
    for (const earlier of [...report.rules, ...report.findings])
      if (earlier.path === path && earlier.line >= file.outline.lines.lineAt(edit.start))
        earlier.line += edit.text.split('\n').length - 1;
    report.rules.push({
      text: alone.outline.text.trim(),
      path,
      line,
      readBy,
      ...(draft.evidence && { evidence: draft.evidence }),
    });
    report.findings.push(...objections.map((objection) => ({ draft: at + 1, path, line, ...objection })));
    survey = {
      ...survey,
      loads,
      loadsOf: (each) => loads.filter((other) => other.path === each.path),
      statements: [...survey.statements.filter((each) => each.file.path !== path), ...statements],
    };
  }
  const isRefused = report.findings.length > 0;
  const diff = isRefused ? '' : [...targets.values()].map(patchOf).join('');
  return {
    project,
    targets: [...targets.values()],
    report: { ...report, status: isRefused ? 'FINDINGS' : 'READY', notes: [...new Set(report.notes)], diff },
  };
}

function patchOf({ file, before, after }: Target): string {
  const mark = file.encoding === 'utf-8-bom' ? '\uFEFF' : '';
  const patch = unifiedDiff(file.path, mark + before, mark + after);
  return file.bytes ? patch : patch.replace(/^--- .*/m, 'new file mode 100644\n--- /dev/null');
}

/** Writes every rule or none, as one step that `undo` takes back. */
export async function writeAddition(
  { project, targets, report }: Addition,
  context: RunContext,
): Promise<RulesAddReport | Blocked> {
  if (report.status === 'FINDINGS') return report;
  return (await writeTexts(project, context, 'rules add', targets)) ?? { ...report, status: 'SUCCESS' };
}

/** Checks new rules, formats them, and puts each where its agent reads it. */
export async function addRules(context: RunContext, options: AddOptions): Promise<RulesAddReport | Blocked> {
  const addition = await draftAddition(context, options);
  if (isBlocked(addition)) return addition;
  return options.write ? writeAddition(addition, context) : addition.report;
}
