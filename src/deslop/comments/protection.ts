import { isLegalText } from '../../conventions/licences.ts';
import type { Span } from '../../core/edits.ts';
import { isDirective, isDirectiveRun } from '../../syntax/comments/directives.ts';
import { mayHideCode } from '../../syntax/comments/hidden-code.ts';
import { commentBlocksOf, type Comment, type CommentBlock } from '../../syntax/comments/index.ts';
import { isDocComment } from '../../syntax/comments/read-docs.ts';
import type { ChangedSource } from '../rule.ts';
import { requiresDocs } from './required-docs.ts';

function isLicence({ text, marker }: Comment): boolean {
  return marker === '/*!' || isLegalText(text);
}

type ProjectSource = Pick<ChangedSource, 'source' | 'projectFile'>;

/** Tells, for a block of the file, the parts that must stay. */
export function protectionIn(file: ProjectSource): (block: CommentBlock) => Comment[] {
  const { source } = file;
  let docsAreRequired: boolean | undefined;
  return (block) => {
    const staysWhole =
      isLicence(block) ||
      isDirectiveRun(source, block) ||
      source.syntax.isReadByProgram(source, block) ||
      (block.style !== 'docstring' &&
        isDocComment(source, block) &&
        (docsAreRequired ??= requiresDocs(file)));
    return block.parts.filter((part) => staysWhole || isDirective(source, part) || mayHideCode(source, part));
  };
}

/** The comments that nobody may remove or alter: directives, licences, doc tests, and documentation that programs read. */
export function mustStay(file: ProjectSource): Span[] {
  return commentBlocksOf(file.source).flatMap(protectionIn(file));
}
