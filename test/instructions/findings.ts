import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { checkRules, fixRules } from '../../src/instructions/index.ts';
import type { Files, Project } from '../support/project.ts';

export async function findings(project: Project) {
  const report = await checkRules(project.context);
  return report.findings.map(
    ({ path, line, rule, message }) => `${path}:${line} ${rule} ${message.replace(/ in \w{8}\./, '.')}`,
  );
}

export const places = async (project: Project) =>
  (await findings(project)).map((each) => each.split(' ', 2).join(' '));
export const filesNamed = (...paths: string[]): Files =>
  Object.fromEntries(paths.map((path) => [path, `${path}\n`]));

export function move(project: Project, from: string, to: string) {
  mkdirSync(dirname(project.path(to)), { recursive: true });
  project.git('mv', from, to);
  return project;
}

export function remove(project: Project, ...paths: string[]) {
  project.git('rm', '-rq', ...paths);
  return project.commit();
}

export async function fixed(project: Project, path = 'CLAUDE.md') {
  await fixRules(project.context, { write: true });
  return project.read(path);
}
