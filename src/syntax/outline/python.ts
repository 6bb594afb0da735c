import type { Outline } from './model.ts';

const ALL = /^__all__\b[^=\n]*=\s*[[(]([^\][()]*)/m;

/** Adds the names that `__all__` passes on from other modules. */
export function addPythonFacts(outline: Outline, text: string): void {
  const declared = new Set(outline.declarations.map(({ name }) => name));
  for (const [, name = ''] of (ALL.exec(text)?.[1] ?? '').matchAll(/['"](\w+)['"]/g)) {
    if (!declared.has(name)) outline.reexports.push(name);
  }
}
