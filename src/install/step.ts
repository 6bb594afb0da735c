import type { Invocation } from './invocation.ts';

/** A file's text, or undefined for no file. */
export type Content = string | undefined;

/** What an installation does to one file. */
export interface Step {
  /** From the root, or absolute for a file of the git folder. */
  path: string;
  /** From the present content to the wanted one. It returns its argument when there is nothing to do. */
  edit(content: Content): Content;
  /** For a new file. */
  mode?: number;
}

export interface Setup {
  root: string;
  invocation: Invocation;
  remove: boolean;
  /** Tells the user of something that was left to them. */
  note(message: string): void;
}
