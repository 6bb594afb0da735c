import { bareCode, uncommented, firstGroups } from '../../syntax/scan.ts';

/** `mod name;`, whose body is in another file. */
export interface ModuleDeclaration {
  name: string;
  /** From a `#[path]` attribute. */
  path: string | undefined;
  /** The predicates of its `#[cfg]` attributes. */
  conditions: string[];
}

export function rustModules(text: string): ModuleDeclaration[] {
  const declarations = uncommented(text).matchAll(
    /^((?:#\[[^\]]*\]\s*){0,8})(?:pub(?:\([^)]*\))? +)?mod +(?:r#)?(\w+) *;/gm,
  );
  return Array.from(declarations, ([, attributes = '', name = '']) => ({
    name,
    path: /#\[path *= *"([^"]+)"/.exec(attributes)?.[1],
    conditions: firstGroups(attributes, /#\[cfg\(([^\]]*)\)\]/g),
  }));
}

/** The predicates of `#![cfg]` attributes, which govern the whole file. */
export function rustFileConditions(text: string): string[] {
  return firstGroups(text, /^#!\[cfg\(([^\]]*)\)\]/gm);
}

/** Every segment of the paths that a file uses. */
export function rustPathSegments(text: string): Set<string> {
  const code = bareCode(text);
  const imported =
    firstGroups(code, /\buse\s([^;]*);/g)
      .join(' ')
      .match(/\w+/g) ?? [];
  return new Set([...imported, ...firstGroups(code, /\b(\w+)::/g)]);
}

export function declaresRustTests(text: string): boolean {
  return /^\s*#\[(?:\w+::)*(?:test|rstest|test_case)\b/m.test(text);
}

export function declaresRustDocTests(text: string): boolean {
  return /^\s*\/\/[/!] *```/m.test(text);
}
