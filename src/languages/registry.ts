import { nameOf } from '../core/paths.ts';
import { c, cpp } from './c/index.ts';
import { csharp } from './csharp/index.ts';
import { css } from './css/index.ts';
import { dockerfile } from './dockerfile/index.ts';
import { go } from './go/index.ts';
import { hcl } from './hcl/index.ts';
import { java } from './java/index.ts';
import { kotlin } from './kotlin/index.ts';
import type { Language } from './language.ts';
import { php } from './php/index.ts';
import { python } from './python/index.ts';
import { ruby } from './ruby/index.ts';
import { rust } from './rust/index.ts';
import { javascript, tsx, typescript } from './script/index.ts';
import { shell } from './shell/index.ts';
import { svelte } from './svelte/index.ts';
import { swift } from './swift/index.ts';
import { toml } from './toml/index.ts';
import { vue } from './vue/index.ts';
import { yaml } from './yaml/index.ts';

export const LANGUAGES: readonly Language[] = [
  typescript,
  tsx,
  javascript,
  vue,
  svelte,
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
  kotlin,
  swift,
  css,
  yaml,
  toml,
  hcl,
  dockerfile,
];

export const LANGUAGE_NAMES: readonly string[] = LANGUAGES.map(({ name }) => name);

const BY_EXTENSION = new Map(
  LANGUAGES.flatMap((language) => language.extensions.map((extension) => [extension, language])),
);
const KNOWN_BY_NAME = LANGUAGES.filter(({ fileName }) => fileName);

export function languageAt(path: string): Language | undefined {
  const name = nameOf(path);
  const dot = name.lastIndexOf('.');
  const byExtension = dot > 0 ? BY_EXTENSION.get(name.slice(dot + 1)) : undefined;
  return byExtension ?? KNOWN_BY_NAME.find(({ fileName }) => fileName?.test(name));
}

/** The language of a parsed file is `languageNamed(source.language)`. */
export function languageNamed(name: string): Language {
  const language = LANGUAGES.find((known) => known.name === name);
  if (!language) throw new RangeError(`No language is named ${name}`);
  return language;
}
