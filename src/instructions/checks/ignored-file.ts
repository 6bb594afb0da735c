import type { Check } from '../inspection.ts';

const NOT_READ = /(?:^|\/)\.cursor\/rules\/(?:.+\/)?(?!(?:README|RULE)\.md$)[^/]+\.md$/s;

export const ignoredFile: Check = {
  name: 'ignored-file',
  remedy: 'Rename the file',
  isAboutFile: true,
  isBrokenBy: () => false,
  run: ({ files }) =>
    files.flatMap(({ path, names }) =>
      names
        .filter((name) => NOT_READ.test(name))
        .map((name) => ({
          path,
          line: 1,
          subject: '',
          message: `Cursor ignores ${name}: its rules must end in .mdc.`,
        })),
    ),
};
