import { nameOf } from '../../core/paths.ts';

/**
 * What a manifest defines: each name with the text that it runs. A name may hold `%` for any text. One with no text
 * may work, but is not the project's own.
 */
export type Tasks = Map<string, string | undefined>;

/** A program that runs the tasks which a file of the project defines. */
export interface TaskRunner {
  /** How a message calls one of its tasks. */
  noun: string;
  manifest: RegExp;
  /** The manifests whose tasks run only in their own folder. Any other may be included from anywhere. */
  servesOwnFolder?: RegExp;
  /** May throw for a manifest that does not parse. */
  read(text: string, path: string): Tasks | Promise<Tasks>;
  /** Matches a command up to its arguments. */
  invocation: RegExp;
  /** The options that take a value, which is then no task. */
  optionWithValue?: RegExp;
  /** Every argument is a task, and not only the first. */
  takesMany?: boolean;
  /** Its tasks are installed as programs, and so are also run by their bare names. */
  installsPrograms?: boolean;
}

function tableAt(value: unknown, ...keys: string[]): [string, unknown][] {
  const table = keys.reduce(
    (outer, key) => (outer as Record<string, unknown> | null | undefined)?.[key],
    value,
  );
  return typeof table === 'object' && table !== null ? Object.entries(table) : [];
}

/** Tasks under their own names and their aliases. */
function tasksOf(entries: readonly [string, unknown][]): Tasks {
  return new Map(
    entries.flatMap(([name, body]) => {
      const aliases = tableAt(body).flatMap(([key, value]) =>
        /^alias(?:es)?$/.test(key) ? [value].flat().map(String) : [],
      );
      return [[name, JSON.stringify(body)] as const, ...aliases.map((alias) => [alias, ''] as const)];
    }),
  );
}

async function parseToml(text: string): Promise<unknown> {
  return (await import('smol-toml')).parse(text);
}

/** Names at the start of a line, each with the indented lines below it. */
function readRecipes(text: string, namesOn: (line: string) => string[]): Tasks {
  const recipes = text.replace(/\\\r?\n/g, ' ').matchAll(/^([^\s#].*)((?:\r?\n[ \t]+.*)*)/gm);
  return new Map(
    [...recipes].flatMap(([, line = '', body = '']) =>
      namesOn(line).map((name) => [name, body.trim()] as const),
    ),
  );
}

function readMakefile(text: string): Tasks {
  return readRecipes(text, (line) => {
    const [, targets = ''] = /^([^:=]+)::?(?![:=])/.exec(line) ?? [];
    // `$(TOOLS):` may stand for any word of the file, and a bare `%:` only swallows arguments.
    if (/^\$[({]\w+[)}]\s*$/.test(targets))
      return [...text.matchAll(/^\w+\s*[:?+]?=(.*)/gm)].flatMap(([, value = '']) =>
        value.trim().split(/\s+/),
      );
    return targets
      .replace(/\$[({][^)}]*[)}]/g, '%')
      .trim()
      .split(/\s+/)
      .filter((name) => /\w/.test(name));
  });
}

const MISE_FILE_TASK = /(?:^|\/)(?:\.?mise-tasks|xtasks|(?:\.config\/|\.)?mise\/tasks)\/(.+)$/;

async function readMise(text: string, path: string): Promise<Tasks> {
  const [, file] = MISE_FILE_TASK.exec(path) ?? [];
  if (file && !file.endsWith('.toml')) {
    const alias = /^(?:#|\/\/) ?\[?MISE\]? alias(?:es)? ?=(.*)/m.exec(text)?.[1]?.match(/[\w:-]+/g) ?? [];
    return tasksOf([[file.replace(/\.\w+$|\/_default$/, '').replaceAll('/', ':'), { alias, text }]]);
  }
  return tasksOf(tableAt(await parseToml(text), ...(file || nameOf(path) === 'tasks.toml' ? [] : ['tasks'])));
}

async function readEntryPoints(text: string, path: string): Promise<Tasks> {
  // The program of a package that the project depends on may have taken over the name.
  const dependencies = Array.from(
    text.matchAll(/(?:^|[[,])\s*["']([\w-]+)(?:\[.*\])?(?:[<>=~!]=?\s*\d|["'],?\s*$)/gm),
    ([, name = '']) => [name, ''] as const,
  );
  if (!path.endsWith('.toml')) {
    const points = text.matchAll(/([\w-]+)\s*=\s*([\w.]+:[\w.]+)/g);
    return new Map(Array.from(points, ([, name = '', target = '']) => [name, target]));
  }
  const manifest = await parseToml(text);
  const tables = [
    'project scripts',
    'project gui-scripts',
    'tool poetry scripts',
    'tool pdm scripts',
    'tool poe tasks',
  ];
  const own = tasksOf(tables.flatMap((keys) => tableAt(manifest, ...keys.split(' '))));
  return new Map([...dependencies.map(([name]) => [name, undefined] as const), ...own]);
}

async function readPackage(text: string, path: string): Promise<Tasks> {
  const { parseJson } = await import('../../core/json.ts');
  const manifest = parseJson(Buffer.from(text), { name: path, remedy: '' });
  return tasksOf(tableAt(manifest, 'scripts'));
}

export const PACKAGE_SCRIPTS: TaskRunner = {
  noun: 'script',
  manifest: /(?:^|\/)package\.(?:json5?|yaml)$/,
  servesOwnFolder: /package\.\w+$/,
  read: readPackage,
  invocation: /^(?:npm|pnpm|yarn|bun)$/,
  optionWithValue: /^(?:--filter|-F|--workspace|--prefix|--cwd|--dir|-C|workspace)$/,
};

export const TASK_RUNNERS: readonly TaskRunner[] = [
  PACKAGE_SCRIPTS,
  {
    noun: 'make target',
    manifest: /(?:^|\/)(?:GNU)?[Mm]akefile(?:\.\w+)?$|\.mk$/,
    servesOwnFolder: /[Mm]akefile$/,
    read: readMakefile,
    invocation: /^g?make$/,
    optionWithValue: /^-[Cf]$/,
    takesMany: true,
  },
  {
    noun: 'just recipe',
    manifest: /(?:^|\/)\.?justfile$|\.just$/i,
    servesOwnFolder: /justfile$/i,
    read: (text) =>
      readRecipes(
        text,
        (line) =>
          /^(?:alias +([\w-]+)|mod\?? +([\w-]+)|@?([\w-]+)(?: [^:]*|.*["'])?:(?!=))/
            .exec(line)
            ?.slice(1)
            .filter(Boolean) ?? [],
      ),
    invocation: /^just$/,
    optionWithValue: /^(?:-[fd]|--justfile|--working-directory)$/,
  },
  {
    noun: 'Task task',
    manifest: /(?:^|\/)taskfile[\w.-]*\.ya?ml$|(?:^|\/)\.?taskfiles\/.+\.ya?ml$/i,
    read: async (text) =>
      tasksOf(
        tableAt((await import('yaml')).default.parse(text, { logLevel: 'error' }), 'tasks').map(
          ([name, body]) => [name.replaceAll('*', '%'), body],
        ),
      ),
    invocation: /^task$/,
    optionWithValue: /^(?:-[dt]|--dir|--taskfile)$/,
    takesMany: true,
  },
  {
    noun: 'mise task',
    manifest: new RegExp(
      String.raw`(?:^|/)(?:\.?mise(?:\.\w+)?|\.?mise/config|tasks)\.toml$|${MISE_FILE_TASK.source}`,
    ),
    read: readMise,
    invocation: /^mise$/,
    optionWithValue: /^(?:-[CEj]|--cd|--env|--jobs)$/,
  },
  {
    noun: 'Cargo alias',
    manifest: /(?:^|\/)\.cargo\/config(?:\.toml)?$/,
    read: async (text) => tasksOf(tableAt(await parseToml(text), 'alias')),
    invocation: /^cargo$/,
  },
  {
    noun: 'entry point',
    manifest: /(?:^|\/)(?:pyproject\.toml|setup\.(?:cfg|py))$/,
    read: readEntryPoints,
    installsPrograms: true,
    invocation: /^(?:uv|uvx|poetry|pdm|pipenv|hatch|poe)$/,
    optionWithValue: /^--(?:with|extra|group|package|project|directory|python|from)$/,
  },
];
