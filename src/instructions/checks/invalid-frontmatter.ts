import type { InstructionFile } from '../files/rule-file.ts';
import type { Check, Problem } from '../inspection.ts';
import { readKeys } from '../markdown/frontmatter.ts';
import { textOfLines } from '../markdown/outline.ts';

type Fault = [line: number, message: string, isAdvice?: boolean];

// One line of plain text, which may open with a tag as in `[beta] Deploys`, or a hint such as `[file] [--all]`.
const LOOSE_VALUE =
  /^([ \t]*(?:- +)?[\w-]+:[ \t]+|[ \t]*- (?![\w-]+:(?:\s|$)))((?:\[[^\]]*\] +)?[^\s"'[{|>#].*)$|^(argument-hint:[ \t]+)(.+)$/gm;

function isAt({ names }: InstructionFile, place: RegExp): boolean {
  return names.some((name) => place.test(name));
}

async function yamlFault(file: InstructionFile): Promise<Fault | undefined> {
  const { first = 0, last = 0 } = file.outline.frontmatter ?? {};
  const source = textOfLines(file.outline, { first: first + 1, last: last - 1 }).replaceAll('\r', '');
  // Agents read a colon or a leading star in a value of one line, which YAML itself refuses.
  const lenient = source.replace(
    LOOSE_VALUE,
    (_, key?: string, _value?: string, hint?: string) => `${key ?? hint}x`,
  );
  // Most frontmatter is too plain to be wrong, which spares loading the parser.
  if (/^(?:[\w-]+: x(?:\n|$))*$/.test(lenient)) return undefined;
  const [error] = (await import('yaml')).default.parseDocument(lenient, { uniqueKeys: false }).errors;
  const line = Math.min(first + (error?.linePos?.[0].line ?? 1), last - 1);
  return error && [line, `The frontmatter is not valid YAML: ${error.message.replace(/ at line [^]*/, '')}.`];
}

function missingKeys(file: InstructionFile): Fault | undefined {
  const keys = readKeys(file.outline);
  // Claude Code names a skill after its folder, and other agents do the same for a subagent.
  const needsName =
    file.kind === 'skill'
      ? isAt(file, /\.(?:agents|codex|gemini|github|opencode)\/skill/)
      : isAt(file, /\.(?:claude|gemini)\/agents/);
  const missing = [...(needsName ? ['name'] : []), 'description'].filter(
    (key) => !keys.get(key)?.values.length,
  );
  if (missing.length === 0) return undefined;
  // Tried on Claude Code 2.1.358: it loads such a skill, and drops such a subagent.
  const isLoaded = file.kind === 'skill' && !needsName;
  const effect = isLoaded ? 'the agent has to guess when to use it' : 'it is not loaded';
  return [
    1,
    `This ${file.kind} has no \`${missing.join('` or `')}\` in its frontmatter, so ${effect}.`,
    isLoaded,
  ];
}

async function faultOf(file: InstructionFile): Promise<Fault | undefined> {
  const { kind, outline } = file;
  const { frontmatter, lines } = outline;
  if (!frontmatter && lines.textOf(1).trimEnd() === '---' && /^[\w-]+:/.test(lines.textOf(2)))
    return [1, 'The frontmatter is never closed. End it with a line of `---`.'];
  const isDefinition = kind === 'skill' || kind === 'subagent';
  if (isDefinition && frontmatter && frontmatter.first > 1)
    return [frontmatter.first, 'Frontmatter is read only if it starts on the first line.'];
  // Cursor and Windsurf read their rules line by line.
  const isYaml =
    frontmatter?.first === 1 &&
    lines.textOf(1).startsWith('-') &&
    !isAt(file, /\.(?:cursor|windsurf|devin)\/rules\//);
  const fault = isYaml && frontmatter.last > 2 ? await yamlFault(file) : undefined;
  // With no frontmatter at all, a file among the subagents is a note that they share.
  const isNote = kind === 'subagent' && !frontmatter;
  const isByHand = readKeys(outline).get('disable-model-invocation')?.values[0]?.text === 'true';
  return fault ?? (isDefinition && !isNote && !isByHand ? missingKeys(file) : undefined);
}

export const invalidFrontmatter: Check = {
  name: 'invalid-frontmatter',
  remedy: 'Correct the frontmatter',
  isBrokenBy: () => false,
  run: async ({ files }) => {
    const read = files.filter(({ kind }) => kind !== 'hooks' && kind !== 'document');
    const faults = await Promise.all(read.map(faultOf));
    return read.flatMap(({ path }, at): Problem[] => {
      const [line, message, isAdvice] = faults[at] ?? [];
      return line && message
        ? [{ path, line, message, subject: '', ...(isAdvice && { noteAs: 'no-description' }) }]
        : [];
    });
  },
};
