import { locationOf, type Location } from '../../conventions/agents.ts';
import type { RuleFile } from '../files/rule-file.ts';
import { readKeys, type FrontmatterKey } from '../markdown/frontmatter.ts';
import { type Check, type Inspection, type Problem } from '../inspection.ts';

const SCOPE_KEYS = ['paths', 'globs', 'applyTo'];

function narrows(key: FrontmatterKey): boolean {
  return key.values.some(({ text }) => !/^[[\]"' */,]*$/.test(text));
}

function problemsAt(file: RuleFile, name: string, { agent, scopeKey }: Location): Problem[] {
  const keys = readKeys(file.outline);
  const problem = (line: number, subject: string, message: string): Problem[] => [
    { path: file.path, line, subject, message },
  ];
  if (agent === 'Cursor' && name.endsWith('.md')) return [];
  const start = file.outline.frontmatter?.first ?? 1;
  const own = scopeKey && keys.get(scopeKey);
  if (own && start > 1 && narrows(own)) {
    return problem(start, '---', `${agent} ignores frontmatter that does not start on the first line.`);
  }
  // A file that several agents share may carry a key for each.
  if ((own && narrows(own)) || (!scopeKey && file.names.length > 1)) return [];
  return [...keys].flatMap(([key, value]) => {
    if (key === scopeKey || !SCOPE_KEYS.includes(key) || !narrows(value)) return [];
    const advice = scopeKey
      ? `Use \`${scopeKey}:\` to tie the rule to those files.`
      : 'This file is not tied to any paths.';
    return problem(value.line, key, `${agent} ignores \`${key}:\` here. ${advice}`);
  });
}

/** Scoping that the file's agent does not understand, so that the rule loads always or never. */
function findIgnoredFrontmatter({ files }: Inspection): Problem[] {
  return files.flatMap((file) =>
    file.names.flatMap((name) => {
      const location = locationOf(name);
      return location ? problemsAt(file, name, location) : [];
    }),
  );
}

export const ignoredFrontmatter: Check = {
  name: 'ignored-frontmatter',
  remedy: 'Correct the frontmatter',
  isBrokenBy: () => false,
  run: findIgnoredFrontmatter,
};
