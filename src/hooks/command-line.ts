import { basename } from 'node:path';
import { readShellSteps, type ShellStep, type ShellWord } from '../languages/shell/commands.ts';
import { enter, readGitCommand, type GitEffect } from './git-command.ts';

/** What a command line does that bears on a commit, in order. */
export type Effect =
  | ({ kind: 'git' } & GitEffect)
  /** A `refresh` brings the manifest up to date. */
  | { kind: 'edit' | 'refresh'; name: string; place: ShellWord };

const WRAPPERS = /^(command|exec|env|time|nice|nohup|sudo|timeout|npx)$/;
const SHELLS = /^(ba|da|z)?sh$/;
const EDITORS = /^(rm|mv|cp|ln|touch|tee|patch|truncate|rsync)$/;

function withoutWrappers(words: readonly ShellWord[]): readonly ShellWord[] {
  if (!WRAPPERS.test(words[0] ?? '')) return words;
  const start = words.findIndex((word, at) => at > 0 && !/^(-|\d|\w+=)/.test(word ?? ''));
  return start === -1 ? [] : withoutWrappers(words.slice(start));
}

function editsOf(name: string, args: readonly ShellWord[], folder: ShellWord): Effect[] {
  const editsInPlace = /^(sed|perl)$/.test(name) && args.some((arg) => /^(-\w*i|--in-place)/.test(arg ?? ''));
  const writesManifest = /\bwellkept\S* filetree (init|update|apply)\b/.test([name, ...args].join(' '));
  if (editsInPlace || writesManifest)
    return [{ kind: editsInPlace ? 'edit' : 'refresh', name, place: folder }];
  if (!EDITORS.test(name)) return [];
  return args
    .filter((arg) => !arg?.startsWith('-'))
    .map((arg) => ({ kind: 'edit', name, place: enter(folder, arg) }));
}

async function effectsOfSteps(steps: readonly ShellStep[], start: ShellWord): Promise<Effect[]> {
  const effects: Effect[] = [];
  let folder = start;
  for (const step of steps) {
    if (step.kind === 'subshell') effects.push(...(await effectsOfSteps(step.steps, folder)));
    else if (step.kind === 'write')
      effects.push({ kind: 'edit', name: '>', place: enter(folder, step.file) });
    else {
      const [program = '', ...args] = withoutWrappers(step.words);
      const name = basename(program, '.exe');
      if (name === 'cd' || name === 'pushd' || name === 'popd') {
        folder = args[0] === '-' ? undefined : enter(folder, args.at(-1));
      } else if (name === 'git') {
        const elsewhere = step.assignments.some((text) => /^GIT_(DIR|WORK_TREE|INDEX_FILE)=/.test(text));
        const effect = elsewhere ? undefined : readGitCommand(folder, args);
        if (effect) effects.push({ kind: 'git', ...effect });
      } else if (name === 'eval' || SHELLS.test(name)) {
        const script =
          name === 'eval' ? args.join(' ') : args.find((_, at) => /^-\w*c$/.test(args[at - 1] ?? ''));
        effects.push(...(await effectsOf(script ?? '', folder)));
      } else effects.push(...editsOf(name, args, folder));
    }
  }
  return effects;
}

/** A program that is not known to edit, such as a test runner, is taken to leave the repository as it is. */
export async function effectsOf(line: string, folder: ShellWord): Promise<Effect[]> {
  return effectsOfSteps((await readShellSteps(line)) ?? [], folder);
}
