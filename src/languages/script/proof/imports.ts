import type { ImportDeclaration } from '@babel/types';
import type { LexicalScope } from '../../../proofs/scope.ts';
import { block, other, type Term } from '../../../proofs/term.ts';

/** Modules of Node that do nothing when they are loaded. */
const QUIET_MODULES = new Set(
  `assert assert/strict child_process crypto fs fs/promises http https module net os path perf_hooks readline
  timers/promises url util worker_threads zlib`.split(/\s+/),
);

export function moduleName(specifier: string): string {
  return QUIET_MODULES.has(specifier) ? `node:${specifier}` : specifier;
}

/** What an import binds is part of its variable's kind, so a name that nothing uses leaves no trace. */
export function declareImports(node: ImportDeclaration, scope: LexicalScope, risks: Set<string>): void {
  const from = moduleName(node.source.value);
  for (const specifier of node.specifiers) {
    const imported = specifier.type === 'ImportSpecifier' ? specifier.imported : undefined;
    const name = imported?.type === 'Identifier' ? imported.name : (imported?.value ?? specifier.type);
    const importKind = [node, specifier].map((part) => ('importKind' in part && part.importKind) || 'value');
    const kind = JSON.stringify([from, name, ...importKind]);
    risks.add(`import ${kind}`);
    scope.declare(specifier.local.name, kind);
  }
}

/**
 * The loading of a module. TypeScript skips it when no name is used as a value, and one file cannot tell which
 * names are types, so the names in such use must stay the same.
 */
export function loadOf(node: ImportDeclaration, usedAsValues: ReadonlySet<string>, details: Term[]): Term {
  const from = moduleName(node.source.value);
  const isQuiet = QUIET_MODULES.has(from.replace(/^node:/, ''));
  if (isQuiet || node.importKind === 'type' || node.importKind === 'typeof') return block();
  const used = node.specifiers.map(({ local }) => local.name).filter((name) => usedAsValues.has(name));
  // TypeScript keeps `import 'a'`, and drops `import {} from 'a'`.
  const isBare = (node.source.start ?? 0) - (node.start ?? 0) <= 'import '.length;
  return other(`import ${JSON.stringify([from, isBare, used.sort(), node.phase, node.module])}`, details);
}
