import { perSource, type Source } from '../source.ts';
import type { Comment } from './model.ts';

export const BLOCK_DOC_MARKERS = ['/**', '/*!'];
export const ALL_DOC_MARKERS = [...BLOCK_DOC_MARKERS, '///', '//!'];

const EXAMPLE = /```|~~~|@example\b|>>>|\{@snippet/;

export function isDocComment({ syntax }: Source, { marker, style }: Comment): boolean {
  return style === 'docstring' || syntax.docs.markers.includes(marker);
}

/** A test of a file's whole text, which runs once however many comments ask. */
export function fileMatching(pattern: RegExp): (source: Source) => boolean {
  return perSource(({ text }: Source) => pattern.test(text));
}

/**
 * `isReadByProgram` for a language whose programs read only doc comments: those with an example, which may be run as
 * a test, and those that pass one of the language's own tests.
 */
export function readsDocs<Parsed extends Source>(
  ...tests: ((source: Parsed, block: Comment) => boolean)[]
): (source: Parsed, block: Comment) => boolean {
  return (source, block) =>
    isDocComment(source, block) && (EXAMPLE.test(block.text) || tests.some((test) => test(source, block)));
}
