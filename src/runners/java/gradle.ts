import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { folderOf } from '../../core/paths.ts';
import { displayIn, found, none, type Search } from '../command.ts';
import { isUnder, pathIn, type ProjectLayout } from '../layout.ts';
import { locateTool, type BuildTool } from './wrapper.ts';

const GRADLE: BuildTool = {
  name: 'gradle',
  wrapper: 'gradlew',
  properties: 'gradle/wrapper/gradle-wrapper.properties',
  home: ['GRADLE_USER_HOME', '.gradle'],
};

// Gradle names no passed test, and runs none whose inputs it has seen before.
const INIT_SCRIPT = `gradle.projectsEvaluated { build ->
  build.rootProject.allprojects {
    tasks.withType(Test) {
      outputs.upToDateWhen { false }
      filter.failOnNoMatchingTests = false
      ignoreFailures = false
      testLogging.events 'passed', 'failed'
    }
  }
}
`;

// A daemon would outlive a time limit.
const OPTIONS = ['--offline', '--no-daemon', '--no-build-cache', '--console=plain'];

export function findGradle(layout: ProjectLayout, module: string, classes: readonly string[]): Search {
  const tool = locateTool(layout, module, GRADLE);
  if (!tool) return none('gradle is not on the PATH');
  const args = ['test', ...classes.flatMap((name) => ['--tests', name])];
  const top = layout.folderWith(pathIn(module, 'src'), ['settings.gradle', 'settings.gradle.kts']) ?? module;
  const modules = layout.files.filter(
    (path) => /(^|\/)build\.gradle(\.kts)?$/.test(path) && isUnder(top, path),
  );
  return found({
    display: displayIn(module, [tool.word, ...args]),
    launch(scratch) {
      const script = join(scratch, 'init.gradle');
      writeFileSync(script, INIT_SCRIPT);
      return {
        program: tool.program,
        args: [...OPTIONS, '--init-script', script, ...args],
        cwd: layout.absolute(module),
      };
    },
    countPassed: (line) => Number(/ > .* PASSED$/.test(line)),
    foundNothing: (_, output) => output.includes('No tests found for given includes'),
    litter: [top, module, ...modules.map(folderOf)].flatMap((folder) =>
      layout.unignored(folder, ['build', '.gradle']),
    ),
  });
}
