import type { Code } from '../../../code/code.ts';
import type { Routine } from '../../../code/facts.ts';
import { contains } from '../../../core/edits.ts';
import { listSome } from '../../../core/text.ts';
import { languageAt } from '../../../languages/registry.ts';
import type { ChangedSource, Instance } from '../../rule.ts';
import { isTestFile, startsOnNewLine } from '../code-rule.ts';
import { MOST_HOLDERS, occurrencesOf } from './name-uses.ts';

/** Functions of a family take these by custom, whether they need them or not. */
const CUSTOMARY = /^(?:this|ctx|context|t|cmd|args|req|request|res|next|event)$/;
const IS_STUB = /\b(?:todo|unimplemented|NotImplemented\w*)\b/i;

/** A function that stands at the top of its file without a decorator or a written type, which could dictate its parameters. */
function isFree(code: Code, { node, name = '' }: Routine): boolean {
  const { lines } = code.source;
  const line = lines.lineAt(node.start);
  const head = lines.textOf(line).split(name)[0] ?? '';
  const isPlainHead =
    /^\w[\w ]* $/.test(head) &&
    !/\b(?:default|extern)\b/.test(head) &&
    !lines.textOf(line).startsWith(`${head}${name}:`);
  return name !== '' && isPlainHead && !/^(?:@|#\[|\)|\/\/export)/.test(lines.textOf(line - 1));
}

function unusedIn(code: Code, { node, body, parameters }: Routine): string[] {
  const unused = parameters
    .map(({ name }) => name)
    .filter((name) => /^[A-Za-z]\w*$/.test(name) && !CUSTOMARY.test(name))
    .filter((name) => occurrencesOf(code, name, node).filter((use) => !code.hasComment(use)).length === 1);
  if (!body || unused.length === 0 || code.inside(body, 'name').length === 0 || IS_STUB.test(code.text(body)))
    return [];
  const { lines } = code.source;
  const head = lines.spanOf(lines.lineAt(node.start), lines.lineAt(body.start - 1));
  const isExcused = code.hasComment(head) || /"unused"|allow\(unused/.test(code.text(head));
  return isExcused || code.exposesVariables(node) || code.mentions('arguments', node).length > 0
    ? []
    : unused;
}

/** How often the file calls the function. Undefined if it also hands it on as a value, or overloads it. */
function callsInFile(code: Code, { node, name = '', body }: Routine): number | undefined {
  const declarations = code.variables(name).filter((use) => code.isWritten(use));
  const own = {
    start: code.source.lines.startOf(code.source.lines.lineAt(node.start)),
    end: (body ?? node).end,
  };
  const uses = occurrencesOf(code, name).filter((use) => !contains(own, use) && !code.hasComment(use));
  return declarations.length <= 1 && uses.every(({ end }) => code.source.text[end] === '(')
    ? uses.length
    : undefined;
}

/** Whether another file only imports and calls the function, and declares none of that name for another platform. */
function onlyCalls(name: string, text: string | undefined): boolean {
  const uses = Array.from(
    text?.matchAll(new RegExp(String.raw`\b${name}\b(\()?`, 'g')) ?? [],
    (use) => use[1],
  );
  const isDeclared = new RegExp(String.raw`\b(?:def|fn|func|function) (?:\(.*\) )?${name}\(`).test(
    text ?? '',
  );
  return !isDeclared && uses.some(Boolean) && uses.filter((call) => !call).length <= 1;
}

/** Of new functions that are only ever called. One that is passed as a value takes what its caller gives. */
export async function deadParameters(file: ChangedSource, code: Code): Promise<Instance[]> {
  const suspects = code.all('routine').flatMap((node) => {
    const routine = startsOnNewLine(file, node) ? code.routineOf(node) : undefined;
    const span = { start: node.start, end: routine?.body?.start ?? node.end };
    const unused = routine?.name && file.isNew(span) ? unusedIn(code, routine) : [];
    return routine && unused.length > 0 ? { routine, name: routine.name ?? '', span, unused } : [];
  });
  if (suspects.length === 0) return [];
  const privates = new Map(code.find('privateDeclarations').map((one) => [one.routine?.node, one]));
  const candidates = suspects.flatMap((suspect) => {
    const { routine } = suspect;
    const isOwn = privates.has(routine.node) || (isFree(code, routine) && !isTestFile(file));
    const calls = isOwn && /^\w+$/.test(suspect.name) ? callsInFile(code, routine) : undefined;
    return calls === undefined ? [] : { ...suspect, calls };
  });
  const holders =
    candidates.length > 0 ? await file.filesMentioning(candidates.map(({ name }) => name)) : undefined;
  return candidates.flatMap(({ routine, name, span, unused, calls }) => {
    const declaration = privates.get(routine.node);
    const paths = holders?.get(name)?.filter((path) => path !== file.source.path && languageAt(path));
    if (!paths || paths.length > MOST_HOLDERS) return [];
    const callers = paths.filter(
      (path) => !declaration || declaration.isReachedFrom?.(path, file.projectFile(path) ?? ''),
    );
    if (calls + callers.length === 0 || !callers.every((path) => onlyCalls(name, file.projectFile(path))))
      return [];
    const names = listSome(unused.map((word) => `\`${word}\``));
    return {
      span,
      evidence: `\`${name}\` never uses its parameter${unused.length > 1 ? 's' : ''} ${names}.`,
    };
  });
}
