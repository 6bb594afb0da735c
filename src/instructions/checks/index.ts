import type { Check } from '../inspection.ts';
import { brokenImport } from './broken-import.ts';
import { brokenLink } from './broken-link.ts';
import { deadPattern } from './dead-pattern.ts';
import { hiddenAgentsMd } from './hidden-agents-md.ts';
import { ignoredFile } from './ignored-file.ts';
import { ignoredFrontmatter } from './ignored-frontmatter.ts';
import { importDepth } from './import-depth.ts';
import { invalidFrontmatter } from './invalid-frontmatter.ts';
import { missingScript } from './missing-script.ts';
import { sizeLimit } from './size-limit.ts';
import { staleCommand } from './stale-command.ts';
import { stalePath } from './stale-path.ts';
import { staleSymbol } from './stale-symbol.ts';

export const CHECKS: readonly Check[] = [
  stalePath,
  staleSymbol,
  staleCommand,
  brokenLink,
  brokenImport,
  importDepth,
  deadPattern,
  missingScript,
  ignoredFile,
  ignoredFrontmatter,
  invalidFrontmatter,
  sizeLimit,
  hiddenAgentsMd,
];
