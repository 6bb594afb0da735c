import { wordSet } from '../../core/text.ts';
import { maskCode } from '../markdown/code-spans.ts';
import { FUNCTION_WORDS } from './lexicon.ts';

const PROGRAMS = wordSet(`
  apt apt-get aws bash black brew bun bundle bunx cargo cat cd chmod cmake composer cp ctest curl deno docker dotnet echo
  eslint export flutter gcloud gem gh git go gofmt gradle helm jest just kubectl ls make mise mix mkdir mv mvn mypy node npm
  npx php pip pip3 pnpm poetry pre-commit prettier pytest python python3 rails rake rm ruff rustup sh source sudo swift task
  terraform tox tsc uv uvx vitest yarn
`);

// A line that is plainly one thing, and no piece of a wrapped sentence. Code spans are masked with backticks.
const ENTRY = [
  /^`+(?:$| +(?:[-–—#:(→]|->|\/\/))|^`+: /, // `npm ci`, alone or with a remark
  /^\S*[\w)][/=_.:-][\w*<{]\S*$/, // feature/login, MODE=test, an address
  /^(?:\*\*)?[\w-]+(?:\([\w/-]+\))?!?:(?:\*\*)? \S/, // feat(api): add paging, Good: …
  /^["“'].*["”']$/,
  /^(?:GET|POST|PUT|PATCH|DELETE) \//,
  /^[✅❌✓✗✔✘]/,
  /^[\w.]+\(.*\);?$/,
];

const ANNOUNCES_LIST =
  /\b(?:run|commands?|examples?|e\.g\.|steps|following|like|such as|in order|one of)\W*$/i;
/** Prose is seldom wrapped at fewer columns than this. */
const SHORT_LINE = 50;

/** A command that is not in a code span, so that only the line break tells where it ends. */
export function isBareCommand(line: string): boolean {
  if (/^(?:\$ |\.\/|[A-Z][A-Z_]+=\S)/.test(line)) return true;
  const words = line.replace(/"[^"]*"|'[^']*'| #.*/g, '').split(/\s+/);
  const [program = ''] = words;
  // "make sure that it builds" is a sentence.
  const isProse =
    /\w[.,]$|`/.test(line) || words.slice(2).some((word) => /^(?:the|an?|that|and|to)$/.test(word));
  const hasFlag = /^[a-z][\w-]*$/.test(program) && words.some((word) => /^--?[a-z]/.test(word));
  return (
    !isProse && words[1] !== 'sure' && (PROGRAMS.has(program) || (hasFlag && !FUNCTION_WORDS.has(program)))
  );
}

function isEntry(line: string): boolean {
  const masked = maskCode(line);
  return (
    !/(?:,|\b(?:and|or)|&&|\|)$/.test(masked) &&
    (isBareCommand(line) || ENTRY.some((form) => form.test(masked)))
  );
}

/** Whether a line is short and reads as a whole, like "add login page". */
function standsAlone(line: string): boolean {
  const words = line.split(/\s+/);
  const isLoose = (word = ''): boolean => FUNCTION_WORDS.has(word) && !/^(?:up|use|new|all)$/.test(word);
  return (
    line.length < SHORT_LINE &&
    !/[\w`)][.,:]$|[。，、]$/.test(line) &&
    !isLoose(words[0]) &&
    !isLoose(words.at(-1))
  );
}

/** Two or more commands or examples that stand one to a line after a colon. `end` is exclusive. */
export function findListing(lines: readonly string[]): { first: number; end: number } | undefined {
  for (const [at, lead] of lines.entries()) {
    if (!/[:：][*_]{0,2}$/.test(lead)) continue;
    const isAnnounced = ANNOUNCES_LIST.test(lead) || isEntry(lines[at + 1] ?? '');
    const first = at + 1;
    let end = first;
    while (
      end < lines.length &&
      (isEntry(lines[end] ?? '') || (isAnnounced && standsAlone(lines[end] ?? '')))
    )
      end++;
    const entries = lines.slice(first, end);
    // Short lines that run on into prose are more likely prose themselves.
    if (entries.length > 1 && (end === lines.length || entries.filter(isEntry).length > 1))
      return { first, end };
  }
  return undefined;
}
