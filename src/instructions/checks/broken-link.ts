import { nameOf } from '../../core/paths.ts';
import { CORRECT_REFERENCE, removesPath, type Check, type Inspection, type Problem } from '../inspection.ts';
import { isExample } from '../references/hedges.ts';
import { missingPaths, type MissingPath } from '../references/missing-paths.ts';
import { hasExtension } from '../references/path-mentions.ts';
import { rewritePath } from '../references/rewrite.ts';

const PLACEHOLDER =
  /\bpath\/to\b|\b(?:foo|bar|xxx|example|your|file(?:name)?|link|url)\b|^www\.|^[\w-]+\.(?:com|org|io|dev|net)\b/i;

/** A link to a page of a site, such as `/guide/intro` or `../../issues`, names no file. */
function namesFile({ reference, passage, offset }: MissingPath): boolean {
  const isFile = hasExtension(reference) ? !/\.html?$/.test(reference) : /^[^/].*\/$/.test(reference);
  return isFile && !PLACEHOLDER.test(reference) && !isExample(passage, offset);
}

async function findBrokenLinks(inspection: Inspection): Promise<Problem[]> {
  const { tree } = inspection;
  return (await missingPaths(inspection))
    .filter((each) => each.isLink && !each.removed && namesFile(each))
    .flatMap((link) => {
      const { file, passage, reference, readings } = link;
      const ending = reference.replace(/^(?:\.{0,2}\/)+|\/$/g, '');
      const [meant, other] = tree.endingIn(ending);
      // On a site, a leading slash starts from the folder that is served.
      if (reference.startsWith('/') && (meant || file.kind === 'document')) return [];
      const only = other ? undefined : meant;
      return {
        path: file.path,
        line: passage.line,
        subject: readings[0]?.path ?? reference,
        message: `The link to \`${reference}\` leads to no file.${only ? ` There is one at \`${only}\`.` : ''}`,
        // A name alone is too little to be sure of.
        edit: only && ending !== nameOf(ending) ? rewritePath(link, only) : undefined,
      };
    });
}

/** Markdown links to files that history does not know. A link to a file that was removed is a `stale-path`. */
export const brokenLink: Check = {
  name: 'broken-link',
  remedy: CORRECT_REFERENCE,
  isBrokenBy: removesPath,
  run: findBrokenLinks,
};
