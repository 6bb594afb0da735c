import { unionOf } from '../../core/patterns.ts';
import { perSource, textOf, type Source } from '../source.ts';
import { commentsOf, type Comment } from './index.ts';

// A literate script is a notebook in a plain file. Comments mark where its cells begin, and hold its published text.

const CELL_MARKER = unionOf(
  '',
  // The percent format of editors and Jupytext, and the older one of IPython.
  /^(?:#|\/\/) ?(?:%%|<(?:code|markdown|raw|heading)cell\b)/,
  // Databricks.
  /^(?:#|\/\/) (?:COMMAND -{3}|MAGIC\b|DBTITLE \d)/,
  // knitr, Pweave and Quarto: `#+ setup`, `#' Some text`, `#| echo: false`.
  /^(?:#|\/\/)[+'|](?: |$)/,
  // Jupytext's light format: `# +`, `# + tags=["slow"]`.
  /^(?:#|\/\/) \+(?:$| (?:\[\w+\]|\{|[\w.-]+=))/,
);

/** In a file with such a comment, text may stand before the first marker. */
const EXPORTED_NOTEBOOK = /^(?:#|\/\/) *(?:In ?\[[\d *]*\]:|jupytext:|Databricks notebook source)/;

/** Sphinx-Gallery takes a line of hashes for a marker, in a script that opens with a titled docstring. */
const GALLERY_TITLE =
  /^(?:(?:#.*)?\r?\n)*r?(?:"{3}|'{3})(?:(?!.*["']{3}).*\r?\n){1,8}?([=\-~^*#])\1{2,}[ \t]*\r?\n/;
const GALLERY_MARKER = /^# ?#{19}/;

function isAtMargin({ lines }: Source, { start, firstLine }: Comment): boolean {
  return start === lines.startOf(firstLine);
}

const firstCellOf = perSource((source: Source): number => {
  const comments = commentsOf(source).filter((comment) => isAtMargin(source, comment));
  const find = (pattern: RegExp): Comment | undefined =>
    comments.find((comment) => pattern.test(textOf(source, comment)));
  if (find(EXPORTED_NOTEBOOK)) return 0;
  const isGallery = GALLERY_TITLE.test(source.text.slice(0, 4000));
  return find(isGallery ? unionOf('', CELL_MARKER, GALLERY_MARKER) : CELL_MARKER)?.start ?? Infinity;
});

/** Whether the comment marks a cell of a literate script, or may be the text of one. */
export function belongsToCell(source: Source, comment: Comment): boolean {
  return isAtMargin(source, comment)
    ? comment.start >= firstCellOf(source)
    : CELL_MARKER.test(textOf(source, comment));
}
