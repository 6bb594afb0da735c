import { governedFolder, type Agent } from '../../conventions/agents.ts';
import { groupBy } from '../../core/groups.ts';
import { nameOf } from '../../core/paths.ts';
import type { Project } from '../files/project.ts';
import type { InstructionFile } from '../files/rule-file.ts';
import { openWorktree } from '../inspect.ts';
import type { Inspection } from '../inspection.ts';
import { accompanies, findLoads, isWithin, type Load } from './loading.ts';
import { statementsOf, type Statement } from './statements.ts';

/** The rules of a whole project, and who loads them. A narrow scope still needs all of them for comparison. */
export interface Survey {
  project: Project;
  inspection: Inspection;
  loads: Load[];
  /** The rule files and their imports, without generated ones. */
  files: InstructionFile[];
  statements: Statement[];
  isInScope(file: InstructionFile): boolean;
  loadsOf(file: InstructionFile): Load[];
}

export interface AssessFinding {
  path: string;
  line: number;
  rule: 'duplicate-rule' | 'drifted-copy' | 'enforced-elsewhere' | 'vague-rule';
  message: string;
  /** The rule that it is about. */
  excerpt?: string;
  /** For a drifted copy, the lines that only one of the two files has. */
  differences?: { path: string; line: number; text: string }[];
}

const EXCERPT_CHARACTERS = 300;

/** A file that is meant for other projects cannot lean on the rules or settings of this one. */
export function isTemplate({ path }: InstructionFile): boolean {
  return /(?:^|\/)(?:templates?|examples?|starters?|samples?|scaffolds?|skills|[\w.-]*backups?)(?:\/|$)/i.test(
    governedFolder(path),
  );
}

/** An agent may import such a file, but people need it whole. */
export function isForPeople({ path }: InstructionFile): boolean {
  return /^(?:readme|contributing)\b/i.test(nameOf(path));
}

export function findingAt(statement: Statement, rule: AssessFinding['rule'], message: string): AssessFinding {
  const excerpt = statement.text.slice(0, EXCERPT_CHARACTERS).toWellFormed();
  return { path: statement.file.path, line: statement.first, rule, message, excerpt };
}

export function placeOf({ file, first }: Statement): string {
  return `${file.path}:${first}`;
}

/** `also` names agents to consider even if the project has no file of theirs yet. */
export async function openSurvey(
  project: Project,
  scope: readonly string[],
  also?: Agent[],
): Promise<Survey> {
  const inspection = await openWorktree(project, [...new Set(['', ...scope])]);
  const loads = await findLoads(inspection, also);
  const byPath = groupBy(loads, ({ path }) => path);
  const loadsOf = ({ path }: InstructionFile): Load[] => byPath.get(path) ?? [];
  const files = inspection.files.filter(
    (file) =>
      loadsOf(file).length > 0 || file.names.some((name) => scope.includes(name) || project.isIncluded(name)),
  );
  return {
    project,
    inspection,
    loads,
    files,
    statements: files.flatMap(statementsOf),
    isInScope: ({ path, names }) =>
      [path, ...names].some((name) => scope.some((folder) => isWithin(folder, name))),
    loadsOf,
  };
}

/** The agents that have `wide` in their context whenever they have `narrow`. */
export function agentsWithBoth(
  { loadsOf, inspection }: Survey,
  wide: InstructionFile,
  narrow: InstructionFile,
): Agent[] {
  return loadsOf(narrow)
    .filter((load) => loadsOf(wide).some((other) => accompanies(other, load, inspection.tree)))
    .map(({ agent }) => agent);
}
