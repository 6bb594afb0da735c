import { HASHES } from '../../syntax/outline/comments.ts';
import type { Dialect } from '../../syntax/outline/dialect.ts';
import type { FileOutline } from '../../syntax/outline/model.ts';

const ALL = /^__all__\b[^=\n]*=\s*[[(]([^\][()]*)/m;

/** Adds the names that `__all__` passes on from other modules. */
function addPythonFacts(outline: FileOutline, text: string): void {
  const declared = new Set(outline.declarations.map(({ name }) => name));
  for (const [, name = ''] of (ALL.exec(text)?.[1] ?? '').matchAll(/['"](\w+)['"]/g)) {
    if (!declared.has(name)) outline.reexports.push(name);
  }
}

export const outline: Dialect = {
  extensions: 'py pyi pyx bzl',
  interpreter: /python|\buv\b/,
  addFacts: addPythonFacts,
  comments: HASHES,
  hasDocstrings: true,
  isPublic: (name, { member }) => !member && !name.startsWith('_'),
  forms: [
    ['type', /^(?<member>\s+)?class\s+(?<name>[\p{L}\p{N}_]+)/u],
    ['function', /^(?<member>\s+)?(?:async\s+)?def\s+(?<name>[\p{L}\p{N}_]+)/u],
    ['value', /^(?<name>[A-Z][A-Z0-9_]+)\s*(?::[^=]+)?=(?!=)/],
  ],
};
