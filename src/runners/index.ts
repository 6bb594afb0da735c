import { languageAt } from '../languages/registry.ts';
import { none, type Search, type TestProject } from './command.ts';
import type { ProjectLayout } from './layout.ts';

export { commandByPath } from './by-path.ts';
export { lacksDependency, userCommand, type TestCommand, type TestProject } from './command.ts';
export { runTest } from './run.ts';

const SCRIPTS = ['javascript', 'typescript', 'tsx'];

const layouts = new WeakMap<readonly string[], ProjectLayout>();

/** Searches share what they have read for as long as the caller keeps the same list of files. */
async function layoutOf(project: TestProject): Promise<ProjectLayout> {
  const [files, { ProjectLayout }] = await Promise.all([project.files(), import('./layout.ts')]);
  const layout = layouts.get(files) ?? new ProjectLayout(project, files);
  layouts.set(files, layout);
  return layout;
}

/** The narrowest test that loads the file. It reads files and runs nothing. */
export async function findCoveringTest(project: TestProject, path: string): Promise<Search> {
  const language = languageAt(path)?.name ?? '';
  const layout = await layoutOf(project);
  if ([...SCRIPTS, 'vue', 'svelte'].includes(language))
    return (await import('./script/find.ts')).findScriptTest(layout, path);
  switch (language) {
    case 'python':
      return (await import('./python/find.ts')).findPythonTest(layout, path);
    case 'go':
      return (await import('./go.ts')).findGoTest(layout, path);
    case 'rust':
      return (await import('./cargo.ts')).findCargoTest(layout, path);
    case 'java':
      return (await import('./java/find.ts')).findJavaTest(layout, path);
    default:
      return none('no test runner is known for its language');
  }
}

/** The project's own type checker, if it checks the file, or else the language's compiler. It reads files and runs nothing. */
export async function findTypeChecker(project: TestProject, path: string): Promise<Search> {
  const language = languageAt(path)?.name ?? '';
  const layout = await layoutOf(project);
  if (SCRIPTS.includes(language)) return (await import('./script/tsc.ts')).findTsc(layout, path);
  if (language === 'python') return (await import('./python/checkers.ts')).findPythonChecker(layout, path);
  if (language === 'go') return (await import('./compilers.ts')).findGoCompiler(layout, path);
  if (language === 'java') return (await import('./compilers.ts')).findJavaCompiler(layout, path);
  return none('no type checker is known for its language');
}
