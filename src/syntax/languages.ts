import { LANGUAGE_NAMES, languageAt } from '../languages/registry.ts';

export type Language = string;

export const LANGUAGES = LANGUAGE_NAMES;
export const SCRIPT_LANGUAGES: readonly Language[] = ['typescript', 'tsx', 'javascript'];
/** The languages whose code deslop judges. In the others it judges comments alone. */
export const CODE_LANGUAGES: readonly Language[] = [...SCRIPT_LANGUAGES, 'python', 'go', 'rust', 'java'];

export function languageOf(path: string): Language | undefined {
  return languageAt(path)?.name;
}

export function isScript(language: Language): boolean {
  return SCRIPT_LANGUAGES.includes(language);
}
