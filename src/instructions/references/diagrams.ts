import type { Lines } from '../../core/lines.ts';

/** One name of a folder tree that is drawn in a code block. */
export interface DiagramEntry {
  name: string;
  start: number;
  /** The folders above it in the drawing, outermost first. */
  parents: string[];
  remark: string;
}

const BRANCH = /[├└][─━]|[|`+\\]--+ /;
const ENTRY = /^((?:[\s│├└┬┌─━|`+\\]|-(?=[- ]))*)(?:[📁📂📄] )?([^\s#←(:,*]+\*?\S*)(.*)$/u;

/** Empty unless the lines draw a tree, with branches or by indenting names below a `folder/`. */
export function diagramEntries(lines: Lines, first: number, last: number): DiagramEntry[] {
  const numbers = Array.from({ length: last - first + 1 }, (_, at) => first + at);
  const isOutline = (line: number): boolean =>
    /^\s*[\w.@/-]+\/(?:\s|$)/.test(lines.textOf(line)) &&
    (line === first || lines.indentOf(line + 1).length > lines.indentOf(line).length);
  if (!numbers.some((line) => BRANCH.test(lines.textOf(line)) || isOutline(line))) return [];
  const open: { name: string; column: number }[] = [];
  return numbers.flatMap((line) => {
    const [, drawing = '', word, remark = ''] = ENTRY.exec(lines.textOf(line)) ?? [];
    if (!word) return [];
    const name = word.replace(/[,:]$/, '');
    while ((open.at(-1)?.column ?? -1) >= drawing.length) open.pop();
    const parents = open.map((parent) => parent.name);
    open.push({ name, column: drawing.length });
    return { name, start: lines.startOf(line) + drawing.length, parents, remark };
  });
}
