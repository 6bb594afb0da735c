import { posix } from 'node:path';
import { WellkeptError } from '../core/errors.ts';
import { SETTINGS_FILE } from '../core/settings.ts';
import { userCommand, type TestCommand, type TestProject } from './command.ts';

/** The command that the settings give for the longest path that holds the file. It runs from the root. */
export async function commandByPath(
  project: TestProject,
  commands: Record<string, string>,
  path: string,
): Promise<TestCommand | undefined> {
  const holds = (prefix: string, file: string): boolean => `/${file}/`.startsWith(prefix);
  const entries = Object.entries(commands).map(([key, command]) => ({
    key,
    command,
    prefix: posix.join('/', key.replaceAll('\\', '/'), '/'),
  }));
  for (const { key, prefix } of entries) {
    if ((await project.files()).some((file) => holds(prefix, file))) continue;
    throw new WellkeptError(
      `${JSON.stringify(key)} in "deslop.testByPath" is no folder or file of this repository.`,
      `In ${SETTINGS_FILE}, write it as a path from the root, with no wildcard, or remove it.`,
    );
  }
  const [longest] = entries
    .filter(({ prefix }) => holds(prefix, path))
    .sort((a, b) => b.prefix.length - a.prefix.length);
  return longest && userCommand(project.root, longest.command);
}
