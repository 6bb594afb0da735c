import { folderOf } from '../core/paths.ts';
import { foldersUpFrom, pathIn, type ProjectLayout } from './layout.ts';

const LITERAL = /"[^"\n]*"|'[^'\n]*'|`[^`\n]*`/g;
/** Literals that may be the parts of one path, as in `join(here, '..', 'cli.js')` or `ROOT / "bin" / "cli.py"`. */
const LITERALS = new RegExp(String.raw`(?:${LITERAL.source})(?:\s*[,/]\s*(?:${LITERAL.source})){0,20}`, 'g');
const COMMENT_LINE = /^[ \t]*(?:\/\/|\/?\*|#).*/gm;

/** The words of each run of string literals in a test. A command line falls into its words too. */
export function quotedWords(text: string): string[][] {
  return (text.replace(COMMENT_LINE, '').match(LITERALS) ?? []).map((run) =>
    (run.match(LITERAL) ?? []).flatMap((literal) =>
      literal
        .slice(1, -1)
        .replace(/\$?\{[^}]*\}\/?/g, '')
        .split(/[\s"']+/)
        .filter(Boolean),
    ),
  );
}

/** The scripts that a test names in its strings, seen from its own folder or from one above it. */
export function scriptsNamedIn(layout: ProjectLayout, test: string, isScript: RegExp): string[] {
  const folders = foldersUpFrom(folderOf(test));
  return quotedWords(layout.text(test)).flatMap((words) =>
    words.flatMap((word, at) => {
      if (!isScript.test(word)) return [];
      // The longest spelling comes first: `'bin', 'cli.js'` means bin/cli.js before it means cli.js.
      const spellings = words.slice(0, at + 1).map((_, from) => words.slice(from, at + 1));
      const paths = spellings.flatMap((parts) => folders.map((folder) => pathIn(folder, ...parts)));
      return paths.find((path) => layout.has(path)) ?? [];
    }),
  );
}
