import { parse as parseToml } from 'smol-toml';
import { isTestData } from '../../conventions/tests.ts';
import { isVendoredPath } from '../../conventions/vendored.ts';
import { folderOf, nameOf } from '../../core/paths.ts';
import { decodeText } from '../../core/text.ts';
import type { Tree } from '../files/tree.ts';
import { TOOLS, type Setting, type Tool } from './tools.ts';

/** What one settings file decides. */
export interface ToolSettings {
  tool: Tool;
  path: string;
  folder: string;
  /** For files with this extension. */
  settingsFor(extension: string): Setting[];
}

const DEEPEST_FOLDER = 3;
const COMMENT = /("(?:[^"\\\n]|\\.)*"|'[^'\n]*')|\/\*[^]*?\*\/|(?:\/\/|#).*/g;

/** The part of a file that belongs to a tool, without comments. Undefined if it has none, or does not parse. */
function partFor(table: string | undefined, path: string, text: string): string | undefined {
  if (!table) return text.replace(COMMENT, '$1');
  try {
    const whole: unknown = path.endsWith('.toml') ? parseToml(text) : JSON.parse(text);
    const part = table
      .split('.')
      .reduce((outer, key) => (outer as Record<string, unknown> | undefined)?.[key], whole);
    return JSON.stringify(part, undefined, 1);
  } catch {
    return undefined;
  }
}

/** Reads the settings of formatters and linters as text. Settings that are programs are never run. */
export async function readToolSettings(tree: Tree): Promise<ToolSettings[]> {
  const own = tree.files.filter(
    (path) => path.split('/').length <= DEEPEST_FOLDER + 1 && !isVendoredPath(path) && !isTestData(path),
  );
  const places = TOOLS.flatMap((tool) =>
    tool.files.flatMap(([name, table]) =>
      own.filter((path) => name.test(nameOf(path))).map((path) => ({ tool, path, table })),
    ),
  );
  const contents = await tree.read(places.map(({ path }) => path));
  return places.flatMap(({ tool, path, table }) => {
    const text = decodeText(contents.get(path) ?? Buffer.of())?.text.replaceAll('\r\n', '\n');
    const part = text === undefined ? undefined : partFor(table, path, text);
    if (part === undefined) return [];
    const settingsFor = (extension: string): Setting[] =>
      !tool.extensions || tool.extensions.includes(extension) ? tool.read(part, extension) : [];
    return { tool, path, folder: folderOf(path), settingsFor };
  });
}
