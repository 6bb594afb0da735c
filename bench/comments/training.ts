import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { looksLikeCode } from '../../src/deslop/comments/code-like.ts';
import { featuresOf, ownWords, wordsOf } from '../../src/deslop/comments/features.ts';
import { bannerTitle, STEP_LABEL } from '../../src/deslop/comments/labels.ts';
import { protectionIn } from '../../src/deslop/comments/protection.ts';
import { readingOf, type Reading } from '../../src/deslop/comments/reading.ts';
import { stem, wordsIn } from '../../src/deslop/comments/words.ts';
import { parseSource } from '../../src/languages/parse.ts';
import type { CommentBlock } from '../../src/syntax/comments/index.ts';
import type { Source } from '../../src/syntax/source.ts';
import { labellableComments } from './comments.ts';
import { labelledFiles, table } from './labels.ts';

const LABELS = ['clutter', 'informative', 'unsure'];
const FEWEST_REPOSITORIES = 2;

export interface Sample {
  reading: Reading;
  label: string;
  /** Cross-validation leaves out whole groups: a repository, or one written example. */
  group: string;
  /** From the random draw, so that it may count toward a rate. */
  isDrawn: boolean;
}

/** Undefined for a comment that the classifier is never asked about. */
function readingFor(source: Source, comment: CommentBlock): Reading | undefined {
  const isProtected = protectionIn({ source, projectFile: () => undefined })(comment).length > 0;
  if (isProtected || looksLikeCode(source, comment) || bannerTitle(source, comment)) return undefined;
  return readingOf(source, comment, comment.text.replace(STEP_LABEL, ''));
}

/** The labelled comments of the training repositories, and the words that several of those repositories use. */
export async function publicSamples(clones: string): Promise<{ samples: Sample[]; vocabulary: string[] }> {
  const samples: Sample[] = [];
  const users = new Map<string, Set<string>>();
  const drawn = new Set(table('labels.tsv').map((row) => Object.values(row).join()));
  for await (const { repository, source, labels } of labelledFiles(clones, 'train', [
    'labels.tsv',
    'close-labels.tsv',
  ])) {
    if (!source) continue;
    for (const word of labellableComments(source).flatMap(({ text }) => wordsIn(text).map(stem))) {
      if (/^[a-z]+$/.test(word)) users.set(word, (users.get(word) ?? new Set()).add(repository));
    }
    for (const { row, comment } of labels) {
      const reading = comment && readingFor(source, comment);
      const isDrawn = drawn.has(Object.values(row).join());
      if (reading) samples.push({ reading, label: row.label ?? '', group: repository, isDrawn });
    }
  }
  const vocabulary = [...users].flatMap(([word, { size }]) => (size >= FEWEST_REPOSITORIES ? word : []));
  return { samples, vocabulary };
}

export async function writtenSamples(): Promise<Sample[]> {
  const samples: Sample[] = [];
  for (const { path = '', code = '', ...wordings } of table('examples.tsv')) {
    for (const label of LABELS) {
      for (const wording of wordings[label]?.split('|').filter((text) => text !== '-') ?? []) {
        const text = `${code.replaceAll('\\n', '\n').replaceAll('\\t', '\t').replace('§', wording)}\n`;
        const source = await parseSource(path, text);
        if (source.family === 'unparsable') throw new Error(`The example "${wording}" does not parse.`);
        const [comment] = labellableComments(source);
        const reading = comment && readingFor(source, comment);
        if (reading) samples.push({ reading, label, group: code, isDrawn: false });
      }
    }
  }
  return samples;
}

/** Writes the model into the source tree. Returns each sample's score from a model that did not see its group. */
export function train(samples: readonly Sample[], vocabulary: readonly string[]): Map<Sample, number> {
  // On a public declaration `unsure` follows from the labelling rule, and says nothing about the wording.
  const used = samples.filter(({ reading, label }) => !(reading.isPublic && label === 'unsure'));
  const input = JSON.stringify(
    used.map(({ reading, label, group }) => ({
      label,
      group,
      features: featuresOf(reading, wordsOf(reading)),
    })),
  );
  const script = fileURLToPath(new URL('train.py', import.meta.url));
  const { bias, weights, scores } = JSON.parse(
    execFileSync('uv', ['run', '--quiet', script], { input, encoding: 'utf8', maxBuffer: Infinity }),
  );
  const filler = used.flatMap(({ reading, label }) =>
    label === 'clutter' ? ownWords(wordsOf(reading)).map(stem) : [],
  );
  const listOf = (words: readonly string[]): string => [...new Set(words)].sort().join(' ');
  const model = { bias, vocabulary: listOf(vocabulary), filler: listOf(filler), weights };
  const file = new URL('../../src/deslop/comments/model.json', import.meta.url);
  writeFileSync(file, `${JSON.stringify(model, undefined, 1)}\n`);
  return new Map(used.map((sample, at) => [sample, scores[at]]));
}
