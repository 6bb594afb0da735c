import { nameOf } from '../../core/paths.ts';

/** Files whose name says what they are for. The first match counts. */
const ROLES: [pattern: RegExp, role: string][] = [
  [/^(?:un)?licen[sc]e(?:[.-]\w+)*$|^copying(?:\.\w+)?$/, 'Licence terms of the project'],
  [/[-_]licen[sc]e(?:\.txt|\.md)?$/, 'Licence terms of a bundled work'],
  [/^notice(?:\.\w+)?$/, 'Attribution notices that go with the licence'],
  [/^(?:changelog|changes|history|news)(?:\.(?:md|rst|txt))?$/, 'Record of the changes in each release'],
  [/^contributing(?:\.(?:md|rst|txt))?$/, 'Guide for contributors'],
  [/^code[-_]of[-_]conduct/, 'Code of conduct for the community'],
  [/^security\.md$/, 'Security policy and how to report a vulnerability'],
  [
    /^(?:authors|contributors)(?:\.(?:md|rst|txt))?$|^maintainers$/,
    'People who wrote or maintain the project',
  ],
  [/^codeowners$/, 'Assigns reviewers to paths'],
  [/^(?:claude|agents|gemini|copilot-instructions)\.md$|^\.cursorrules$/, 'Instructions for coding agents'],
  [/^pull_request_template/, 'Template for pull request descriptions'],
  [/^\.gitignore$/, 'Paths that git ignores'],
  [/^\.gitattributes$/, 'Git settings for particular paths'],
  [/^\.gitmodules$/, 'Locations of the git submodules'],
  [/^\.(?:git)?keep$/, 'Keeps an otherwise empty folder in git'],
  [/^\.git-blame-ignore-revs$/, 'Commits that git blame passes over'],
  [/^\.mailmap$/, 'Maps commit authors to their preferred names'],
  [/^\.dockerignore$/, 'Paths left out of the Docker build context'],
  [/^\.npmignore$/, 'Paths left out of the npm package'],
  [/^\.prettierignore$/, 'Paths that Prettier leaves alone'],
  [/^\.npmrc$|^\.yarnrc(?:\.yml)?$/, 'Settings for the package manager'],
  [/^\.?codecov\.ya?ml$|^\.coveragerc$/, 'Settings for test coverage reports'],
  [/^\.?readthedocs\.ya?ml$/, 'Settings for building the documentation on Read the Docs'],
  [/^\.goreleaser\.ya?ml$/, 'Settings for building releases with GoReleaser'],
  [/^citation(?:\.cff)?$/, 'How to cite the project'],
  [/^manifest\.in$/, 'Files that go into the Python source package'],
  [/^version(?:\.txt)?$/, 'Current version of the project'],
  [/^build\.rs$/, 'Cargo build script'],
  [/^(?:flake|shell|default)\.nix$/, 'Nix build and development environment'],
  [/^gradlew(?:\.bat)?$|^mvnw(?:\.cmd)?$/, 'Runs the build with the pinned version of its tool'],
  [/^gulpfile\.[cm]?[jt]s$|^gruntfile\.js$|^make\.bat$/, 'Build tasks'],
  [/^devcontainer\.json$/, 'Definition of the development container'],
  [/\.gemspec$/, 'Ruby gem manifest'],
  [/\.[cfv][sb]proj$/, '.NET project definition'],
  [/^\.editorconfig$/, 'Indentation and line-ending settings for editors'],
  [
    /^\.env\.(?:example|sample|template|dist)$/,
    'Template of the environment variables that the project reads',
  ],
  [
    /^\.(?:nvmrc|node-version|python-version|ruby-version|tool-versions)$/,
    'Pins the version of the toolchain',
  ],
  [/^\.filetree\.json$/, 'Settings for the file manifest'],
  [/^\.wellkept\.json$/, 'Settings for wellkept'],
  [/^\.pre-commit-config\.ya?ml$/, 'Checks that pre-commit runs before each commit'],
  [/^dependabot\.ya?ml$|^renovate\.json5?$/, 'Settings for automated dependency updates'],
  [/^labell?er\.ya?ml$/, 'Rules that label pull requests by the paths that they change'],
  [/^cname$/, 'Custom domain of the published site'],
  [/^\.(?:rg|fd)?ignore$/, 'Paths that search tools leave out'],
  [/^_+version_*\.py$/, 'Current version of the package'],
  [/^funding\.yml$/, 'Sponsorship links shown on GitHub'],
  [/^\.gitlab-ci\.yml$|^\.travis\.yml$|^jenkinsfile$/, 'Continuous integration pipeline'],
  [/^(?:docker|container)file(?:\.[\w-]+)?$|\.dockerfile$/, 'Builds a container image'],
  [/^(?:docker-)?compose(?:\.[\w-]+)?\.ya?ml$/, 'Containers that run together under Docker Compose'],
  [/^(?:gnu)?makefile$|^justfile$|^rakefile$|^taskfile\.ya?ml$/, 'Build and development tasks'],
  [/^cmakelists\.txt$/, 'CMake build definition'],
  [/^package\.json$/, 'npm package manifest: dependencies, scripts and entry points'],
  [/^pyproject\.toml$|^setup\.(?:py|cfg)$/, 'Python package metadata and tool settings'],
  [/^requirements[\w.-]*\.(?:txt|in)$|^pipfile$/, 'Python dependencies'],
  [/^cargo\.toml$/, 'Rust crate manifest: metadata and dependencies'],
  [/^go\.mod$/, 'Go module path and dependencies'],
  [/^pom\.xml$|^(?:build|settings)\.gradle(?:\.kts)?$/, 'Build definition and dependencies'],
  [/^gemfile$/, 'Ruby dependencies'],
  [/^composer\.json$/, 'PHP package manifest and dependencies'],
  [/^[jt]sconfig(?:\.[\w-]+)*\.json$/, 'TypeScript compiler settings'],
  [/^tox\.ini$|^noxfile\.py$/, 'Test environments and their commands'],
  [/^conftest\.py$/, 'Shared pytest fixtures and hooks for this folder'],
  [/^py\.typed$/, 'Marks the package as typed'],
  [/^__main__\.py$/, 'Entry point for running the package with `python -m`'],
];

const ANY_ROLE = new RegExp(ROLES.map(([pattern]) => pattern.source).join('|'));
const TOOL_SETTINGS =
  /^\.?([a-z][a-z-]+?)(?:\.conf(?:ig)?\.(?:[cm]?[jt]s|json)|rc(?:\.(?:json|ya?ml|c?js|toml))?)$/;

const TOOL_FILE =
  /^\.([a-z][a-z\d-]+)(?:\.[\w.-]+)?\.(?:ya?ml|toml|jsonc?)$|^\.?(rustfmt|clippy|ruff|mypy|pytest|flake8|deno|jsr|bunfig|biome|turbo|mkdocs|netlify|vercel|wrangler|bower|typos|tslint|phpunit|phpstan|clang-format|clang-tidy)(?:\.[\w.-]+)?(?<!\.(?:[jt]s|py|rs|go|md|rst|sh))$/;

/** Files whose place says what they are for. */
const PLACES: [pattern: RegExp, role: string][] = [
  [/^\.github\/issue_template\/config\.ya?ml$/, 'Settings for the page that opens a new issue'],
  [/^\.github\/issue_template(?:\.md)?$/, 'Template for new issues'],
  [/(?:^|\/)\.vscode\/\w+\.json$/, 'Workspace settings for VS Code'],
  [/(?:^|\/)\.cargo\/config(?:\.toml)?$/, 'Settings for Cargo'],
  [/^\.circleci\/config\.yml$|^\.?appveyor\.yml$|^azure-pipelines\.yml$/, 'Continuous integration pipeline'],
  [/^\.(?:husky|githooks)\/[a-z-]+$/, 'Git hook of the project'],
  [/^docs?\/(?:\w+\/)?conf\.py$/, 'Settings for building the documentation with Sphinx'],
];

export function wellKnownRole(path: string): string | undefined {
  const name = nameOf(path).toLowerCase();
  // `notice.go` and `license.py` are code like any other.
  if (/^(?:(?:un)?licen[sc]e|copying|notice)\b.*\.(?:[cm]?[jt]sx?|py|go|rs|rb|java|c|h)$/.test(name))
    return undefined;
  if (ANY_ROLE.test(name)) return ROLES.find(([pattern]) => pattern.test(name))?.[1];
  const placed = PLACES.find(([pattern]) => pattern.test(path.toLowerCase()))?.[1];
  const ignorer = /^\.([a-z]+)ignore$/.exec(name)?.[1];
  const tool =
    (name.startsWith('.') || name.includes('.conf') ? TOOL_SETTINGS.exec(name)?.[1] : undefined) ??
    TOOL_FILE.exec(name)?.slice(1).find(Boolean);
  return placed ?? (ignorer && `Paths that ${ignorer} leaves alone`) ?? (tool && `Settings for ${tool}`);
}

/** A file that is replaced or added to all the time, and stays what it is. */
export function isRunningRecord(fileName: string): boolean {
  return /^(?:(?:changelog|changes|history|news|authors|contributors)(?:\.(?:md|rst|txt))?|version(?:\.txt)?|\.nvmrc|\.\w+-versions?|gradle-wrapper\.jar)$/i.test(
    fileName,
  );
}

export function isDependencyList(path: string): boolean {
  return /(?:^|\/)(?:(?:[\w.-]*requirements[\w./-]*|constraints)\.(?:txt|in)|go\.mod|Gemfile|Pipfile|libs\.versions\.toml|(?:package|composer)\.json|Cargo\.toml)$/.test(
    path,
  );
}
