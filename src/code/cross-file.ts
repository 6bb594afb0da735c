import type { Span } from '../core/edits.ts';
import { folderOf } from '../core/paths.ts';
import type { Source } from '../syntax/source.ts';
import type { ProjectFile } from './idioms.ts';

/** A declaration that other files can use by its name. */
export interface Export {
  name: string;
  span: Span;
  /** Code outside its package cannot reach it, so being in a library does not explain it. */
  isInternal?: boolean;
}

/** What the rules that look beyond one file need to know of a language. */
export interface CrossFile {
  comment: RegExp;
  /** Strings of every kind. Numbers are the same in all languages. */
  literal: RegExp;
  /** Words that give code its shape, separated by white space. Every other word is a name. */
  keywords: string;
  /** Matches the start of a line that declares a function, with the name in the first group that takes part. */
  functionHead: RegExp;
  /** Matches the text of a function that belongs to an object, so that code elsewhere cannot simply call it. */
  method: RegExp;
  /** Leaves out what a framework or the runtime finds by convention. */
  exportsOf(source: Source): Export[];
  /** Whether the file belongs to a package that is published for other projects to import, if its manifest says. */
  isInLibrary(path: string, projectFile: ProjectFile): boolean | undefined;
  /** Matches a file in which a program starts, whatever the file is called. */
  entryPoint?: RegExp;
  /** Whether the text takes the module as a whole, and so may use its exports without naming them. */
  takesWhole?(text: string, module: string): boolean;
  /** Where the tests begin in a file that holds both code and its tests. */
  testsStart?(text: string): number;
}

export const SLASH_COMMENT = /\/\/.*|\/\*[^]*?(?:\*\/|$)/;
export const DOUBLE_QUOTED = /"[^"\\\n]*(?:\\[^][^"\\\n]*)*"/;
export const SINGLE_QUOTED = /'[^'\\\n]*(?:\\[^][^'\\\n]*)*'/;

export interface NearbyFile {
  /** Empty, or ending in a slash. */
  folder: string;
  name: string;
  text: string;
}

/** The files with one of the names in the path's folder and in each folder above it, nearest first. */
export function filesAbove(path: string, names: readonly string[], projectFile: ProjectFile): NearbyFile[] {
  const parent = folderOf(path);
  const folder = parent && `${parent}/`;
  const here = names.flatMap((name) => {
    const text = projectFile(folder + name);
    return text === undefined ? [] : { folder, name, text };
  });
  return parent ? [...here, ...filesAbove(parent, names, projectFile)] : here;
}
