import { unionOf } from '../../core/patterns.ts';
import { isSkillPage } from '../files/kinds.ts';
import type { InstructionFile } from '../files/rule-file.ts';
import { rankAt } from './declarations.ts';
import { passagesOf, type Passage } from './passages.ts';
import { sampleLinesOf } from './samples.ts';

/** A word that may name a function, a type, a constant, a flag or an environment variable. */
export interface SymbolMention {
  file: InstructionFile;
  passage: Passage;
  name: string;
  offset: number;
  /** The author marked it as a name, as in a code span. A word of a sentence or of sample code may mean anything. */
  isMarked: boolean;
}

const NAME =
  /(?<![\w/-])(?:--[a-z][a-z\d]*(?:-[a-z\d]+)*|[A-Za-z_]\w+)(?![\w/*{-]|<\w*[Nn]ame>|\.(?:[cm]?[jt]sx?|py|go|rs|md|json|ya?ml|toml|sh|cs|java|rb|txt)(?![\w(]|\.\w))/g;
const COMPOUND = /[a-z\d][A-Z]|[A-Za-z\d]_[A-Za-z\d]|^[A-Z]{2,}[a-z]{2}/;
const VARIABLE = /^[A-Z][A-Z\d]*_[A-Z\d_]+$/;
const SHELL_VARIABLE = /^[ \t]*(\w+)="?\$\(/gm;
// Products and naming styles are written like symbols: `WebSocket`, `camelCase`.
const ORDINARY_WORD = /^[A-Z][A-Za-z]{0,10}$|^(?:camel|snake_|lower|upper)[Cc]ase$/;
// Their flags are their own, whatever a script of this project once called its own.
const OTHER_PROGRAM = unionOf(
  '',
  /^[\s$]*(?:npx |uv run )?(?:git|gh|docker|kubectl|helm|curl|pip3?|brew|apt|jq|rg|grep|vitest|jest|tsc|eslint|prettier|ruff|mypy)\b/,
  /^[\s$]*(?:npm|pnpm|yarn|bun|uv|poetry|cargo|go) (?:install|add|ci|sync|clippy|fmt|vet)\b[^&;|]*$/,
  /^[\s$]*(?:cargo|go) (?:build|check|test)\b[^&;|]*$/,
);
// Other programs read these, so they still work when the project's own code no longer does.
const WELL_KNOWN = unionOf(
  '',
  /^(?:NODE_(?:ENV|OPTIONS)|RUST_(?:LOG|BACKTRACE)|G(?:ITHUB|H)_TOKEN|NPM_TOKEN|(?:NO|FORCE)_COLOR|(?:HTTPS?|NO)_PROXY)$/,
  /^(?:HOME|PATH|PYTHONPATH|CGO_ENABLED|JAVA_HOME|VIRTUAL_ENV|AWS_(?:PROFILE|REGION))$/,
  /^--(?:no-verify|force-with-lease|amend|help)$/,
);

export function isCompound(name: string): boolean {
  return COMPOUND.test(name);
}

function isMarked({ kind, text }: Passage, name: string, offset: number): boolean {
  if (name.startsWith('--')) return (kind === 'code' || kind === 'command') && !OTHER_PROGRAM.test(text);
  if (kind === 'prose')
    return VARIABLE.test(name) || (COMPOUND.test(name) && text.startsWith('()', offset + name.length));
  if (kind !== 'code') return kind === 'command' && VARIABLE.test(name);
  // `type Color string` shows how to write a type, and names none.
  if (/^\s*(?:type|const|let|var) $/.test(text.slice(0, offset))) return false;
  if (COMPOUND.test(name)) return true;
  // A plain word counts only as a whole span, or as its head: `Ledger`, `Ledger.reset`, `reset()`.
  const opensSpan = text.slice(0, offset).trim() === '' && !/\w\s+\w/.test(text.replace(/\(.*/s, ''));
  return name.length > 3 && (text[offset + name.length] === '(' || (opensSpan && /^[A-Z]/.test(name)));
}

function mentionsIn(file: InstructionFile, passage: Passage): SymbolMention[] {
  const isLoose = passage.kind === 'prose' || passage.kind === 'sample';
  return Array.from(passage.text.matchAll(NAME)).flatMap(({ 0: name, index: offset }) => {
    const marked = isMarked(passage, name, offset);
    return marked || (isLoose && COMPOUND.test(name) && !ORDINARY_WORD.test(name))
      ? { file, passage, name, offset, isMarked: marked }
      : [];
  });
}

/** Every such word of a file, whether or not the code has it. */
export function symbolMentionsOf(file: InstructionFile): SymbolMention[] {
  const inText = passagesOf(file).flatMap((passage) => mentionsIn(file, passage));
  const inSamples = (isSkillPage(file) ? [] : sampleLinesOf(file)).flatMap((passage) =>
    mentionsIn(file, passage),
  );
  const startOf = ({ passage, offset }: SymbolMention): number => passage.start + offset;
  const taken = new Set(inText.map(startOf));
  // A sample that declares a name needs no project to supply it.
  const declared = new Set(
    inSamples
      .filter((each) => rankAt(each.name, file.outline.text, each.name, startOf(each)))
      .map(({ name }) => name),
  );
  const assigned = new Set(Array.from(file.outline.text.matchAll(SHELL_VARIABLE), ([, name]) => name));
  return [
    ...inText,
    ...inSamples.filter((each) => !declared.has(each.name) && !taken.has(startOf(each))),
  ].filter(({ name }) => !assigned.has(name) && !WELL_KNOWN.test(name));
}
