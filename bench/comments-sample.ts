// Draws comments to label, as many as repositories.tsv asks for, and prints each as a line of JSON.
// Usage: npx tsx bench/comments-sample.ts CLONES [OWNER/NAME...]
import { parseSource } from '../src/languages/parse.ts';
import { LANGUAGES } from '../src/languages/registry.ts';
import { isDirective } from '../src/syntax/comments/directives.ts';
import type { CommentBlock } from '../src/syntax/comments/index.ts';
import type { Source } from '../src/syntax/source.ts';
import { gitIn } from './comments/clones.ts';
import { columnOf, labellableComments } from './comments/comments.ts';
import { draw, type Candidate } from './comments/draw.ts';
import { repositories } from './comments/labels.ts';

function kindOf(source: Source, comment: CommentBlock): Candidate['kind'] {
  if (comment.style === 'docstring') return 'docstring';
  if (comment.outer.start !== comment.start) return 'jsx';
  if (comment.placement !== 'alone') return 'trailing';
  const nextLine = source.text.slice(comment.end).split('\n', 2)[1] ?? '';
  const isGoDoc = source.language === 'go' && /^(?:func|type|var|const|package) /.test(nextLine);
  return isGoDoc || ['/**', '///', '//!'].includes(comment.marker) ? 'doc' : 'own-line';
}

function isOnlyDirectives(source: Source, { style, parts }: CommentBlock): boolean {
  return (
    style !== 'docstring' && parts.every((part) => !part.text.includes('\n') && isDirective(source, part))
  );
}

async function read(path: string, text: string): Promise<Candidate[]> {
  const source = await parseSource(path, text);
  if (source.family === 'unparsable') return [];
  return labellableComments(source)
    .filter((comment) => !isOnlyDirectives(source, comment))
    .map((comment) => ({
      line: comment.firstLine,
      lastLine: comment.lastLine,
      column: columnOf(source, comment),
      kind: kindOf(source, comment),
      text: comment.text,
    }));
}

const [clones, ...only] = process.argv.slice(2);
if (!clones) throw new Error('Give the folder that holds the clones, each named owner+name.');

const seen = new Set<string>();
for (const row of repositories()) {
  const { repository = '' } = row;
  if (only.length > 0 && !only.includes(repository)) continue;
  const git = gitIn(clones, repository);
  for (const author of ['agent', 'human'] as const) {
    // A cell such as "go:110 tsx:60" gives the most comments to draw in each language.
    for (const [, language, count] of (row[author] ?? '').matchAll(/(\w+):(\d+)/g)) {
      const extensions = LANGUAGES.find(({ name }) => name === language)?.extensions;
      if (!extensions) {
        console.error(`Skipped ${language} in ${repository}: no language has that name.`);
        continue;
      }
      const pathspecs = extensions.map((extension) => `*.${extension}`);
      for (const comment of await draw(git, { author, count: Number(count), pathspecs, read, seen })) {
        console.log(JSON.stringify({ repository, language, author, ...comment }));
      }
    }
  }
}
