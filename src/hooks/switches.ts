// This file runs before every shell command and after every edit of an agent. It imports only what Node has loaded.
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';

/** A cheap look that errs towards yes. The settings are read properly before anything is said. */
export function mayBeOn(folder: string, settingsFile: string, key: string): boolean {
  const file = join(folder, settingsFile);
  // Without its zero bytes, the ASCII in a UTF-16 file reads as usual.
  const text = existsSync(file) ? readFileSync(file, 'latin1').replaceAll('\0', '') : '';
  if (new RegExp(`"${key}"(?!\\s*:\\s*false)`).test(text)) return true;
  return dirname(folder) !== folder && mayBeOn(dirname(folder), settingsFile, key);
}

const CHANGE_OF_FOLDER = /(?:\bcd|\bpushd|\s-C)\s+(?:-\S+\s+)*((?:"[^"]*"|'[^']*'|[^\s;&|()'"])+)/g;
const MOST_CHANGES_OF_FOLDER = 4;

export function mayBeGuarded(cwd: string, line: string): boolean {
  const targets = Array.from(line.matchAll(CHANGE_OF_FOLDER), ([, target = '']) =>
    target.replace(/["']/g, ''),
  );
  if (targets.length > MOST_CHANGES_OF_FOLDER || targets.some((target) => target.includes('\\'))) return true;
  // Any of the changes may be in force when the commit runs.
  const folders = [cwd];
  for (const target of targets) folders.push(...folders.map((folder) => resolve(folder, target)));
  return folders.some((folder) => mayBeOn(folder, '.filetree.json', 'commit_guard'));
}
