import type { InstructionFile } from '../files/rule-file.ts';
import { passagesOf, type Passage } from './passages.ts';
import { TASK_RUNNERS, type TaskRunner } from './task-runners.ts';

/** A place where an instruction runs a task by name. */
export interface Call {
  file: InstructionFile;
  passage: Passage;
  runner: TaskRunner;
  /** The word that starts the command, such as `pnpm`, and where it stands in the passage. */
  program: string;
  programOffset: number;
  name: string;
  offset: number;
  /** `run` or a colon shows that the name is a task, and no command of the program itself. */
  isExplicit: boolean;
}

interface Word {
  text: string;
  offset: number;
}

const TASK_NAME = /^[a-z_][\w.-]*(?::{1,2}[\w.-]+)*$/i;
// A task in another checkout, or one that may be missing.
const NOT_OURS = /--if-present|(?:\bcd|-C|--prefix|--cwd|--dir)[ =](?:\.\.|[~/$])/;
// In "the `lint` target", the noun stands for the program.
const PROGRAM_OF_NOUN: Record<string, string> = { target: 'make', recipe: 'just', script: 'pnpm' };
const ENTRY_POINTS = TASK_RUNNERS.find(({ installsPrograms }) => installsPrograms);

function isRun({ around }: Passage, { offset }: Word): boolean {
  return /\brun `?$/i.test(around(offset)[0]);
}

function callsOf(
  file: InstructionFile,
  passage: Passage,
  [program, ...rest]: Word[],
  runner: TaskRunner,
): Call[] {
  if (!program) return [];
  const takesValue = (word?: Word): boolean =>
    word !== undefined &&
    (runner.optionWithValue?.test(word.text) === true || (program.text === 'npm' && word.text === '-w'));
  const end = rest.findIndex(({ text }) => text === '--');
  const words = rest
    .slice(0, end < 0 ? undefined : end)
    .filter((word, at) => !/^[-+]|=/.test(word.text) && !takesValue(word) && !takesValue(rest[at - 1]));
  const hasRun =
    !runner.takesMany &&
    program.text !== 'just' &&
    /^(?:run|run-script|r)$/.test(words[0]?.text ?? '') &&
    program.text !== 'cargo';
  const isProse = passage.kind === 'prose';
  return words
    .slice(hasRun ? 1 : 0)
    .slice(0, runner.takesMany && !isProse ? undefined : 1)
    .flatMap(({ text, offset }) => {
      const name = text.replace(isProse ? /[.,)*]+$/ : /["')]$/, '');
      // In a sentence, it takes punctuation or a verb to tell a task from a word: "make sure", "just run".
      if (!TASK_NAME.test(name) || (isProse && !/[:-]/.test(name) && !isRun(passage, program))) return [];
      const isExplicit = name.includes(':') || (hasRun && !isProse);
      return {
        file,
        passage,
        runner,
        program: program.text,
        programOffset: program.offset,
        name,
        offset,
        isExplicit,
      };
    });
}

function callsInCommand(file: InstructionFile, passage: Passage, words: Word[]): Call[] {
  const runnerOf = ({ text }: Word): TaskRunner | undefined =>
    TASK_RUNNERS.find(({ invocation }) => invocation.test(text.replace(/^["'(*!]+/, '')));
  const starts = words.flatMap((word, at) => (runnerOf(word) ? at : []));
  const calls = starts.flatMap((at, index) => {
    const [first, ...rest] = words.slice(at, starts[index + 1]);
    const runner = first && runnerOf(first);
    return runner
      ? callsOf(file, passage, [{ ...first, text: first.text.replace(/^\W+/, '') }, ...rest], runner)
      : [];
  });
  // An entry point is also run by its bare name. Alone in a code span, that is more likely the package.
  const [head, next] = words.filter(({ text }) => !/^\$$|^\w+=/.test(text));
  if (!head || !ENTRY_POINTS || runnerOf(head) || passage.kind === 'prose') return calls;
  if (passage.kind === 'code' && !next) {
    const [, noun = ''] =
      /^` (?:[Mm]ake(?:file)? |npm |just )?(target|recipe|script)\b/.exec(passage.around(head.offset)[1]) ??
      [];
    const program = { ...head, text: PROGRAM_OF_NOUN[noun] ?? '' };
    const runner = runnerOf(program);
    if (runner) return callsOf(file, passage, [program, head], runner);
    if (!isRun(passage, head)) return calls;
  }
  return [...calls, ...callsOf(file, passage, [head, head], ENTRY_POINTS)];
}

export function callsIn(file: InstructionFile): Call[] {
  return passagesOf(file).flatMap((passage) => {
    const { kind, text, entered } = passage;
    if (kind === 'entry' || NOT_OURS.test(text) || entered.some((folder) => /^[~/$]|^\.\.\/\w/.test(folder)))
      return [];
    return Array.from(text.matchAll(/[^&|;`]+/g)).flatMap(({ 0: command, index }) =>
      callsInCommand(
        file,
        passage,
        Array.from(command.matchAll(/\S+/g), (word) => ({ text: word[0], offset: index + word.index })),
      ),
    );
  });
}
