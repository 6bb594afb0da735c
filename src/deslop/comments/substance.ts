import { anyOf, unionOf } from '../../core/patterns.ts';

const REASON = anyOf(
  /\b(?:because|since|so|therefore|hence|thus|otherwise|unless|until|although|though|but|however|instead|rather)\b/,
  /\b(?:despite|even (?:if|when|though)|due to|why|in order|in case|as (?:it|they|we|per))\b/,
  /\bto (?:avoid|prevent|ensure|allow|keep|make|stop|support|match|preserve|reduce|force|work)\b/,
  /\b(?:(?:avoid|prevent)s?|ensures|(?:needed|required) (?:for|by|to)|requires|assum\w+|best[- ]effort)\b/,
  /\b(?:workaround|hack|intentional\w*|deliberate\w*|on purpose|unsafe|races?|deadlock\w*|idempotent)\b/,
  /\bfor (?:now|safety|security|performance|speed|clarity|(?:\w+ )?compat\w*)\b/,
);

const CONTRACT =
  /\b(?:never|inclusive|exclusive|in[- ]place|(?:\d|zero|one)-(?:based|indexed)|default(?=[:=] ?\d)|if any(?! \w))/i;

const NOTE = anyOf(
  /\b(?:fixme|xxx|tbd|wip|bug|nb|important|caution|careful|beware|invariant|uncomment)\b/,
  // In "Save the note" it is a thing that the program handles.
  /(?<!\b(?:the|a|new|each) )\b(?:todo|note)\b|\b(?:todo|note)[:(]/,
  /\b(?:(?:warning|security|examples?|usage):|for example|(?<!\bto )see\b|(?:cf|e\.g|i\.e|eg|ie|etc)\b)/,
  /[?!]\s*$/,
);

const REFERENCE =
  /:\/\/|\bwww\.|#\d|\b[A-Z]+-\d+\b|\bRFC ?\d|§|\b\w+\.(?:md|txt|html|pdf)\b|\bv?\d+\.\d+|@\w/;

const UNIT = anyOf(
  /\b(?:(?:milli|micro|nano)?sec(?:ond)?s|millis|[mnµ]s|minutes|mins|hours|days|weeks|months|years|utc)\b/,
  /\b(?:(?:kilo|mega|giga)?bytes|bits|[kmgt]i?b|pixels|px|percent(?:age)?|degrees|radians|celsius|kelvin)\b/,
  /\b(?:(?:centi|milli|kilo)?met(?:er|re)s|[ck]m|kg|[km]?hz|cents|dollars|usd|eur)\b/,
  /\d ?(?:[%°]|(?:[smhdx]|ms|px|[kmg]i?b|sec|second|min|minute|hour|day|week|byte|bit)\b)/,
);

const DRAWING = /[│┃┌┐└┘├┤┬┴┼╔╗╚╝║←→↑↓⇒▲▼]|[-=]>|<-|\+-{2}|\|.*\||\S {3,}\S|\^/;

const LIMIT = anyOf(
  /\b(?:must|always|only|cannot|can't|won't|don't|do not|may|might|could|would|needs?|safe\w*|even)\b/,
  /\b(?:before|after|(?<!\bthe |^)(?:first|last)|once|again|still|(?<!\bif .*)already(?! exist)|yet|at (?:least|most))\b/,
  /\b(?:defaults? (?:to|is)|default(?=[:=])|optional(?:ly)?|deprecated|legacy|sorted|^(?:a )?set of)\b/,
);

const SUBSTANCE = unionOf('im', REASON, CONTRACT, NOTE, UNIT);

/** Whether the text holds what code cannot: a reason, a contract, a task, a link, a unit or a drawing. */
export function hasSubstance(text: string): boolean {
  return SUBSTANCE.test(text) || REFERENCE.test(text) || DRAWING.test(text);
}

/** The word that may set an order or a limit, such as "first" or "only". Narration uses such words too. */
export function limitIn(text: string): string | undefined {
  return LIMIT.exec(text)?.[0];
}

export function isUnit(word: string): boolean {
  return UNIT.test(word);
}

/** Whether the text is words and names alone, with no formula, path, list, label or aside. */
export function isPlainProse(text: string): boolean {
  return !/[=<>+*%&|~;:[\]{}\\]|\((?!\))|\s[-–]\s|—|\/(?:\s|$)|(?:^|\s)[./]\w|\w\.[a-z]+\b(?![(_])|[.!?]\s+\S/.test(
    text,
  );
}
