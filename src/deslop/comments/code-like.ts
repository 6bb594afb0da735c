import type { Comment } from '../../syntax/comments/index.ts';
import { isDocComment } from '../../syntax/comments/read-docs.ts';
import type { Source } from '../../syntax/source.ts';

const STRING = /"(?:[^"\\\n]|\\.)*"|(?<!\w)'(?:[^'\\\n]|\\.)*'|\b[bfr]'[^'\n]*'/g;
const KEYWORD =
  /\b(?:const|let|var|val|mut|pub|fn|func|def|function|class|struct|public|private|protected|static|final|async|await|export|default|import|from|as|new|return|throw|raise|yield|if|else|elif|for|in|of|is|not|and|or|while|with|void|int|unsigned|extends|implements|throws|range|defer|assert|use|using|do|then|echo|local|puts)\b/g;

/** How a statement begins or ends, and a sentence does not. */
const STATEMENT =
  /^(?:(?:await |return |defer |go |throw |raise )?(?:new )?[$@\w][\w$.:>?-]*!?\(.*[)({,]$|(?:(?:export|const|let|var|mut|local) )*[$@\w{[(][\w$.,:>[\]{}() -]*? (?:[-+*/|:]?=) \S|[A-Za-z_]\w*=\S+$|import [\w.{*"']\S*(?:$| .*\bfrom\b| as )|from [\w.]+ import |#include ?[<"]|<[A-Za-z][^]*>$|(?:def|class|if|for|while|with) .*[(=.[].*:$|for \w+ in \w+:$|def \w+|(?:echo|puts|require|printf) ["'$]|puts @?\w+$|return [\w.]*(?:[.[(]| [-+*/] ).*$)|[\w)\]}"'+-];$|[\w)>] ?\{$/;

const PROSE = /(?:^|\s)[A-Za-z]+ [a-z]+ [a-z]+\b|^[a-z ]+;$|[a-z] [a-z]+\.$|^[A-Z][a-z]+ = [a-z ]+$/;

/** The comment's lines, without the indentation that they share. */
export function snippetOf({ text }: Comment): string {
  const lines = text.split('\n');
  const indent = Math.min(...lines.filter((line) => line.trim()).map((line) => line.search(/\S/)));
  return lines.map((line) => line.slice(indent)).join('\n');
}

export function withoutStrings(code: string): string {
  return code.replace(STRING, '""');
}

export function namesIn(code: string): string[] {
  return (
    withoutStrings(code)
      .replace(KEYWORD, '')
      .match(/[A-Za-z_]\w*/g) ?? []
  );
}

/** A quick test by appearance. Only parsing settles it. */
export function looksLikeCode(source: Source, comment: Comment): boolean {
  if (comment.placement !== 'alone' || isDocComment(source, comment)) return false;
  const lines = comment.text.split('\n').map((line) =>
    withoutStrings(line.slice(0, 300))
      .replace(/(?:^|\s)(?:\/\/|# ).*/, '')
      .trim(),
  );
  const isProse = (line: string): boolean => PROSE.test(line.replace(KEYWORD, '§'));
  return (
    STATEMENT.test(lines.find((line) => line !== '' && !line.startsWith('@')) ?? '') && !lines.some(isProse)
  );
}
