import { createHash } from 'node:crypto';
import { readAt, type Git } from './clones.ts';

export interface Candidate {
  line: number;
  lastLine: number;
  column: number;
  kind: 'own-line' | 'trailing' | 'jsx' | 'doc' | 'docstring';
  text: string;
}

export interface Drawn extends Candidate {
  commit: string;
  path: string;
}

export interface Request {
  author: 'agent' | 'human';
  count: number;
  pathspecs: string[];
  /** The comments of one file. */
  read(path: string, text: string): Promise<Candidate[]>;
  /** The wording of the comments drawn so far, from any repository. */
  seen: Set<string>;
}

const MOST_COMMITS = 250;
const FILES_PER_COMMIT = 4;
const COMMENTS_PER_COMMIT = 12;

const AGENTS = 'claude|copilot|cursor|codex|openhands|devin-ai|google-labs-jules';
const AGENT_AUTHOR =
  '^(claude( code)?|copilot|copilot-swe-agent|cursor agent|openhands|devin ai)(\\[bot\\])? <';
const FOREIGN_PATH =
  /(?:^|\/)(?:vendor|third[_-]?party|node_modules|dist|build|generated|testdata|fixtures)\/|[._](?:min|pb|gen|generated|lock)\./i;
const GENERATED_HEADER = /@generated|do not edit|auto-?generated|code generated/i;
const LICENCE = /copyright|spdx-|licensed (?:under|to)|all rights reserved/i;
const NON_ENGLISH_LETTER = /(?![a-z])\p{Letter}/iu;
const COMMENT_MARKER = /\/\/|\/\*|#|"""/;

/** A random order that is the same on every run, and does not depend on the order given. */
function shuffled<Item>(items: readonly Item[], nameOf: (item: Item) => string): Item[] {
  return items
    .map((item) => ({
      item,
      rank: createHash('sha1')
        .update(`comments:${nameOf(item)}`)
        .digest('hex'),
    }))
    .sort((a, b) => (a.rank < b.rank ? -1 : 1))
    .map(({ item }) => item);
}

function commitsBy(git: Git, { author, pathspecs }: Request): string[] {
  const filters =
    author === 'human'
      ? ['--before=2021-01-01T00:00Z']
      : [`--grep=^Co-authored-by: (${AGENTS})|Generated with .?Claude Code`, `--author=${AGENT_AUTHOR}`];
  const commits = filters.flatMap((filter) =>
    git('rev-list', '--no-merges', '--min-parents=1', '-i', '-E', filter, 'HEAD', '--', ...pathspecs).split(
      '\n',
    ),
  );
  return [...new Set(commits)].filter(Boolean);
}

/** The numbers of the added lines, for each file in which one of them may hold a comment. */
function addedLines(git: Git, commit: string, pathspecs: string[]): [string, Set<number>][] {
  const patch = git('diff-tree', '-p', '-U0', '-M', commit, '--', ...pathspecs);
  return patch.split(/^diff --git /m).flatMap((file) => {
    const path = /^\+\+\+ b\/([^\t\n]+)/m.exec(file)?.[1];
    const addsComment = file.split('\n').some((line) => line.startsWith('+') && COMMENT_MARKER.test(line));
    if (!path || FOREIGN_PATH.test(path) || !addsComment) return [];
    const lines = [...file.matchAll(/^@@ \S+ \+(\d+)(?:,(\d+))?/gm)].flatMap(([, start, count = 1]) =>
      Array.from({ length: Number(count) }, (_, at) => Number(start) + at),
    );
    return [[path, new Set(lines)]];
  });
}

function isEligible({ line, lastLine, text }: Candidate, added: Set<number>): boolean {
  for (let at = line; at <= lastLine; at++) if (!added.has(at)) return false;
  return text.trim() !== '' && !LICENCE.test(text) && !NON_ENGLISH_LETTER.test(text);
}

async function commentsAddedBy(git: Git, commit: string, request: Request): Promise<Drawn[]> {
  const files = shuffled(addedLines(git, commit, request.pathspecs), ([path]) => commit + path);
  const comments: Drawn[] = [];
  for (const [path, added] of files.slice(0, FILES_PER_COMMIT)) {
    const text = readAt(git, commit, path);
    if (GENERATED_HEADER.test(text.slice(0, 600))) continue;
    for (const candidate of await request.read(path, text)) {
      if (isEligible(candidate, added)) comments.push({ ...candidate, commit, path });
    }
  }
  return comments;
}

/** Draws comments that commits added, at random and with no regard to what they say. */
export async function draw(git: Git, request: Request): Promise<Drawn[]> {
  const drawn: Drawn[] = [];
  for (const commit of shuffled(commitsBy(git, request), String).slice(0, MOST_COMMITS)) {
    const limit = Math.min(request.count, drawn.length + COMMENTS_PER_COMMIT);
    const comments = await commentsAddedBy(git, commit, request);
    for (const comment of shuffled(comments, ({ path, line }) => `${commit}:${path}:${line}`)) {
      const wording = comment.text
        .toLowerCase()
        .replace(/[^a-z]+/g, ' ')
        .trim();
      if (drawn.length === limit || request.seen.has(wording)) continue;
      request.seen.add(wording);
      drawn.push(comment);
    }
    if (drawn.length === request.count) break;
  }
  return drawn;
}
