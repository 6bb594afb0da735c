import { unionOf } from '../../core/patterns.ts';
import type { Comment } from '../../syntax/comments/model.ts';
import { BLOCK_DOC_MARKERS, fileMatching, readsDocs } from '../../syntax/comments/read-docs.ts';
import { treeParser } from '../../syntax/parse-tree.ts';
import { functionParts, isMarkedPrivate } from '../../syntax/signatures.ts';
import type { Source } from '../../syntax/source.ts';
import { COMMON_NODES } from '../../syntax/tree-nodes.ts';

/** Analysers take a PHP type from the doc comment when the signature has none, or a vaguer one. */
function addsTypes(source: Source, block: Comment): boolean {
  const [signature = ''] = source.text.slice(block.end, block.end + 1000).split(/[{;]/);
  const types = block.text.matchAll(/@(?:param +([^$\n]+\$\w+)|return +(\S+))/g);
  return Array.from(types).some(
    ([, parameter, result]) => !signature.includes(parameter?.replace(/ +/g, ' ') ?? `: ${result}`),
  );
}

export const parse = treeParser({
  nodes: COMMON_NODES,
  directives: unionOf(
    'm',
    /@(?:phpstan|psalm|phan|codeCoverage|codingStandards|var|template|method|property|mixin)|\bphpcs:/,
    /@(?:test|dataProvider|depends|covers|group|before|after|internal|runIn|expected)|@[A-Z]/,
    // WordPress.
    /^[ \t]*(?:[Tt]ranslators|(?:Plugin|Theme|Template) Name):/,
  ),
  directiveRun: undefined,
  // `?>` ends a line comment, and the code with it.
  hidesCode: /^(?:\/\/|#).*\?>/,
  isReadByProgram: readsDocs(fileMatching(/#\[Api(?:Resource|Property)\b/), addsTypes),
  // Whatever stands before the first tag is printed.
  meaningOfGap: ({ text }, { token, previous }) => (previous ? '' : text.slice(0, token.start)),
  docs: {
    markers: BLOCK_DOC_MARKERS,
    requiredBy: {
      files: ['phpcs.xml', 'phpcs.xml.dist', '.phpcs.xml.dist'],
      pattern: /Commenting|WordPress|Drupal|PEAR/,
    },
  },
  layout: {
    alignsComments: false,
    needsSemicolons: true,
    keepsListBroken: () => true,
    fileOpener: /<\?php$/,
  },
  snippetFrames: [
    ['<?php\n', '\n'],
    ['<?php class C {\n', '\n}'],
  ],
  privateParts: (source) => functionParts(source, isMarkedPrivate),
});
