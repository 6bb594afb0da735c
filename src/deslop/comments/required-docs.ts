import { folderOf } from '../../core/paths.ts';
import type { ChangedSource } from '../rule.ts';

/** Whether the project's compiler or linter is set to object to a missing doc comment. */
export function requiresDocs(file: Pick<ChangedSource, 'source' | 'projectFile'>): boolean {
  const requirement = file.source.syntax.docs.requiredBy;
  if (!requirement) return false;
  const { files, pattern } = requirement;
  if (pattern.test(file.source.text)) return true;
  for (let folder = folderOf(file.source.path); ; folder = folderOf(folder)) {
    const prefix = folder === '' ? '' : `${folder}/`;
    if (files.some((name) => pattern.test(file.projectFile(prefix + name) ?? ''))) return true;
    if (folder === '') return false;
  }
}
