/** What test/languages/conformance.test.ts checks of a language. Its folder's `cases.ts` exports a list of these. */
export interface LanguageCases {
  /** A file of the language. It is the name of every text below. */
  path: string;
  /** Files with clutter. deslop removes what stands between « and », and nothing else. */
  cleaned: [string, ...string[]];
  /** The comments between « and » are read by some tool, and no others are. Nobody may remove them. */
  protected: [string, ...string[]];
  /** Pairs that look as if they differed only in comments or white space, but that mean different things. */
  hazards: [[string, string], ...[string, string][]];
  /** A text that does not parse. */
  broken: string;
}
