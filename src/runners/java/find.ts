import { groupBy } from '../../core/groups.ts';
import { nameOf } from '../../core/paths.ts';
import { declaresJavaTests, javaReferences } from '../../languages/java/imports.ts';
import { none, type Search } from '../command.ts';
import { coveringTests, type ImportGraph } from '../coverage.ts';
import { isUnder, memoize, pathIn, perLayout, type ProjectLayout } from '../layout.ts';
import { findGradle } from './gradle.ts';
import { findMaven } from './maven.ts';

const BUILD_FILES = ['pom.xml', 'build.gradle', 'build.gradle.kts'];

const classOf = (path: string): string => nameOf(path).slice(0, -'.java'.length);

const moduleAt = perLayout((layout) =>
  memoize((home: string) => {
    const sourcesIn = (set: string): string[] =>
      layout.files.filter(
        (path) => path.endsWith('.java') && isUnder(pathIn(home, 'src', set, 'java'), path),
      );
    const tests = sourcesIn('test');
    const sources = [...sourcesIn('main'), ...tests];
    const byClass = groupBy(sources, classOf);

    const scan = memoize((path: string) => javaReferences(layout.text(path)));
    const qualifiedName = (path: string): string =>
      [scan(path).packageName, classOf(path)].filter(Boolean).join('.');
    const resolve = (user: string, type: string): string[] => {
      const { qualified, packageName } = scan(user);
      const named = qualified.find((name) => name.endsWith(`.${type}`));
      return (byClass.get(type) ?? []).filter((path) =>
        named
          ? named === qualifiedName(path)
          : scan(path).packageName === packageName || qualified.includes(`${scan(path).packageName}.*`),
      );
    };
    const graph: ImportGraph = {
      importsOf: memoize((path) => [...scan(path).types].flatMap((type) => resolve(path, type))),
      mocksOf: (test) => scan(test).mocked.flatMap((type) => resolve(test, type)),
      isTest: (path) =>
        declaresJavaTests(layout.text(path)) && /^[\p{L}_][\p{L}\d_.]*$/u.test(qualifiedName(path)),
    };
    return { graph, sources, tests, qualifiedName };
  }),
);

export function findJavaTest(layout: ProjectLayout, path: string): Search {
  const home = /^(?:(.*)\/)?src\/(?:main|test)\/java\//.exec(path)?.[1] ?? '';
  const build = layout.folderWith(path, BUILD_FILES);
  if (build === undefined) return none('it is in no Maven or Gradle project');
  const { graph, sources, tests, qualifiedName } = moduleAt(layout)(home);
  if (!sources.includes(path)) return none('it is in neither src/main/java nor src/test/java');
  const classes = coveringTests(layout, graph, tests, path).map(qualifiedName);
  if (classes.length === 0) return none('no test uses its class');

  if (layout.has(pathIn(home, 'pom.xml'))) return findMaven(layout, home, classes);
  return layout.has(pathIn(build, 'pom.xml'))
    ? none('its folder has no pom.xml')
    : findGradle(layout, home, classes);
}
