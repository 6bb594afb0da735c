import { isPastLastHop, targetsOf } from '../files/imports.ts';
import { CORRECT_REFERENCE, type Check } from '../inspection.ts';

export const importDepth: Check = {
  name: 'import-depth',
  remedy: CORRECT_REFERENCE,
  isBrokenBy: ({ path }) => /\.md$/i.test(path),
  run: ({ imports, tree }) =>
    imports
      .filter((each) => isPastLastHop(each) && each.reference.includes('.') && targetsOf(each).some(tree.has))
      .map(({ from, line, reference }) => ({
        path: from.path,
        line,
        subject: reference,
        message: `\`@${reference}\` is import ${from.hops + 1} of a chain, and ${from.agent} follows only ${from.hops}.`,
      })),
};
