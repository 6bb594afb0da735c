import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { asObject, readJsonClue, type ProjectLayout } from '../layout.ts';

export interface InstalledTool {
  /** The file to hand to Node. It needs neither a shell nor npx, which would download a missing tool. */
  script: string;
  major: number;
}

/** Looks where Node would look from the folder. */
export function installedTool(
  layout: ProjectLayout,
  folder: string,
  name: string,
  bin = name,
): InstalledTool | undefined {
  for (let above = layout.absolute(folder); ; above = dirname(above)) {
    const home = join(above, 'node_modules', name);
    const manifest = readJsonClue(join(home, 'package.json'));
    const entry = typeof manifest.bin === 'string' ? manifest.bin : asObject(manifest.bin)[bin];
    if (typeof entry === 'string' && existsSync(join(home, entry))) {
      return { script: join(home, entry), major: parseInt(String(manifest.version)) };
    }
    if (above === dirname(above)) return undefined;
  }
}
