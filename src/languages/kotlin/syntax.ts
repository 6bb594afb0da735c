import { anyOf } from '../../core/patterns.ts';
import type { Subject } from '../../syntax/comments/model.ts';
import { fileMatching, readsDocs } from '../../syntax/comments/read-docs.ts';
import { childNodes } from '../../syntax/comments/subject.ts';
import { linesAndSpaces } from '../../syntax/gaps.ts';
import type { SyntaxNode } from '../../syntax/nodes.ts';
import { treeParser } from '../../syntax/parse-tree.ts';
import type { Source } from '../../syntax/source.ts';
import { nestingLexer } from '../../syntax/tokens.ts';
import { nodeTypes } from '../../syntax/tree-nodes.ts';

const lexer = nestingLexer(/\/\/.*|\/\*|"""|"|'(?:\\.|[^'\\\n]){1,6}'|`[^`\n]*`|\w+|\s+|[^]/, (opening) =>
  opening.startsWith('"')
    ? { closer: opening, escape: opening === '"' ? '\\' : undefined, interpolation: '${' }
    : undefined,
);

/** ktfmt puts a lambda with one short statement on one line. */
function joinsBlock(_source: Source, { node: { parent } }: Subject): boolean {
  const isStatement = (child: SyntaxNode): boolean =>
    !/comment$|^lambda_parameters$|^[{}]$|^->$/.test(child.type);
  return parent?.type === 'lambda_literal' && childNodes(parent).filter(isStatement).length === 1;
}

export const parse = treeParser({
  nodes: {
    literal: nodeTypes('(?:multiline_)?string_literal character_literal'),
    bareList: nodeTypes('source_file'),
    statementList: nodeTypes('source_file block lambda_literal when_expression'),
    memberList: nodeTypes('(?:enum_)?class_body class_parameters'),
    declaration: nodeTypes(
      '(?:function|class|object)_declaration secondary_constructor companion_object type_alias',
    ),
    function: /function_|constructor$|lambda|initializer/,
    import: nodeTypes('import package_header'),
  },
  directives: anyOf(
    /\b(?:ktlint|ktfmt|detekt|spotless|diktat)\b|\$NON-NLS|@(?:sample|suppress|hide)\b/,
    // The name of an argument to a Java method: `run(/* force = */ true)`.
    /^[ \t]*\w+ ?=\s*$/,
    // Dokka's samples, and scripts for JBang and kscript.
    /^[ \t]*sample(?:Start|End)\b|^(?:DEPS|KOTLIN|SOURCES|INCLUDE) |^\/usr\/bin\/env/,
  ),
  directiveRun: undefined,
  hidesCode: undefined,
  isReadByProgram: readsDocs(fileMatching(/@(?:ConfigurationProperties|RestController)\b/)),
  meaningOfGap: linesAndSpaces,
  docs: {
    markers: ['/**'],
    requiredBy: {
      files: [
        'detekt.yml',
        'config/detekt.yml',
        'config/detekt/detekt.yml',
        'build.gradle.kts',
        'build.gradle',
      ],
      pattern: /UndocumentedPublic\w+:\s+active: true|reportUndocumented(?:\.set\(| = )true/,
    },
  },
  layout: {
    alignsComments: false,
    needsSemicolons: false,
    keepsListBroken: () => false,
    joinsBlock,
    blockOpener: /->$/,
    blockCloser: /^[)\]}]/,
  },
  snippetFrames: [
    ['fun f() {\n', '\n}\n'],
    ['', '\n'],
  ],
  lexer,
});
