export interface DeclaredName {
  name: string;
  kind: 'type' | 'function' | 'value';
  /** Other files may use it. */
  isPublic: boolean;
  /** It belongs to a type, and is no name of the file itself. */
  isMember: boolean;
  /** The type that it is a member of, if that is declared elsewhere or further down. */
  addedTo?: string;
  /** The file's default export. */
  isDefault: boolean;
  /** The first paragraph of its documentation. */
  doc: string | undefined;
  /** Lines of code, with those of its members. */
  size: number;
  /** The line that declares it. A name that is only passed on has none. */
  signature?: string;
}

/** What a file says about itself. It is read by pattern, with no parser, so it is quick and may miss a name. */
export interface FileOutline {
  /** The first paragraph of the file's own documentation. Never a licence or a directive. */
  header: string | undefined;
  /** A document's title. */
  title: string | undefined;
  declarations: DeclaredName[];
  /** The modules, or the names, that it passes on from elsewhere. */
  reexports: string[];
  /** The headings of a document, or the top-level keys of a data file. */
  topics: string[];
}

export function emptyOutline(): FileOutline {
  return { header: undefined, title: undefined, declarations: [], reexports: [], topics: [] };
}

/** A longer line is data or minified code, and patterns are not run on it. */
export const LONGEST_LINE = 1000;
