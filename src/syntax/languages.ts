import { nameOf } from '../core/paths.ts';

export type ScriptLanguage = 'typescript' | 'tsx' | 'javascript';
export type TreeLanguage =
  'python' | 'go' | 'rust' | 'java' | 'c' | 'cpp' | 'csharp' | 'ruby' | 'php' | 'shell';
export type Language = ScriptLanguage | TreeLanguage;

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
  LANGUAGES.flatMap((language) => EXTENSIONS[language].split(' ').map((extension) => [extension, language])),
);

export function languageOf(path: string): Language | undefined {
  const name = nameOf(path);
  const dot = name.lastIndexOf('.');
  return dot > 0 ? BY_EXTENSION.get(name.slice(dot + 1)) : undefined;
}

export function isScript(language: Language): language is ScriptLanguage {
  return SCRIPT_LANGUAGES.includes(language);
}
