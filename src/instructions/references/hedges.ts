import { unionOf } from '../../core/patterns.ts';
import { maskCode } from '../markdown/code-spans.ts';
import type { Passage } from './passages.ts';

// In these patterns a backtick stands for a whole code span or path.

/** The sentence tells of the past, of a plan, or of another project. */
const ELSEWHERE = unionOf(
  'i',
  /\b(?:removed|deleted|dropped|retired|gone|no longer|formerly|former|previously|we used to|used to be|history:)/,
  /\b(?:renamed|moved|migrated|replaced|supersede[sd]|obsolete|re-?(?:add|create|introduce)|bring back)\b/,
  /\b(?:planned|in (?:the )?future|todo|not yet|(?:will|would) (?:be|go|live|hold|contain))\b/,
  /\b(?:if (?:present|any|missing)|(?:if|when|not|\w+n't)\b.{0,40}\bexists?|there (?:is|are) no|only while)\b/,
  /\b(?:switched from|any ?more)\b|` now lives? in `/,
  /\b(?:upstream|(?:other|sibling|separate) repo)/,
  /\binstead [-–—(] ?`/,
  /^\s*[-*] \[x\]|` ?(?:->|→) ?`|❌|🚫|已删除|已移除|削除/,
);

/** "Once files are moved" tells of the reader's work, and not of the project's past. */
const CONDITION =
  /\b(?:once|when(?:ever)?|before|after|until|if) [\w ,]{1,50} (?:is|are|gets?) (?:\w+,? (?:or|and) )?(?:re)?(?:moved|named|deleted|placed|dropped)\b/gi;

/** One arrow tells of a rename, and a chain of them of a flow. */
const FLOW = /(?:(?:->|→)[^,→>]*(?=->|→))+(?:->|→)/g;

/** "Never call `x` directly" and "Don't run `y` in production" take the thing to exist. */
const LIMITS_ITS_USE =
  /^\S* (?:directly|by hand|manually|without|unless|outside|twice|(?:in|on|against) (?:prod|production|CI|a loop))\b/;

// Allows for a series before the name: "not `a`, `b` or ".
const UP_TO_NAME = String.raw`(?: an?| the| any)?[\s*_:("[]{0,5}(?:\`(?:,| or| and|, or|, and| ?/) ?)*$`;

/** The words just before the name reject it, or say that it is made on demand. */
const BEFORE = unionOf(
  'i',
  ...[
    /\b(?:no|not|never|nor|avoid|old|legacy|deprecated|instead of|rather than|as opposed to|stop using|in place of|unlike|replaces|was|wrong|bad)/,
    /(?:\bnot|n't|\bnever|\bavoid|\bnothing \w+) (?:use|using|add|create|commit|have|look for|pass|run|call|import(?: from)?|in|from|under|(?:put|place|add|create) [\w ]{1,30}(?:in|to|under))/,
    /\bprefer .{1,60} (?:over|to)/,
    /\b(?:create|add|remove|delete|optional|temporary|(?:its|their) own)/,
    /\b(?:creates|generates?|writes|emits|produces?|outputs|(?:written|saved|writes?|generated|created|outputs?)(?: [\w ]{1,25})? (?:to|in|into|at|under))/,
  ].map(({ source }) => new RegExp(source + UP_TO_NAME)),
  /\breplaces [\w.]+ $/,
  /~~`?$/,
);

/** The words just after it say so. */
const AFTER = unionOf(
  'i',
  /^\S*[\s*)]+(?:[\w-]+ )?(?:was|were|used to|(?:is|are) (?:auto-?)?(?:generated|created|written|optional|temporary|transient|git-?ignored|deprecated))\b/,
  /^\S*[\s*]+[-–—#(]+ ?(?:auto-?)?(?:generated|created|optional|git-?ignored|temporary|transient)\b/,
);

const HEDGED_HEADING =
  /\b(?:removed|deleted|history|changelog|roadmap|planned|future|todo|migrat\w+ from)\b/i;
const HEDGED_LEAD =
  /\b(?:removed|deleted|renamed|no longer|planned|do not use|don't use|never use|wrong)\b|^\W*avoid\b|\bavoid\W*$|❌/i;
const EXAMPLE = /\b(?:e\.g\.|examples?\b|such as|like\b|naming|convention)/i;

/** Whether the words around `offset` say that what is named there need not exist. */
export function isHedged({ headings, leads, around }: Passage, offset: number): boolean {
  const [before, after] = around(offset);
  const sentence = before + after.replace(/^`/, before.endsWith('`') ? '' : '`');
  return (
    (BEFORE.test(before.replace(/`$/, '')) && !LIMITS_ITS_USE.test(after)) ||
    ELSEWHERE.test(sentence.replace(CONDITION, '').replace(FLOW, ' ')) ||
    AFTER.test(after) ||
    // The title of a file says little about each of its lines.
    headings.slice(headings.length > 1 ? 1 : 0).some((heading) => HEDGED_HEADING.test(maskCode(heading))) ||
    leads.some((lead) => HEDGED_LEAD.test(maskCode(lead)))
  );
}

/** "Create a `Session`" needs the type to exist, whereas "Create a `config.yml`" makes the file. */
export function isSymbolHedged(passage: Passage, offset: number): boolean {
  const [before, after] = passage.around(offset);
  const rest = before.replace(/(?<!(?:not|n't|never) )\b(?:creates?|add|emits|produces) (?=an? `?$)/i, '');
  return isHedged({ ...passage, around: () => [rest, after] }, offset);
}

const NAMING = /\bnaming\b|\b(?:camel|pascal|snake|kebab|upper)[ _-]?case\b|\b(?:pre|suf)fix(?:e[sd])?\b/i;

/** Whether the sentence teaches a way to form names, for which any name will do. */
export function isAboutNaming({ headings, leads, around }: Passage, offset: number): boolean {
  return [...headings.slice(-1), ...leads, around(offset).join('')].some((text) => NAMING.test(text));
}

/** Whether a name there may only show how things are named. */
export function isExample({ headings, around }: Passage, offset: number): boolean {
  return EXAMPLE.test(headings.at(-1) ?? '') || EXAMPLE.test(around(offset).join(''));
}
