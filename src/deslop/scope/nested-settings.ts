import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { warn, type RunContext } from '../../core/context.ts';
import { folderOf } from '../../core/paths.ts';
import { SETTINGS_FILE } from '../../core/settings.ts';
import { listSome } from '../../core/text.ts';
import type { ScopeSnapshot } from './snapshot.ts';

/** Only the root's settings are read. Whoever put a settings file above a changed file expects it to count. */
export function warnOfNestedSettings(root: string, context: RunContext, { diffs }: ScopeSnapshot): void {
  const folders = new Set<string>();
  for (const { path } of diffs) {
    for (let folder = folderOf(path); folder !== '' && !folders.has(folder); folder = folderOf(folder))
      folders.add(folder);
  }
  const nested = [...folders]
    .map((folder) => `${folder}/${SETTINGS_FILE}`)
    .filter((path) => existsSync(join(root, path)));
  if (nested.length > 0)
    warn(
      context,
      `Not read: ${listSome(nested)}. Move those settings into the ${SETTINGS_FILE} of the repository's root.`,
    );
}
