import { unionOf } from '../../core/patterns.ts';
import { kindOf, type FileKind } from '../files/kinds.ts';
import { Tokenizer } from './terms.ts';
import { RELATED_WORDS, SAME_WORDS } from './vocabulary.ts';

/** One word of a query: its own term and then each that may stand for it, with how fully it does, up to 1. */
export type Concept = Map<string, number>;

const MOST_CONCEPTS = 32;
const SAME = 0.9;
const RELATED = 0.65;

const STOP_WORDS = `the an of to in is are was were for and or on by with from that this it its be been as at where what
  which how does do did when why who we our my me you they their them has have can could should would into than then so
  if there here each every about before after while until whether also still just very too such another other one
  become decide notice treat kept often any all own several not without already`;
/** "Where is X handled?" says no more than "X". */
const FRAME = /\b(?:handled|implemented|defined|done|located|happens?|lives?)\W*$/i;

/** By term: the terms of every group that holds it. A group is one line, or ends at a comma. */
function groupsOf(
  vocabulary: string,
  wanted: readonly string[],
  tokenizer: Tokenizer,
): Map<string, string[]> {
  const found = new Map<string, string[]>();
  for (const group of vocabulary.split(/[,\n]/)) {
    const terms = tokenizer.terms(group);
    for (const term of wanted)
      if (terms.includes(term)) found.set(term, [...(found.get(term) ?? []), ...terms]);
  }
  return found;
}

/** "sign in" and "time out" are also written as one word. By term: what it makes with a neighbour. */
function compoundsOf(query: string, tokenizer: Tokenizer): Map<string, string[]> {
  const compounds = new Map<string, string[]>();
  const words = query.toLowerCase().match(/[a-z]+/g) ?? [];
  words.slice(1).forEach((word, at) => {
    const joined = tokenizer.terms(words[at] + word);
    const parts = tokenizer.terms(`${words[at]} ${word}`);
    for (const part of parts)
      compounds.set(part, [
        ...(compounds.get(part) ?? []),
        ...joined.filter((term) => !parts.includes(term)),
      ]);
  });
  return compounds;
}

export function conceptsOf(query: string): Concept[] {
  const tokenizer = new Tokenizer();
  const stopWords = new Set(tokenizer.terms(STOP_WORDS));
  const telling = tokenizer.terms(query.replace(FRAME, '')).filter((term) => !stopWords.has(term));
  const terms = [...new Set(telling.length > 0 ? telling : tokenizer.terms(query))].slice(0, MOST_CONCEPTS);
  const compounds = compoundsOf(query, tokenizer);
  const wanted = [...terms, ...[...compounds.values()].flat()];
  const [same, related] = [
    groupsOf(SAME_WORDS, wanted, tokenizer),
    groupsOf(RELATED_WORDS, wanted, tokenizer),
  ];
  return terms.map((term) => {
    const spellings = [term, ...(compounds.get(term) ?? [])];
    const weighted = (groups: Map<string, string[]>, weight: number): [string, number][] =>
      spellings.flatMap((spelling) => groups.get(spelling) ?? []).map((other) => [other, weight]);
    return new Map([
      [term, 1],
      ...weighted(related, RELATED),
      ...weighted(same, SAME),
      ...spellings.map((spelling): [string, number] => [spelling, spelling === term ? 1 : SAME]),
    ]);
  });
}

/** Beside source, which counts 1. */
const KIND_WEIGHTS: Record<FileKind, number> = {
  source: 1,
  settings: 0.7,
  documentation: 0.5,
  example: 0.55,
  test: 0.5,
  'test data': 0.35,
  foreign: 0.35,
};
const ASKED_FOR = 1.4;

const REQUESTS: [FileKind, RegExp][] = [
  [
    'test',
    /\btested\b|\b(?:tests?|specs?) (?:for|of|covers?)\b|\b(?:unit|integration|e2e|which|what) tests?\b|^(?:tests?|specs?)\b|^(?!where|how).*\b(?:tests?|specs?)\W*$/i,
  ],
  [
    'test data',
    /\b(?:test ?data|golden files?)\b|\b(?:fixtures?|snapshots?) (?:for|of|with)\b|^(?!where|how).*\b(?:fixtures?|snapshots?)\b/i,
  ],
  [
    'documentation',
    /\b(?:docs?|documentation|documented|explained|readme|guide|tutorial|changelog|release notes)\b/i,
  ],
  [
    'example',
    /\b(?:examples?|demos?|samples?|benchmarks?) (?:for|of|that|with)\b|\b(?:examples?|demos?|benchmarks?)\W*$/i,
  ],
  ['settings', /\b(?:ci|workflows?|configured|dependabot|pinned)\b/i],
  ['foreign', /\b(?:vendored|third.party|generated code)\b/i],
];

/** Source that serves the product's code: scripts for its upkeep, styles, patches and bare types. */
const SUPPORTING = unionOf(
  '',
  /^(?:\.github|scripts?|tools?|hack|ci|contrib|extras?|assets)\/|^(?:gulpfile\.|(?:Make|[Jj]ust)file$)/,
  /(?:^|\/)completions?\/(?:\w+\/)?_\w+$/,
  /\.(?:(?:ba|z)?sh|fish|nu|bat|ps1|s?css|patch|diff|sublime-syntax|tm[A-Z]\w+|d\.[cm]?ts)$/,
);
const ASKS_FOR_SUPPORTING =
  /\b(?:scripts?|shell|styles?|styled|stylesheets?|css|patch(?:es)?|typings|completions?|makefile)\b/i;
const SUPPORTING_WEIGHT = 0.65;

/** What a match is worth in a file. Source comes first, unless the query asks for another kind. */
export function kindWeightsFor(query: string): (path: string) => number {
  const weights = { ...KIND_WEIGHTS };
  for (const [kind, request] of REQUESTS) if (request.test(query)) weights[kind] = ASKED_FOR;
  const supporting = ASKS_FOR_SUPPORTING.test(query) ? weights.source : SUPPORTING_WEIGHT;
  return (path) => {
    const kind = kindOf(path);
    return kind === 'source' && SUPPORTING.test(path) ? supporting : weights[kind];
  };
}
