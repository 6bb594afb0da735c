import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { isMap, parseDocument } from 'yaml';
import { lineEndingOf } from '../core/text.ts';
import type { Content } from './step.ts';

const SETTINGS_OF_MANAGERS = {
  husky: ['.husky'],
  lefthook: ['lefthook.yml', 'lefthook.yaml', '.lefthook.yml', '.lefthook.yaml', 'lefthook.toml'],
  'pre-commit': ['.pre-commit-config.yaml'],
  overcommit: ['.overcommit.yml'],
  'simple-git-hooks': ['.simple-git-hooks.json', '.simple-git-hooks.js', '.simple-git-hooks.cjs'],
};

/** The hook manager that the repository's files ask for, whether or not this clone has installed it. */
export function findHookManager(root: string): { name: string; path: string } | undefined {
  return Object.entries(SETTINGS_OF_MANAGERS)
    .flatMap(([name, paths]) => paths.map((path) => ({ name, path })))
    .find(({ path }) => existsSync(join(root, path)));
}

const LEFTHOOK_COMMAND = ['pre-commit', 'commands', 'wellkept'];
const AS_WRITTEN = { lineWidth: 0, flowCollectionPadding: false };

/**
 * lefthook's settings with a command that runs `script`, or without it if there is no script.
 * Undefined where writing the file back would change anything else in it.
 */
export function withLefthookCommand(content: Content, script: string | undefined): Content {
  const text = content?.replaceAll('\r\n', '\n') ?? '';
  const document = parseDocument(text);
  if (document.errors.length > 0 || !isMap(document.contents)) return undefined;
  if (document.toString(AS_WRITTEN).trimEnd() !== text.trimEnd()) return undefined;
  const parents = [LEFTHOOK_COMMAND.slice(0, 2), LEFTHOOK_COMMAND.slice(0, 1)];
  if (parents.some((parent) => document.hasIn(parent) && !isMap(document.getIn(parent)))) return undefined;

  if (script) document.setIn([...LEFTHOOK_COMMAND, 'run'], script);
  else if (document.hasIn(LEFTHOOK_COMMAND)) {
    document.deleteIn(LEFTHOOK_COMMAND);
    for (const parent of parents) {
      const node = document.getIn(parent);
      if (isMap(node) && node.items.length === 0) document.deleteIn(parent);
    }
  }
  const written = document.toString(AS_WRITTEN).trimEnd() + text.slice(text.trimEnd().length);
  return written.replaceAll('\n', lineEndingOf(content ?? ''));
}
