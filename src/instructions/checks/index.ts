import type { Check } from '../inspection.ts';
import { brokenImport } from './broken-import.ts';
import { deadPattern } from './dead-pattern.ts';
import { hiddenAgentsMd } from './hidden-agents-md.ts';
import { ignoredFile } from './ignored-file.ts';
import { ignoredFrontmatter } from './ignored-frontmatter.ts';
import { importDepth } from './import-depth.ts';
import { missingScript } from './missing-script.ts';
import { sizeLimit } from './size-limit.ts';
import { stalePath } from './stale-path.ts';

export const CHECKS: readonly Check[] = [
  stalePath,
  brokenImport,
  importDepth,
  deadPattern,
  missingScript,
  ignoredFile,
  ignoredFrontmatter,
  sizeLimit,
  hiddenAgentsMd,
];
