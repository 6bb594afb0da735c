import { anyOf } from '../../core/patterns.ts';
import { readsDocs } from '../../syntax/comments/read-docs.ts';
import { linesAndSpaces } from '../../syntax/gaps.ts';
import { treeParser } from '../../syntax/parse-tree.ts';
import { perSource, type Source, type TreeSource } from '../../syntax/source.ts';
import type { Syntax } from '../../syntax/syntax.ts';
import { nestingLexer } from '../../syntax/tokens.ts';
import { nodeTypes } from '../../syntax/tree-nodes.ts';

const lexer = nestingLexer(/\/\/.*|\/\*|#*(?:"""|")|(#+)\/[^]*?\/\1|\w+|\s+|[^]/, (opening) => {
  // In `#"…"#`, the closing quote and each backslash need as many hashes as the opening has.
  const [, hashes, quotes] = /^(#*)("+)$/.exec(opening) ?? [];
  return quotes
    ? { closer: `${quotes}${hashes}`, escape: `\\${hashes}`, interpolation: `\\${hashes}(` }
    : undefined;
});

/** This build of the grammar knows neither raw strings nor `#if`. It gets a plain string and spaces in their place. */
function readable(text: string): string {
  const plain = lexer(text).map((token) =>
    /^#+["/]/.test(token) ? `"${' '.repeat(token.length - 2)}"` : token,
  );
  return plain
    .join('')
    .replace(/^[ \t]*#(?:if|elseif|else|endif)\b[\w \t!&|()<>=.,]*/gm, (line) => ' '.repeat(line.length));
}

function isCompilerLine({ lines }: Source, line: number): boolean {
  return line <= lines.count && /^\s*#(?:if|elseif|else|endif)\b/.test(lines.textOf(line));
}

/** Apple's own macros, wrappers and actors, which read no comment. */
const QUIET_ATTRIBUTE = anyOf(
  /^(?:MainActor|Sendable|Test|Suite|Observ\w+|Published|Binding|Bindable|Model|Query|Namespace|IB\w+|NS\w+)$/,
  /^(?:\w*State|StateObject|Environment\w*|\w+Storage|\w+Builder|Argument|Flag|Option(?:Group)?)$/,
);

/** A macro sees the doc comments of what it is attached to, and some make schemas or tool descriptions of them. */
const usesOtherMacro = perSource(({ text }: Source) =>
  (text.match(/(?<=(?:^|\s)@)[A-Z]\w*/g) ?? []).some((name) => !QUIET_ATTRIBUTE.test(name)),
);

const syntax: Syntax<TreeSource> = {
  nodes: {
    literal: nodeTypes('(?:line|multi_line|raw)_string_literal regex_literal'),
    bareList: nodeTypes('statements'),
    statementList: nodeTypes('source_file statements switch_statement'),
    memberList: nodeTypes('(?:enum_)?class_body protocol_body'),
    declaration: nodeTypes(
      '(?:function|init|deinit|subscript|class|protocol|protocol_function|typealias)_declaration',
    ),
    function: /function_|init_|lambda|computed_/,
    import: nodeTypes('import_declaration'),
  },
  directives: anyOf(
    /\bswift-?(?:tools-version|format|lint|gen)\b|\bperiphery:|@mockable\b|\bexpected-(?:error|warning|note)/,
    // A playground's text, DocC's snippets and Xcode's placeholders.
    /^:|^[ \t]*snippet\.|^#-|_MENU_TOKEN@|<#.*#>/,
  ),
  // The header that Xcode writes, and the rest of a playground's text.
  directiveRun: /^[ \t]*[\w+-]+\.swift$|^:/m,
  hidesCode: undefined,
  // The tree does not show `#if`, so nothing could be said about a comment on one.
  isReadByProgram: (source, block) =>
    isCompilerLine(source, block.lastLine + 1) || readsDocs(usesOtherMacro)(source, block),
  meaningOfGap: linesAndSpaces,
  docs: {
    markers: ['/**', '///'],
    // The cases of an enum and the members of a protocol or an extension are as public as their owner.
    isPublic: ({ text }, head) => !/^(?:file)?private\b/.test(head) && /\b(?:public|open) /.test(text),
    requiredBy: {
      files: ['.swiftlint.yml', '.swift-format'],
      pattern: /^\s*(?:- )?missing_docs\b|"AllPublicDeclarationsHaveDocumentation"\s*:\s*true/m,
    },
  },
  layout: {
    alignsComments: false,
    needsSemicolons: false,
    keepsListBroken: () => false,
    blockOpener: /\bin$/,
    blockCloser: /^(?:[)\]}]|#e)/,
  },
  snippetFrames: [['func f() {\n', '\n}\n']],
  lexer,
};

export const parse = treeParser(syntax, { readable, aliases: { multiline_comment: 'block_comment' } });
