import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { pathArgument } from '../command.ts';
import { foldersUpFrom, pathIn, programIn, type ProjectLayout } from '../layout.ts';

export interface BuildTool {
  name: string;
  wrapper: string;
  /** The wrapper's settings, from its own folder. */
  properties: string;
  /** The variable that moves the tool's folder out of the home folder, and that folder's usual name. */
  home: [variable: string, folder: string];
}

/** A wrapper downloads its tool on first use, and wellkept installs nothing. */
function isDownloaded(
  layout: ProjectLayout,
  folder: string,
  { properties, home: [variable, usual] }: BuildTool,
): boolean {
  const archive = /^distributionUrl=.*\/(.+)\.zip/m.exec(layout.text(pathIn(folder, properties)))?.[1];
  if (archive === undefined) return true;
  const store = join(layout.env[variable] ?? join(layout.env.HOME ?? homedir(), usual), 'wrapper', 'dists');
  return [archive, archive.replace(/-bin$/, '')].some((name) => existsSync(join(store, name)));
}

/** The project's wrapper, or else the tool on the PATH. `word` starts it from the folder. */
export function locateTool(
  layout: ProjectLayout,
  folder: string,
  tool: BuildTool,
): { program: string; word: string } | undefined {
  for (const above of foldersUpFrom(folder)) {
    const program = programIn([layout.absolute(above)], tool.wrapper);
    if (!program || !isDownloaded(layout, above, tool)) continue;
    return { program, word: pathArgument(folder, pathIn(above, tool.wrapper)).replace(/^\w/, './$&') };
  }
  const program = layout.program(tool.name);
  return program === undefined ? undefined : { program, word: tool.name };
}
