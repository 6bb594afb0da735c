import { createHash } from 'node:crypto';
import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { parse } from 'smol-toml';
import { asObject, readClue, type JsonObject, type ProjectLayout } from '../layout.ts';

function readToml(file: string): JsonObject {
  try {
    return parse(readClue(file));
  } catch {
    // Settings that cannot be read give no clue, and the search goes on.
    return {};
  }
}

/** https://python-poetry.org/docs/configuration/#default-directories */
function defaultFolders({ env }: ProjectLayout): { cache: string; config: string } {
  const home = env.HOME ?? homedir();
  if (process.platform === 'win32')
    return {
      cache: join(env.LOCALAPPDATA ?? '', 'pypoetry', 'Cache'),
      config: join(env.APPDATA ?? '', 'pypoetry'),
    };
  const [cache, config] =
    process.platform === 'darwin'
      ? [join(home, 'Library', 'Caches'), join(home, 'Library', 'Application Support')]
      : [env.XDG_CACHE_HOME || join(home, '.cache'), env.XDG_CONFIG_HOME || join(home, '.config')];
  return { cache: join(cache, 'pypoetry'), config: join(config, 'pypoetry') };
}

/** The environments that Poetry keeps for a project outside it, the one in use first. Poetry is not started. */
export function poetryEnvironments(layout: ProjectLayout, project: string): string[] {
  const { env } = layout;
  const defaults = defaultFolders(layout);
  const settings = [
    { 'cache-dir': env.POETRY_CACHE_DIR, virtualenvs: { path: env.POETRY_VIRTUALENVS_PATH } },
    readToml(layout.absolute(project, 'poetry.toml')),
    readToml(join(env.POETRY_CONFIG_DIR || defaults.config, 'config.toml')),
  ];
  const cache = String(settings.map((one) => one['cache-dir']).find(Boolean) ?? defaults.cache);
  const path =
    settings.map((one) => asObject(one.virtualenvs).path).find(Boolean) ?? join(cache, 'virtualenvs');
  const store = resolve(
    layout.absolute(project),
    String(path)
      .replace('{cache-dir}', () => cache)
      .replace(/^~/, () => env.HOME ?? homedir()),
  );
  if (!existsSync(store)) return [];

  // An environment is named PROJECT-HASH-pyVERSION, where the hash is of the project's path.
  const real = realpathSync(layout.absolute(project));
  const hash = createHash('sha256').update(process.platform === 'win32' ? real.toLowerCase() : real);
  const mark = `-${hash.digest('base64url').slice(0, 8)}`;
  const [, chosen] =
    Object.entries(readToml(join(store, 'envs.toml'))).find(([name]) => name.endsWith(mark)) ?? [];
  const version = `${mark}-py${asObject(chosen).minor ?? ''}`;
  return readdirSync(store)
    .filter((name) => (chosen ? name.endsWith(version) : name.includes(version)))
    .map((name) => join(store, name));
}
