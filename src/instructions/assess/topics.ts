/** What a rule, in lower case and without backticks, asks for on one topic. Undefined if it says nothing of it. */
type Claim = (text: string) => string | undefined;

// "No x", "never use x", "y, not x", "y over x".
const REJECTED = String.raw`\b(?:no|not|never|avoid|don't|without|omit|over|than|instead of)(?: (?:use|using|leave|add|commit|allow|call|the|of|any(?= \w))){0,3} `;

/** The value whose pattern the rule asks for. Of two values, rejecting one asks for the other. */
function oneOf(values: Record<string, RegExp>): Claim {
  return (text) => {
    const names = Object.keys(values);
    const asked = Object.entries(values).flatMap(([value, { source }]) => {
      if (new RegExp(`${REJECTED}(?:${source})`).test(text)) return names.filter((other) => other !== value);
      return new RegExp(source).test(text) ? value : [];
    });
    return new Set(asked).size === 1 ? asked[0] : undefined;
  };
}

function yesOrNo(thing: RegExp): Claim {
  const isRefused = new RegExp(
    `${REJECTED}(?:${thing.source})|(?:${thing.source}):? (?:no|none|never|false|off|omitted)\\b`,
  );
  return (text) => {
    if (isRefused.test(text)) return 'no';
    return thing.test(text) ? 'yes' : undefined;
  };
}

function asksFor(thing: RegExp): Claim {
  return (text) => (yesOrNo(thing)(text) === 'yes' ? 'yes' : undefined);
}

function forbids(thing: RegExp): Claim {
  const pattern = new RegExp(`${REJECTED}(?:${thing.source})`);
  return (text) => (pattern.test(text) ? 'yes' : undefined);
}

/** The one number that the patterns capture. */
function numberIn(...patterns: RegExp[]): Claim {
  return (text) => {
    const numbers = new Set(
      patterns.flatMap((pattern) => Array.from(text.matchAll(pattern), ([, number]) => number)),
    );
    return numbers.size === 1 ? [...numbers][0] : undefined;
  };
}

function about(subject: RegExp, claim: Claim): Claim {
  return (text) => (subject.test(text) ? claim(text) : undefined);
}

const INDENTATION =
  /\bindent|\btabs?\b.*\bspaces?\b|\bspaces?\b.*\btabs?\b|^(?:always )?use (?:tabs|\d spaces)\W*$/;

export const TOPICS = {
  indent: about(
    INDENTATION,
    oneOf({ tabs: /\btabs?\b(?! (?:width|size))/, spaces: /(?:\d[ -])?\bspaces?\b/ }),
  ),
  'indent-width': about(INDENTATION, numberIn(/\b([248])[ -]spaces?\b/g)),
  'line-length': about(
    /\bline[ -](?:length|width|limit)|\bprint ?width|\blines? (?:\w+ ){0,4}\d+ (?:char|col)|(?:char(?:acter)?s?|columns?) (?:per |a |max )?line|column limit/,
    numberIn(/(?<![\w.~])(\d{2,3})\b(?! lines)/g),
  ),
  quotes: oneOf({ single: /\bsingle[ -]quote|quotes: single/, double: /\bdouble[ -]quote|quotes: double/ }),
  semicolons: yesOrNo(/(?<!(?:before|after|around|commas and) )\bsemi-?colons\b|(?<=with a )semicolon/),
  'trailing-commas': yesOrNo(/\btrailing commas?/),
  'sorted-imports': asksFor(
    /\b(?:sort|alphabeti[sz]e) (?:all |your )?imports|imports (?:\w+ ){0,2}(?:sorted|alphabeti)/,
  ),
  'strict-types': asksFor(
    /^(?:always )?(?:use|enable) (?:\w+ ){0,2}strict (?:mode|typescript|type checking)(?! and| with| in generated)/,
  ),
  'no-any': forbids(/any(?: types?\b|$|[.,;)]| [-–—(]| (?:in|as|or|and)\b)/),
  'no-console': forbids(/console(?:\.log|\.\*| (?:log|statement))/),
  'no-var': forbids(/var\b/),
  'no-debugger': forbids(/debugger\b/),
  'prefer-const': asksFor(/\b(?:prefer|use) const\b(?! (?:assert|enum|object|arrow))/),
  'strict-equality': asksFor(/\b(?:use|prefer) ===|strict equality/),
  'no-unused': forbids(/unused (?:imports?|variables?|vars|locals)/),
  'no-non-null': forbids(/non-null assertion/),
  'type-imports': asksFor(/\b(?:use|prefer|with) import type\b|\btype(?:-only)? imports/),
  'no-default-export': forbids(/default exports?/),
  'return-types': asksFor(/\bexplicit return types?/),
  braces: asksFor(/\buse (?:curly )?braces/),
  'no-wildcard-import': forbids(/(?:wildcard|star) imports?/),
  'no-bare-except': forbids(/(?:a )?bare except/),
  'no-print': forbids(/print(?:\(\)| statements?)/),
  'no-mutable-default': forbids(/mutable default/),
  'type-hints': about(/\b(?:all|every|always|required?)\b/, asksFor(/\btype (?:hints|annotations)/)),
  'no-unwrap': forbids(/\.?unwrap\b/),
  'no-unsafe': forbids(/unsafe(?: code| blocks?|\W*$)/),
} satisfies Record<string, Claim>;

export type Topic = keyof typeof TOPICS;
