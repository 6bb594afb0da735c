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
const ENTRY_POINTS = TASK_RUNNERS.find(({ installsPrograms }) => installsPrograms);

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
      // In a sentence, only its punctuation tells a task from a word: "make sure", "just run".
      if (!TASK_NAME.test(name) || (isProse && !/[:-]/.test(name))) return [];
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
  if (
    !head ||
    !ENTRY_POINTS ||
    runnerOf(head) ||
    passage.kind === 'prose' ||
    (passage.kind === 'code' && !next)
  )
    return calls;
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
