import { Lines } from '../../core/lines.ts';
import {
  unparsable,
  type SourceFile,
  type TreeNode,
  type TreeSource,
  type Unparsable,
} from '../../syntax/source.ts';
import { INSTRUCTIONS, syntax } from './syntax.ts';

// A Dockerfile is read line by line, so it needs no grammar: https://docs.docker.com/reference/dockerfile/#format

const INSTRUCTION = new RegExp(String.raw`^\s*(?:${INSTRUCTIONS})(?![\w-])`, 'i');
const PARSER_DIRECTIVE = /^\s*#\s*(syntax|escape|check)\s*=\s*(\S+)/i;
const TAKES_HEREDOCS = /^\s*(?:ONBUILD\s+)?(?:RUN|COPY|ADD)\b/i;
/** A quoted word is matched too, since a `<<` in it opens nothing. */
const HEREDOC = /(?<=\s\d*)<<-?\s*["']?([^\s"'<]+)["']?|\\.|"(?:\\.|[^"\\])*"|'[^']*'/g;

/** The last line of an instruction, which takes in its continued lines, the comments among them, and its heredocs. */
function lastLineOf(lines: Lines, first: number, escape: string): number {
  let command = '';
  let last = first;
  for (; last <= lines.count; last++) {
    const line = lines.textOf(last).trimEnd();
    if (/^\s*(?:#|$)/.test(line)) continue;
    command += line.endsWith(escape) ? line.slice(0, -1) : line;
    if (!line.endsWith(escape)) break;
  }
  for (const [, terminator] of TAKES_HEREDOCS.test(command) ? command.matchAll(HEREDOC) : []) {
    if (!terminator) continue;
    const isIndented = new RegExp(String.raw`<<-\s*["']?${terminator.replace(/\W/g, '\\$&')}`).test(command);
    do last++;
    while (last <= lines.count && lines.textOf(last).replace(isIndented ? /^\t+/ : '', '') !== terminator);
  }
  return last;
}

export function parse(file: SourceFile): TreeSource | Unparsable {
  const lines = new Lines(file.text);
  const node = (type: string, start: number, end: number, parent?: TreeNode): TreeNode => ({
    type,
    named: true,
    field: undefined,
    start,
    end,
    parent,
    children: [],
  });
  const root = node('source_file', 0, file.text.length);
  const add = (type: string, first: number, last = first): void => {
    root.children.push(
      node(type, lines.startOf(first) + lines.indentOf(first).length, lines.endOf(last), root),
    );
  };
  let escape = '\\';
  let line = 1;
  // These count only before any other line, so removing a comment above one would switch it on.
  for (; line <= lines.count; line++) {
    const [, name, value = ''] = PARSER_DIRECTIVE.exec(lines.textOf(line)) ?? [];
    if (!name) break;
    if (name.toLowerCase() === 'escape') escape = value;
    add('parser_directive', line);
  }
  for (; line <= lines.count; line++) {
    if (/^\s*#/.test(lines.textOf(line))) add('comment', line);
    else if (!lines.isBlank(line)) {
      const last = lastLineOf(lines, line, escape);
      if (last > lines.count || !INSTRUCTION.test(lines.textOf(line)))
        return unparsable(`does not parse near line ${line}`);
      add('instruction', line, last);
      line = last;
    }
  }
  const nodes = (type: string): TreeNode[] => root.children.filter((child) => child.type === type);
  return { ...file, family: 'tree', syntax, lines, root, isPartial: false, nodes };
}
