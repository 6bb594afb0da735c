import type { Passage } from './passages.ts';

// Words that call a thing gone, planned, made on demand, optional, or another project's. A backtick is a code span.
const HEDGE = new RegExp(
  [
    /\b(?:removed|deleted|dropped|retired|gone|no longer|formerly|former|previously|used to|was|were|history:)/,
    /\b(?:renamed|moved|migrated|replace[sd]|supersede[sd]|obsolete|re-?(?:add|create|introduce)|bring back)\b/,
    /\b(?:planned|future|todo|not yet|(?:will|would) (?:be|go|live|hold|contain))\b/,
    /\b(?:creat(?:es|ed)|generate[sd]|writes|written to|outputs?|emits|produces|temporary|transient|only while)\b/,
    /\b(?:if (?:present|any|missing)|exists?|optional(?:ly)?|there is no|upstream|(?:other|sibling) repo)/,
    /\b(?:no|not|old|create|add|remove|delete|instead of|rather than)(?: an?| the)?\W{0,3} `/,
    /~~`|` ?(?:->|→) ?`|\b(?:its|their) own `/,
    /已删除|已移除|削除/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'i',
);
const HEDGED_SECTION = /\b(?:removed|deleted|history|changelog|roadmap|planned|future|todo)\b/i;
const EXAMPLE = /\b(?:e\.g\.|examples?\b|such as|like\b|naming|convention)/i;

/** Whether the words around `offset` say that what is named there need not exist. */
export function isHedged({ section, sentenceAt }: Passage, offset: number): boolean {
  return HEDGED_SECTION.test(section) || HEDGE.test(sentenceAt(offset));
}

/** Whether a name there may only show how things are named. */
export function isExample({ section, sentenceAt }: Passage, offset: number): boolean {
  return EXAMPLE.test(section) || EXAMPLE.test(sentenceAt(offset));
}
