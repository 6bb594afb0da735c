import { posix, win32 } from 'node:path';
import { warn, type RunContext } from '../core/context.ts';
import { WellkeptError } from '../core/errors.ts';
import { readFileIfPresent } from '../core/files.ts';
import { decodeText } from '../core/text.ts';

export const CONFIG_FILE = '.filetree.json';

export interface FiletreeConfig {
  manifest_path: string;
  exclude: string[];
  include: string[];
  language: string | null;
  commit_guard: boolean;
}

const DEFAULTS: FiletreeConfig = {
  manifest_path: 'FILETREE.md',
  exclude: [],
  include: [],
  language: null,
  commit_guard: false,
};

const REMEDY = `Correct ${CONFIG_FILE}, or delete it to use the defaults.`;

function isPatternList(value: unknown): boolean {
  return Array.isArray(value) && value.every((pattern) => typeof pattern === 'string');
}

function isFileInside(value: unknown): boolean {
  if (typeof value !== 'string' || win32.isAbsolute(value) || /[\p{Cc}`]/u.test(value)) return false;
  const parts = value.trim().split(/[\\/]/);
  return !parts.some((part) => /^\.(\.|git)$/i.test(part)) && !['', '.'].includes(parts.at(-1) ?? '');
}

// Checked by hand, because every commit runs this and a schema library would be most of its cost.
const CHECKS: Record<keyof FiletreeConfig, [holds: (value: unknown) => boolean, expected: string]> = {
  manifest_path: [isFileInside, 'the relative path of a file inside the repository'],
  exclude: [isPatternList, 'a list of gitignore patterns'],
  include: [isPatternList, 'a list of gitignore patterns'],
  language: [
    (value) => value === null || (typeof value === 'string' && /\S/.test(value)),
    'a language or null',
  ],
  commit_guard: [(value) => typeof value === 'boolean', 'true or false'],
};

async function parseDocument(bytes: Buffer): Promise<unknown> {
  try {
    return JSON.parse(decodeText(bytes)?.text ?? '');
  } catch {
    const { parseJson } = await import('../core/json.ts');
    return parseJson(bytes, { name: CONFIG_FILE, remedy: REMEDY }) ?? {};
  }
}

export async function parseConfig(bytes: Buffer | undefined, context: RunContext): Promise<FiletreeConfig> {
  const document = bytes ? await parseDocument(bytes) : {};
  if (typeof document !== 'object' || document === null || Array.isArray(document)) {
    throw new WellkeptError(`${CONFIG_FILE} is not a JSON object.`, REMEDY);
  }
  const config = { ...DEFAULTS };
  for (const [key, value] of Object.entries(document)) {
    if (Object.hasOwn(CHECKS, key)) {
      const [holds, expected] = CHECKS[key as keyof FiletreeConfig];
      if (!holds(value)) throw new WellkeptError(`"${key}" in ${CONFIG_FILE} must be ${expected}.`, REMEDY);
      Object.assign(config, { [key]: value });
    } else if (key !== '$schema') {
      warn(context, `"${key}" in ${CONFIG_FILE} is not a known key, and is ignored.`);
    }
  }
  return { ...config, manifest_path: posix.normalize(config.manifest_path.trim().replaceAll('\\', '/')) };
}

export async function loadFiletreeConfig(root: string, context: RunContext): Promise<FiletreeConfig> {
  return parseConfig(readFileIfPresent(root, CONFIG_FILE), context);
}
