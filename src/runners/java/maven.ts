import { folderOf } from '../../core/paths.ts';
import { displayIn, found, none, pathArgument, type Search } from '../command.ts';
import { foldersUpFrom, isUnder, pathIn, type ProjectLayout } from '../layout.ts';
import { locateTool, type BuildTool } from './wrapper.ts';

const MAVEN: BuildTool = {
  name: 'mvn',
  wrapper: 'mvnw',
  properties: '.mvn/wrapper/maven-wrapper.properties',
  home: ['MAVEN_USER_HOME', '.m2'],
};

// The modules that are built along with the chosen one have no test of that name.
const OPTIONS = [
  '--offline',
  '--batch-mode',
  '-DfailIfNoTests=false',
  '-Dsurefire.failIfNoSpecifiedTests=false',
  '-Dmaven.test.failure.ignore=false',
];

/** The outermost project that lists the module, so that its siblings come from source and not from old jars. */
function reactorOf(layout: ProjectLayout, module: string): string {
  return foldersUpFrom(module).reduce((inner, folder) =>
    layout.text(pathIn(folder, 'pom.xml')).includes(`<module>${pathArgument(folder, inner)}</module>`)
      ? folder
      : inner,
  );
}

export function findMaven(layout: ProjectLayout, module: string, classes: readonly string[]): Search {
  const reactor = reactorOf(layout, module);
  const tool = locateTool(layout, reactor, MAVEN);
  if (!tool) return none('mvn is not on the PATH');
  const choice = reactor === module ? [] : ['-pl', pathArgument(reactor, module), '-am'];
  const args = ['test', ...choice, `-Dtest=${classes.join(',')}`];
  const modules = layout.files
    .filter((path) => /(^|\/)pom\.xml$/.test(path) && isUnder(reactor, path))
    .map(folderOf);
  return found({
    display: displayIn(reactor, [tool.word, ...args]),
    launch: () => ({ program: tool.program, args: [...OPTIONS, ...args], cwd: layout.absolute(reactor) }),
    countPassed(line) {
      const [, run = 0, skipped = 0] =
        /Tests run: (\d+), Failures: 0, Errors: 0, Skipped: (\d+)/.exec(line) ?? [];
      return Number(run) - Number(skipped);
    },
    // A project may tell Maven to succeed whatever its tests do.
    showsFailure: (line) => /Tests run: \d+, (Failures: [1-9]|Failures: 0, Errors: [1-9])/.test(line),
    litter: modules.flatMap((folder) => layout.unignored(folder, ['target'])),
  });
}
