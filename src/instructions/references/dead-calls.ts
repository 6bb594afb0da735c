import { isTestData } from '../../conventions/tests.ts';
import { isVendoredPath } from '../../conventions/vendored.ts';
import { folderOf } from '../../core/paths.ts';
import { decodeText } from '../../core/text.ts';
import type { Tree } from '../files/tree.ts';
import { shared, type Problem } from '../inspection.ts';
import { callsIn, type Call } from './calls.ts';
import { isExample, isHedged } from './hedges.ts';
import type { History, Revision } from './history.ts';
import { basesOf } from './path-mentions.ts';
import type { NewName } from './moves.ts';
import { PACKAGE_SCRIPTS, type TaskRunner, type Tasks } from './task-runners.ts';

/** A call of a task that no manifest within its reach defines now. */
export interface DeadCall extends Call {
  /** The revision that took the task away, if history has one, and what the task is called now. */
  loss: (Revision & { now: NewName | undefined }) | undefined;
  /** A package script that is surely missing, whatever history says. */
  isMissingScript: boolean;
}

const MOST_VERSIONS = 2000;
const MOST_HOPS = 3;
const PLACEHOLDER = /^(?:foo|bar|x+|name|script|script-?name|command|task|my-.*)$/i;
const CHOOSES_PACKAGES =
  /\s(?:--filter|-F|-r|--recursive|-ws?|(?:--)?workspaces?|-f|--file|--justfile|-[dt]|--taskfile)\b|[$<]\w/;
const FORWARDS = /^(?:-?include .*[Mm]akefile|%:|\.DEFAULT:|import\b.*[Jj]ustfile)/m;
// Programs that their package's name does not give away, and commands of the package managers themselves.
const PROGRAMS = /^(?:tsc|node|ng|ncu|depcruise|sb)$/;
const BUILT_IN =
  /^(?:install|add|remove|update|upgrade|publish|pack|version|link|audit|init|create|exec|dlx|ci|outdated|list|why|deploy|setup|prune|fmt|doctor|watch)$/;

/** Undefined for a manifest that does not parse. */
async function parse(
  runner: TaskRunner,
  path: string,
  bytes: Buffer | undefined,
): Promise<Tasks | undefined> {
  try {
    return bytes && (await runner.read(decodeText(bytes)?.text ?? bytes.toString('latin1'), path));
  } catch {
    return undefined;
  }
}

/** A task of an included file or a module is called with a prefix: `docs:build`, `docs::build`. */
function definedAs(tasks: Tasks, { name, runner }: Call): string | undefined {
  const names = [name, ...(runner.takesMany || name.includes('::') ? [name.replace(/^[^:]+:+/, '')] : [])];
  return names.find((each) => tasks.has(each));
}

function isDefined(tasks: Tasks, call: Call): boolean {
  const matches = (pattern: string): boolean => {
    const parts = pattern.split('%');
    return parts.length > 1 && call.name.startsWith(parts[0] ?? '') && call.name.endsWith(parts.at(-1) ?? '');
  };
  return definedAs(tasks, call) !== undefined || [...tasks.keys()].some(matches);
}

function hasScript(tree: Tree, task: string): boolean {
  return ['', '.sh', '.py', '.ts', '.js'].some((extension) =>
    tree.endingIn(task.replaceAll(':', '/') + extension).some((path) => tree.files.includes(path)),
  );
}

/** Whether the command runs without such a task: as one of the program's own, or as a program of a dependency. */
function runsAnyway(
  { runner, program, name, isExplicit }: Call,
  manifests: readonly string[],
  tree: Tree,
): boolean {
  if (/^(?:npm|pnpm|yarn|bun|mise|uv|poetry|pdm)$/.test(program) && !isExplicit && BUILT_IN.test(name))
    return true;
  // Mise can be told to take scripts from any folder.
  if (program === 'mise') return manifests.some((text) => text.includes('includes')) && hasScript(tree, name);
  if (runner !== PACKAGE_SCRIPTS) return /^(?:uv|poetry|pdm|pipenv|hatch)$/.test(program) && !isExplicit;
  if (name === 'env' || (name === 'start' && tree.has('server.js'))) return true;
  if (
    !isExplicit &&
    (program === 'npm'
      ? !/^(?:test|start|stop)$/.test(name)
      : program === 'bun' && /^(?:test|build)$/.test(name))
  )
    return true;
  const dependency = new RegExp(
    `(?:ependencies|"bin")"?\\s*:\\s*\\{[^}]*"(?:[^"]*[/@])?${name.replaceAll('.', '\\.')}(?:[/-][^"]*)?"\\s*:`,
  );
  const mayRunProgram = program !== 'npm' && !(program === 'pnpm' && isExplicit);
  return (
    mayRunProgram &&
    (PROGRAMS.test(name) ||
      tree.has(`node_modules/.bin/${name}`) ||
      manifests.some((text) => dependency.test(text)))
  );
}

/** The one task that a commit added with the same text. */
function renameOf(name: string, before: Tasks, afters: readonly Tasks[]): string | undefined {
  const body = before.get(name);
  const added = afters.flatMap((tasks) =>
    [...tasks].filter(([each, text]) => text === body && !before.has(each)),
  );
  const twins = [...before].filter(
    ([each, text]) => text === body && !afters.some((tasks) => tasks.has(each)),
  );
  return body && added.length === 1 && twins.length === 1 ? added[0]?.[0] : undefined;
}

async function lossFinder(
  runner: TaskRunner,
  history: History,
  tree: Tree,
  now: readonly Tasks[],
): Promise<(call: Call, isInReach: (manifest: string) => boolean) => Promise<DeadCall['loss']>> {
  const revisions = (await history.revisions())
    .filter(({ path }) => isManifest(runner, path))
    .slice(0, MOST_VERSIONS);
  const blobs = await history.readOld(
    revisions.flatMap(({ before, after }) => [before || [], after || []].flat()),
  );
  const parsed = new Map<string, Promise<Tasks | undefined>>();
  const tasksIn = async (path: string, id: string | undefined): Promise<Tasks | undefined> => {
    if (id === '') return parse(runner, path, (await tree.read([path])).get(path));
    if (id && !parsed.has(id + path)) parsed.set(id + path, parse(runner, path, blobs.get(id)));
    return id === undefined ? undefined : parsed.get(id + path);
  };
  const find = async (
    call: Call,
    isInReach: (manifest: string) => boolean,
    hops = MOST_HOPS,
  ): Promise<DeadCall['loss']> => {
    const word = call.name.replace(/^.*:/, '');
    for (const revision of revisions) {
      const { commit, path, before: id = '' } = revision;
      const before =
        id && isInReach(path) && (blobs.get(id)?.includes(word) || path.includes(word))
          ? await tasksIn(path, id)
          : undefined;
      const name = before && definedAs(before, call);
      if (!before || !name || before.get(name) === undefined) continue;
      const after = await tasksIn(path, revision.after);
      if (after && definedAs(after, call)) continue;
      const siblings = revisions.filter(
        (each) => each.commit === commit && (each === revision || !each.before),
      );
      const afters = await Promise.all(siblings.map((each) => tasksIn(each.path, each.after)));
      const renamed = renameOf(
        name,
        before,
        afters.filter((tasks) => tasks !== undefined),
      );
      const next =
        renamed === undefined ? undefined : { ...call, name: call.name.slice(0, -name.length) + renamed };
      if (!next || !/^[\w.:-]+$/.test(next.name)) return { ...revision, now: undefined };
      if (now.some((tasks) => definedAs(tasks, next)))
        return { ...revision, now: { name: next.name, isCertain: true } };
      return { ...revision, now: hops > 0 ? (await find(next, isInReach, hops - 1))?.now : undefined };
    }
    return undefined;
  };
  return find;
}

function isManifest(runner: TaskRunner, path: string): boolean {
  return runner.manifest.test(path) && !isVendoredPath(path) && !isTestData(path);
}

/** Returns a function that tells whether a manifest can answer the call, in the folder where the text runs it. */
function reachOf(
  { file, passage, offset, runner, program, name }: Call,
  tree: Tree,
): (manifest: string) => boolean {
  // Yarn finds a script with a colon in any workspace, and just reads the colons as a module's name.
  const isForOthers =
    CHOOSES_PACKAGES.test(passage.text) || (/^(?:yarn|just)$/.test(program) && name.includes(':'));
  const folders = basesOf(file, passage, offset, tree);
  return (path) => isForOthers || !runner.servesOwnFolder?.test(path) || folders.includes(folderOf(path));
}

/** Whether the call's line, under the same headings, was already there before the loss. */
async function predates({ file, passage }: Call, { commit }: Revision, history: History): Promise<boolean> {
  if (/[\r\n]/.test(file.path)) return false;
  const [old] = (await history.readOld([`${history.before(commit)}:${file.path}`])).values();
  const text = String(old ?? '').replaceAll('\r', '');
  return [file.outline.lines.textOf(passage.line), ...passage.headings, ...passage.leads].every((part) =>
    text.includes(part.replaceAll('\r', '').trim()),
  );
}

/** A rule that names a package script outright is wrong without it. A skill or a document may speak of any project. */
function mustExist({ runner, isExplicit, file, name, passage, programOffset }: Call): boolean {
  return (
    runner === PACKAGE_SCRIPTS &&
    isExplicit &&
    /^(?:rule|hooks)$/.test(file.kind) &&
    !name.includes('.') &&
    !PLACEHOLDER.test(name) &&
    !isExample(passage, programOffset)
  );
}

/** Whether a program of this name is now made by other means, as after a rewrite in another language. */
async function isBuiltOtherwise(name: string, tree: Tree): Promise<boolean> {
  if ([`cmd/${name}`, `bin/${name}`].some((path) => tree.endingIn(path).length > 0)) return true;
  const manifests = await tree.read([...tree.endingIn('package.json'), ...tree.endingIn('Cargo.toml')]);
  const naming = new RegExp(`"bin"\\s*:\\s*(?:\\{[^}]*)?"${name}"|\\bname"?\\s*[:=]\\s*"${name}"`);
  return [...manifests.values()].some((bytes) => naming.test(String(bytes)));
}

async function findDead(
  runner: TaskRunner,
  calls: readonly Call[],
  tree: Tree,
  history: History | undefined,
): Promise<DeadCall[]> {
  // Only a package script can be missing without a trace in history.
  if (
    runner !== PACKAGE_SCRIPTS &&
    (!history ||
      (history.isHook && !(await history.revisions()).some(({ path }) => isManifest(runner, path))))
  )
    return [];
  const paths = tree.files.filter((path) => isManifest(runner, path));
  const contents = await tree.read(paths);
  const parsed = await Promise.all(paths.map((path) => parse(runner, path, contents.get(path))));
  const now = parsed.filter((tasks) => tasks !== undefined);
  const texts = paths.map((path) => String(contents.get(path) ?? ''));
  const isForwarded = texts.some((text) => FORWARDS.test(text));
  const holdersOf = (call: Call): string[] =>
    paths.filter((_, at) => (parsed[at] ? isDefined(parsed[at], call) : texts[at]?.includes(call.name)));
  const suspects = calls
    .map((call) => ({
      call,
      holders: holdersOf(call),
      isInReach: isForwarded ? () => true : reachOf(call, tree),
    }))
    .filter(({ holders, isInReach }) => !holders.some(isInReach))
    .filter(({ call }) => !runsAnyway(call, texts, tree) && !isHedged(call.passage, call.programOffset));
  const lossOf = history && suspects.length > 0 ? await lossFinder(runner, history, tree, now) : undefined;
  const dead = suspects.map(async ({ call, holders, isInReach }): Promise<DeadCall[]> => {
    // A deleted package had its own `test` and `build`, which the text need not have meant.
    const mayBeMeant = (path: string): boolean => isInReach(path) || (holders.length === 0 && tree.has(path));
    const loss = await lossOf?.(call, mayBeMeant);
    if (holders.length === 0) {
      if (loss && runner.installsPrograms && (await isBuiltOtherwise(call.name, tree))) return [];
      const allParse = paths.length > 0 && now.length === paths.length;
      return [{ ...call, loss, isMissingScript: allParse && mustExist(call) }];
    }
    // Other folders still have the task. The text may mean one of them, or each, unless it is older than the loss.
    const isForEach = holders.length > 1 && !tree.has(loss?.path ?? '');
    return history && loss && !isForEach && (await predates(call, loss, history))
      ? [{ ...call, loss, isMissingScript: false }]
      : [];
  });
  return (await Promise.all(dead)).flat();
}

export const deadCalls = shared(async ({ files, tree, history }): Promise<DeadCall[]> => {
  const calls = files.flatMap(callsIn);
  const runners = [...new Set(calls.map(({ runner }) => runner))];
  const found = runners.map((runner) =>
    findDead(
      runner,
      calls.filter((call) => call.runner === runner),
      tree,
      history,
    ),
  );
  return (await Promise.all(found)).flat();
});

/** All of a dead call's problem but its message. */
export function describeCall({
  file,
  passage,
  runner,
  name,
  offset,
  loss,
}: DeadCall): Omit<Problem, 'message'> {
  const start = passage.start + offset;
  const fate = loss?.now ? `renamed to \`${loss.now.name}\`` : `removed from ${loss?.path}`;
  return {
    path: file.path,
    line: passage.line,
    subject: name,
    cause: loss && `The ${runner.noun} \`${name}\` was ${fate}`,
    loss: loss?.commit === '' ? { name, newName: loss.now?.name } : undefined,
    edit: loss?.now && { start, end: start + name.length, text: loss.now.name },
  };
}
