import { anyOf, unionOf } from '../../core/patterns.ts';
import type { Source } from '../source.ts';
import { belongsToCell } from './cells.ts';
import { isShebang, type Comment } from './index.ts';

const EVERYWHERE = anyOf(
  /^[ \t]*wellkept-/,
  /^[ \t]*(?:#\s*)?(?:end)?region\b|<\/?editor-fold|^[ \t]*MARK:|\{\{\{|\}\}\}/,
  /-\*-|\b(?:vim?|ex): ?set?\b|^[ \t]*vim?:/,
  /\bno(?:sonar|lint|sec|qa|pmd|semgrep|inspection|cov|check)/,
  /\b(?:lgtm|codeql|coverity) ?\[|\b(?:deepcode|snyk|trunk|ast-grep|sourcery|skipcq|gitleaks|trufflehog|checkov)\b/,
  /\b(?:cspell|spell-?checker|codespell|typos|jscpd|pragma|language)[:=]/,
  /\b(?:[a-z]+[-:_]|lint )(?:disable|enable|ignore|suppress|skip|expect-error)\b|\b(?:[lg]cov|grcov)r?_/,
  /^[ \t]*[\w-]+: ?(?:off|on|disable|enable|ignore|skip|allow)\b/,
  /\bfalls?[ -]?thr(?:ough|u)\b|^[ \t]*no ?(?:default|break)\b|^[ \t]*not ?reached\b/,
  /@generated\b|\bdo not (?:edit|remove|delete|modify)\b|\b(?:auto-?|code )generated\b|@formatter:/,
  /\bkeep[- ]sorted\b|\b(?:if|then)change\b|x-release-please|\brenovate:|\$(?:Id|Revision|Date)\b/,
  // Markers by which documentation includes a part of a file, or a generator fills one in.
  /^[ \t]*(?:ANCHOR(?:_END)?:|(?:tag|end)::|\[(?:START|END) |--8<--|docs?:|snippet[-:])/,
);

// Most tools' markers look alike: `tool:word`, `@word`, `+word`, `$WORD$`, `__WORD__`, `CHECK-NEXT:`.
const MARKER_SHAPE = unionOf(
  '',
  /^[ \t]*(?:[a-z][\w.-]*:[\w-]|[@+%!~^][\w$[]|[#@]?__\w+__|\$\w+\$|\^\?|\[\[\[)/,
  /^[ \t]*(?:[A-Z]+(?:[-_][A-Z\d]+)+:|(?:CHECK|RUN|REQUIRES|XFAIL|ERROR|BEGIN|END)\b)/,
  /^[ \t]*<\/?[\w-]+(?: \w+="[^"\n]*")?>$/,
);

/** Whether a compiler, a linter, an editor or another tool reads the comment. */
export function isDirective(source: Source, comment: Comment): boolean {
  const { directives, docs } = source.syntax;
  const { text, marker, style } = comment;
  if (isShebang(comment) || belongsToCell(source, comment)) return true;
  const isTagged = marker === '/**' || style === 'docstring' || docs.taggedMarkers?.includes(marker);
  return (!isTagged && MARKER_SHAPE.test(text)) || EVERYWHERE.test(text) || directives.test(text);
}

export function isDirectiveRun(source: Source, block: Comment): boolean {
  return source.syntax.directiveRun?.test(block.text) ?? false;
}
