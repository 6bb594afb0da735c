import { unionOf } from '../../core/patterns.ts';
import { ALL_DOC_MARKERS, fileMatching, readsDocs } from '../../syntax/comments/read-docs.ts';
import { freeForm } from '../../syntax/gaps.ts';
import { treeParser } from '../../syntax/parse-tree.ts';
import { COMMON_NODES } from '../../syntax/tree-nodes.ts';
import { privateParts } from './private-parts.ts';
import { javaProber } from './probe.ts';

export const parse = treeParser({
  nodes: COMMON_NODES,
  directives: unionOf(
    'm',
    /\bCHECKSTYLE|\bCS(?:OFF|ON)\b|\$NON-NLS|\bspotless:|\bCPD-|\bGEN-(?:BEGIN|END|FIRST|LAST)/,
    // Error Prone checks the parameter's name in `run(/* force= */ true)`.
    /^[ \t]*\w+ ?=\s*$/,
    /@(?:hide|serial\w*|test|start|end)\b/,
    // JBang.
    /^(?:DEPS|JAVA|SOURCES) |^\/usr\/bin\/env/,
  ),
  directiveRun: undefined,
  // The compiler replaces Unicode escapes first, so one for a line break, a star or a slash can end a comment.
  hidesCode: /\\u(?!u*(?!00(?:0a|0d|2a|2f|5c))[\da-f]{4})/i,
  isReadByProgram: readsDocs(fileMatching(/@(?:ConfigurationProperties|Mojo|ConfigMapping|ConfigRoot)\b/)),
  meaningOfGap: freeForm,
  docs: {
    markers: ALL_DOC_MARKERS,
    requiredBy: {
      files: [
        'checkstyle.xml',
        'config/checkstyle/checkstyle.xml',
        'pom.xml',
        'build.gradle',
        'build.gradle.kts',
      ],
      pattern: /MissingJavadoc|JavadocVariable|(?:sun|google)_checks|Xdoclint:all(?!,-missing)/,
    },
  },
  layout: { alignsComments: false, needsSemicolons: true, keepsListBroken: () => false },
  snippetFrames: [
    ['class C { void f() {\n', '\n} }'],
    ['class C {\n', '\n}'],
    ['', ''],
  ],
  privateParts,
  prober: javaProber,
});
