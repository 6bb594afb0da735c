import { comparePaths } from '../../core/paths.ts';
import { findIgnoredFrontmatter } from './frontmatter.ts';
import { findHiddenAgents } from './hidden-agents.ts';
import { findBrokenImports, followImports } from './imports.ts';
import type { Inspection, Problem } from './inspection.ts';
import { findDeadPatterns } from './patterns.ts';
import { findMissingScripts } from './scripts.ts';
import { findOversized } from './sizes.ts';
import { findStalePaths } from './stale-paths.ts';

/** Runs every check. The problems are sorted by place, and each is said once for a line. */
export async function inspect(inspection: Inspection): Promise<Problem[]> {
  const imports = await followImports(inspection);
  const results = await Promise.all([
    findStalePaths(inspection),
    findBrokenImports(inspection, imports),
    findDeadPatterns(inspection),
    findMissingScripts(inspection),
    findIgnoredFrontmatter(inspection),
    findOversized(inspection),
    findHiddenAgents(inspection, imports),
  ]);
  const distinct = new Map(
    results.flat().map((each) => [[each.path, each.line, each.rule, each.subject].join('\0'), each]),
  );
  return [...distinct.values()].sort((a, b) => comparePaths(a.path, b.path) || a.line - b.line);
}
