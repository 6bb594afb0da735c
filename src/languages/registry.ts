import { nameOf } from '../core/paths.ts';
import { c, cpp } from './c/index.ts';
import { csharp } from './csharp/index.ts';
import { go } from './go/index.ts';
import { java } from './java/index.ts';
import type { Language } from './language.ts';
import { php } from './php/index.ts';
import { python } from './python/index.ts';
import { ruby } from './ruby/index.ts';
import { rust } from './rust/index.ts';
import { javascript, tsx, typescript } from './script/index.ts';
import { shell } from './shell/index.ts';

export const LANGUAGES: readonly Language[] = [
  typescript,
  tsx,
  javascript,
  python,
  go,
  rust,
  java,
  c,
  cpp,
  csharp,
  ruby,
  php,
  shell,
];

export const LANGUAGE_NAMES: readonly string[] = LANGUAGES.map(({ name }) => name);

const BY_EXTENSION = new Map(
  LANGUAGES.flatMap((language) => language.extensions.map((extension) => [extension, language])),
);

export function languageAt(path: string): Language | undefined {
  const name = nameOf(path);
  const dot = name.lastIndexOf('.');
  return dot > 0 ? BY_EXTENSION.get(name.slice(dot + 1)) : undefined;
}

/** The language of a parsed file is `languageNamed(source.language)`. */
export function languageNamed(name: string): Language {
  const language = LANGUAGES.find((known) => known.name === name);
  if (!language) throw new RangeError(`No language is named ${name}`);
  return language;
}
