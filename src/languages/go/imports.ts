import { uncommented, firstGroups } from '../../syntax/scan.ts';

export function goImports(text: string): string[] {
  const declarations = firstGroups(uncommented(text), /^import\b\s*(\([^)]*\)|.*)/gm);
  return firstGroups(declarations.join('\n'), /"([^"]+)"/g);
}

export function declaresGoTests(text: string): boolean {
  return /^func (?:Test(?!Main\b)|Example|Fuzz)/m.test(text);
}

/** The expression of the file's `//go:build` line. */
export function goBuildConstraint(text: string): string | undefined {
  const header = text.slice(0, text.search(/^package /m));
  const legacy = /^\/\/ \+build (.*)/m
    .exec(header)?.[1]
    ?.trim()
    .replaceAll(/ +/g, '||')
    .replaceAll(',', '&&');
  return /^\/\/go:build (.*)/m.exec(header)?.[1] ?? legacy;
}
