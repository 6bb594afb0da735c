import { posix } from 'node:path';
import { folderOf, nameOf } from '../../core/paths.ts';
import { targetsOf, type Import } from '../files/imports.ts';
import {
  CORRECT_REFERENCE,
  removesPath,
  findIgnored,
  type Check,
  type Inspection,
  type Problem,
} from '../inspection.ts';
import { resolveFrom } from '../files/tree.ts';

// Anything else may be a package, a handle, a decorator or a path alias.
const SURELY_A_FILE =
  /^\.{1,2}\/|\w\.(?:mdx?|mdc|markdown|txt|rst|json|ya?ml|toml)$|^[^/]+(?:\/[^/]+){2,}\.[a-z]{1,4}$/;

function describeBroken({ from, reference }: Import, { tree }: Inspection): string {
  const fromRoot = resolveFrom('', reference);
  if (!fromRoot || !tree.has(fromRoot)) return `\`@${reference}\` imports a file that does not exist.`;
  const corrected = posix.relative(`/${folderOf(from.path)}`, `/${fromRoot}`);
  return `\`@${reference}\` imports nothing: an import is relative to its own file, so write \`@${corrected}\`.`;
}

async function findBrokenImports(inspection: Inspection): Promise<Problem[]> {
  const missing = inspection.imports.filter((each) => {
    const targets = targetsOf(each);
    return SURELY_A_FILE.test(each.reference) && targets.length > 0 && !targets.some(inspection.tree.has);
  });
  const ignored = await findIgnored(inspection, missing.flatMap(targetsOf));
  return missing
    .filter((each) => !targetsOf(each).some((path) => ignored.has(path) || /\.local\./.test(nameOf(path))))
    .map((each) => ({
      path: each.from.path,
      line: each.line,
      subject: each.reference,
      message: describeBroken(each, inspection),
    }));
}

export const brokenImport: Check = {
  name: 'broken-import',
  remedy: CORRECT_REFERENCE,
  isBrokenBy: (change) => removesPath(change) || /\.md$/i.test(change.path),
  run: findBrokenImports,
};
