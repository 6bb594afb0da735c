import { nameOf } from '../core/paths.ts';

export type Language = string;

const EXTENSIONS: Record<Language, string> = {
  typescript: 'ts mts cts',
  tsx: 'tsx',
  javascript: 'js mjs cjs jsx',
  python: 'py pyi',
  go: 'go',
  rust: 'rs',
  java: 'java',
  c: 'c h',
  cpp: 'cc cpp cxx hh hpp hxx',
  csharp: 'cs',
  ruby: 'rb rake',
  php: 'php',
  shell: 'sh bash',
};

export const LANGUAGES = Object.keys(EXTENSIONS) as Language[];
export const SCRIPT_LANGUAGES: readonly Language[] = ['typescript', 'tsx', 'javascript'];
/** The languages whose code deslop judges. In the others it judges comments alone. */
export const CODE_LANGUAGES: readonly Language[] = [...SCRIPT_LANGUAGES, 'python', 'go', 'rust', 'java'];

const BY_EXTENSION = new Map(
  Object.entries(EXTENSIONS).flatMap(([language, extensions]) =>
    extensions.split(' ').map((extension) => [extension, language]),
  ),
);

export function languageOf(path: string): Language | undefined {
  const name = nameOf(path);
  const dot = name.lastIndexOf('.');
  return dot > 0 ? BY_EXTENSION.get(name.slice(dot + 1)) : undefined;
}

export function isScript(language: Language): boolean {
  return SCRIPT_LANGUAGES.includes(language);
}
