import { posix } from 'node:path';
import { locationOf, type Agent } from '../../conventions/agents.ts';
import { WellkeptError } from '../../core/errors.ts';
import { nameOf } from '../../core/paths.ts';
import { readsAgentsMd, type Load } from '../assess/loading.ts';
import type { Survey } from '../assess/survey.ts';
import { resolveFrom } from '../files/tree.ts';
import { AGENT_NAMES, type RuleDraft } from './drafts.ts';

/** Where a rule goes. `opening` is the frontmatter that the file gets if it is new. */
export interface Place {
  load: Omit<Load, 'text'>;
  opening: string;
}

interface Layout {
  /** The file that is always loaded. */
  main: string;
  /** The name and frontmatter of a file for some paths. Without it, only a folder can confine a rule. */
  scoped?: [name: (stem: string) => string, keys: (globs: string[]) => string];
}

const yamlPaths = (globs: string[]): string =>
  ['paths:', ...globs.map((glob) => `  - ${JSON.stringify(glob)}`)].join('\n');

const LAYOUTS: Record<Agent, Layout> = {
  'Claude Code': { main: 'CLAUDE.md', scoped: [(stem) => `.claude/rules/${stem}.md`, yamlPaths] },
  Codex: { main: 'AGENTS.md' },
  // Cursor does not read its frontmatter as YAML, and quotes would become part of a pattern.
  Cursor: {
    main: 'AGENTS.md',
    scoped: [
      (stem) => `.cursor/rules/${stem}.mdc`,
      (globs) => `globs: ${globs.join(',')}\nalwaysApply: false`,
    ],
  },
  Copilot: {
    main: 'AGENTS.md',
    scoped: [
      (stem) => `.github/instructions/${stem}.instructions.md`,
      (globs) => `applyTo: ${JSON.stringify(globs.join(','))}`,
    ],
  },
  Gemini: { main: 'GEMINI.md' },
  Windsurf: {
    main: 'AGENTS.md',
    scoped: [(stem) => `.windsurf/rules/${stem}.md`, (globs) => `trigger: glob\nglobs: ${globs.join(',')}`],
  },
  Cline: { main: 'AGENTS.md', scoped: [(stem) => `.clinerules/${stem}.md`, yamlPaths] },
};

function isOwn({ name, agent }: Load): boolean {
  return locationOf(name)?.agent === agent;
}

/** The first agent, in the order of `AGENT_NAMES`, that has a file of its own. */
function usualAgent(loads: readonly Load[]): Agent {
  return (
    Object.values(AGENT_NAMES).find((agent) => loads.some((load) => load.agent === agent && isOwn(load))) ??
    'Claude Code'
  );
}

function scopedPlace(
  { loads, inspection: { tree } }: Survey,
  agent: Agent,
  globs: string[],
  section = '',
): Place | undefined {
  const [nameFor, keysFor] = LAYOUTS[agent].scoped ?? [];
  if (!nameFor || !keysFor) return undefined;
  const key = globs.toSorted().join();
  const load = loads.find(
    (each) =>
      each.agent === agent && each.folder === '' && !each.importedBy && each.globs.toSorted().join() === key,
  );
  if (load) return { load, opening: '' };
  const stem =
    (section || globs.join(' '))
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.slice(0, 4)
      .join('-') ?? 'rules';
  let name = nameFor(stem);
  // One that exists is for other paths.
  for (let number = 2; tree.has(name) && number < 100; number++) name = nameFor(`${stem}-${number}`);
  return {
    load: { agent, path: name, name, folder: '', when: 'matching', globs },
    opening: `---\n${keysFor(globs)}\n---\n`,
  };
}

function folderPlace({ loads }: Survey, agent: Agent, folder: string, isForAll: boolean): Place {
  const always = loads.filter((load) => load.agent === agent && load.when === 'always');
  const here = always.filter((load) => load.folder === folder && !load.name.endsWith('.local.md'));
  const shared = here.find(({ name }) => nameOf(name) === 'AGENTS.md');
  const own = here.find((load) => isOwn(load) && !load.importedBy && !locationOf(load.name)?.scopeKey);
  const load = isForAll ? (shared ?? own) : (own ?? shared);
  if (load) return { load, opening: '' };
  // A new CLAUDE.md would hide the AGENTS.md files that Claude Code reads now.
  const fallsBack =
    always.some((each) => nameOf(each.name) === 'AGENTS.md' && !each.importedBy) && !readsAgentsMd(agent);
  const name = posix.join(folder, fallsBack ? 'AGENTS.md' : LAYOUTS[agent].main);
  return { load: { agent, path: name, name, folder, when: 'always', globs: [] }, opening: '' };
}

/** The file in which the draft's agent will read it, for just the paths that it is meant for. */
export function placeFor(survey: Survey, draft: RuleDraft): Place {
  const { tree } = survey.inspection;
  const { paths = [], section } = draft;
  const usual = usualAgent(survey.loads);
  const agent = draft.agent ? AGENT_NAMES[draft.agent] : usual;
  const given = /^\.?\/?$/.test(draft.folder ?? '') ? '' : resolveFrom('', draft.folder ?? '');
  const checked = (folder: string | undefined): string => {
    if (folder === '' || (folder && tree.files.some((path) => path.startsWith(`${folder}/`)))) return folder;
    throw new WellkeptError(
      `${draft.folder ?? folder} is not a folder of the project.`,
      'Name a folder that holds files, from the root.',
    );
  };
  if (paths.length === 0) return folderPlace(survey, agent, checked(given), !draft.agent);
  if (given !== '')
    throw new WellkeptError(
      'A rule has both a folder and path patterns.',
      'Put the folder into the patterns.',
    );
  const scoped = scopedPlace(survey, agent, paths, section);
  if (scoped) return scoped;
  const [, folder] = (paths.length === 1 && /^([^*?{[]+)\/\*\*(?:\/\*)?$/.exec(paths[0] ?? '')) || [];
  if (folder && tree.has(folder))
    return folderPlace(survey, agent, checked(resolveFrom('', folder)), !draft.agent);
  // Of the agents that read AGENTS.md alone, Claude Code can still take a file for some paths.
  const fallback =
    draft.agent || usual !== 'Codex' ? undefined : scopedPlace(survey, 'Claude Code', paths, section);
  if (fallback) return fallback;
  throw new WellkeptError(
    `${agent} cannot tie a rule to the pattern ${paths.join(', ')}.`,
    'Give a folder in place of the patterns, or name the files in the rule itself.',
  );
}
