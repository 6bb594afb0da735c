import type { Edit, Span } from '../core/edits.ts';
import type { Source } from '../syntax/source.ts';

export const CATEGORIES = [
  'commentary-noise',
  'trust-and-type-noise',
  'foreign-dialect',
  'needless-indirection',
  'mechanical-bloat',
  'obscured-control-flow',
] as const;

export type Category = (typeof CATEGORIES)[number];

/** Lines that the change put in place of others. */
export interface Replacement {
  span: Span;
  removed: readonly string[];
}

/** The rest of the repository, as the change leaves it. */
export interface OtherFiles {
  textOf(path: string): string | undefined;
  isNewLine(path: string, line: number): boolean;
  /** For each key of the index, the files that may hold it. Undefined for a key that more than `most` files hold. */
  codeWith(keys: readonly number[], most: number, except: string): Promise<(string[] | undefined)[]>;
  /** False for code that the file `own` should not be told to use, such as an example or a generated file. */
  mayHoldOriginal(path: string, own: string): Promise<boolean>;
  /** False only if surely no file but `own` holds the name. */
  mayBeUsedBeyond(own: string, name: string): Promise<boolean>;
  /** The files that may hold the word. For a very common word, only those in the diff. */
  filesWith(word: string): Promise<{ path: string; text: string }[]>;
}

/** What a rule may know about the file that it judges. */
export interface ChangedSource {
  source: Source;
  /** Whether the change added or altered this line. Code that only moved is not new. */
  isNewLine(line: number): boolean;
  /** Whether every line that the span touches is new. */
  isNew(span: Span): boolean;
  /** The line's number before any fix, which is what a report shows. */
  originOf(line: number): number;
  replacements: readonly Replacement[];
  /** At most two files of the same folder and language, as they were before the change. Parsed on first use. */
  neighbours(): Promise<readonly Source[]>;
  /** Whether those two are less than half of the folder's such files. */
  hasManyNeighbours: boolean;
  /** A file of the working tree by its path from the root, such as a formatter's settings. Cached. */
  projectFile(path: string): string | undefined;
  /**
   * For each word, the files of the repository that hold it as a whole word, in code, a string or any other text.
   * A word that could not be looked up has no entry. Cached.
   */
  filesMentioning(words: readonly string[]): Promise<ReadonlyMap<string, readonly string[]>>;
  /** Only for rules with `readsRepository`. */
  otherFiles?: OtherFiles | undefined;
}

export interface Fix {
  /** Applied together or not at all. The engine drops a fix that leaves the new lines. */
  edits: Edit[];
  /** Tests cannot show that a cast is needless: the project's type checker must pass too. */
  needsTypeCheck?: boolean;
  /** Made only where the prover shows that behaviour stays the same. Elsewhere the instance is left for review. */
  needsProof?: boolean;
}

export interface Instance {
  /** What is reported. The engine drops an instance with no new line in it. */
  span: Span;
  /** One sentence that a reviewer can check against the code. */
  evidence: string;
  /** Only where the guardrails surely hold. Without it the instance is reported for review. */
  fix?: Fix;
  /** Too slight for a reviewer's time: it is dropped unless its fix is proved. */
  onlyIfProved?: boolean;
}

export interface Rule {
  /** Kebab case. Users write it in settings and suppressions, so it never changes. */
  name: string;
  category: Category;
  /** For the rule reference: what it finds, and when it fixes. */
  summary: string;
  languages: readonly string[];
  /** Set for a rule that runs only when the settings switch it on. */
  offByDefault?: boolean;
  /** Set for a rule that needs `otherFiles`, which loads the repository's index. */
  readsRepository?: boolean;
  /** Set for a rule that judges a name by all its uses. It skips a file of which only a part was read. */
  needsWholeTree?: boolean;
  find(file: ChangedSource): Instance[] | Promise<Instance[]>;
}
