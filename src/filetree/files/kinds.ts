import { isGeneratedPath, isMinifiedPath } from '../../conventions/generated.ts';
import { isTestData, isTestFile, isTestPath } from '../../conventions/tests.ts';
import { isVendoredPath } from '../../conventions/vendored.ts';
import { nameOf } from '../../core/paths.ts';
import { unionOf } from '../../core/patterns.ts';

/** What a file is to the project, as far as its path tells. */
export type FileKind = 'source' | 'settings' | 'documentation' | 'example' | 'test' | 'test data' | 'foreign';

const SNAPSHOT = /\.(?:snap|golden|ambr|snapshot)$|\.(?:approved|verified)\.\w+$|\.\w{3,}test$/;
const TEST_FOLDER = /(?:^|\/)(?:_*tests?_*|\w+[-_]tests|testsuite|specs?|e2e)\/|^testing\//;
const DATA_FOLDER =
  /(?:^|\/)(?:test[_-](?:data|fixtures|files|resources)|goldens?|(?:tests?|specs?|testing)\/(?:.*\/)?(?:snapshots|expected|baselines|cassettes|corpus|examples?(?:_\w+)?|samples|(?:in)?valid|source|inputs?|outputs?))\//;
/** Written by people, to be read or run, even among tests. */
const TEST_TOOLING = unionOf(
  'i',
  /^(?:readme|makefile|dockerfile|cmakelists|requirements|package\.json|[jt]sconfig|cargo\.toml|go\.mod|\.)/,
  /\.(?:feature|bats|robot|goml|t|ps1|bat|sql|lua|[hc]pp|h|vue|svelte)$/,
);
const PROGRAM =
  /\.(?:[cm]?[jt]sx?|pyi?|go|rs|java|kts?|cs|rb|php|swift|[ch]|cc|[ch]pp|exs?|dart|scala|(?:ba|z)?sh|lua|zig|vue|svelte)$/;
const DOCUMENT =
  /\.(?:mdx?|mdc|markdown|rst|adoc|txt|[1-9](?:\.in)?)$|(?:^|\/)(?:docs?|man)\/|(?:^|\/)[A-Z][A-Z_-]+$/;
/** In these languages it is a module about testing, such as a `test` command or a test client. */
const MODULE_NAMED_TEST = /\/(?:test|spec|bench)\.(?:py|rs|go)$/;
const CHANGE_NOTES = /^(?:change(?:logs?|s)(?:\.d)?|news(?:fragments)?)\//i;
const EXAMPLE =
  /^(?:(?:packages|crates)\/[^/]+\/)?_?(?:examples?|samples?|demos?|sandbox|playground|bench(?:es|marks?)?)\//;
const SETTINGS =
  /\.(?:json[c5]?|ya?ml|toml|ini|cfg|xml|csv|tsv|lock|mod|po|properties)$|(?:^|\/)\.|\.config\.\w+$/;

export function isProgram(path: string): boolean {
  return PROGRAM.test(path);
}

/** Input for tests, or the output that they expect. */
function holdsTestData(path: string): boolean {
  if (SNAPSHOT.test(path)) return true;
  const name = nameOf(path);
  if (/^readme\b/i.test(name) || (isTestFile(path) && !/(?:^|\/)testdata\//.test(path))) return false;
  // An application may have a `fixtures` folder of real code.
  if (isTestData(path)) return !isProgram(name) || TEST_FOLDER.test(path) || /testdata\/|__\//.test(path);
  if (DATA_FOLDER.test(path)) return true;
  const isProse =
    /^specs?\//.test(path) || /(?:^|\/)docs?\//.test(path) || /^(?:tests?\/)[^/]+\.md$/.test(path);
  return TEST_FOLDER.test(path) && !isProse && !isProgram(name) && !TEST_TOOLING.test(name);
}

export function kindOf(path: string): FileKind {
  if (holdsTestData(path)) return 'test data';
  if (isVendoredPath(path) || isGeneratedPath(path) || isMinifiedPath(path)) return 'foreign';
  if (EXAMPLE.test(path)) return 'example';
  if (DOCUMENT.test(path) || (CHANGE_NOTES.test(path) && !isProgram(path))) return 'documentation';
  if (isTestPath(path.replace(MODULE_NAMED_TEST, '/')) || TEST_FOLDER.test(path)) return 'test';
  return SETTINGS.test(path) ? 'settings' : 'source';
}
