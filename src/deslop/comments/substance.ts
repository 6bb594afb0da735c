const REASON =
  /\b(?:because|since|so|therefore|hence|thus|otherwise|unless|until|although|though|but|however|instead|rather|despite|even|due|why|in order|in case|as (?:it|they|we|per)|to (?:avoid|prevent|ensure|allow|keep|make|stop|support|match|preserve|reduce|force|work)|(?:avoid|prevent)s?|ensures|needs?|needed (?:for|by|to)|required (?:for|by|to)|requires|workaround|hack|intentional\w*|deliberate\w*|on purpose|for (?:now|safety|security|performance|speed|clarity|\w+ compat\w*|compat\w*)|fallback|best[- ]effort|assum\w+|safe\w*|unsafe|races?|deadlocks?|idempotent)\b/i;

const CONSTRAINT =
  /\b(?:must|never|always|only|cannot|can't|won't|don't|do not|may|might|could|would|before|after|(?<!\bthe )(?:first|last)|once|again|still|already|yet|at (?:least|most)|inclusive|exclusive|defaults? (?:to|is)|default(?=[:=])|optional(?:ly)?|deprecated|legacy|sorted|in[- ]place|\w+-(?:based|indexed)|if any(?! \w)|^(?:a )?set of)\b/i;

const NOTE =
  /\b(?:todo|fixme|xxx|tbd|wip|bug|note|nb|important|warning:|caution|careful|beware|security:|invariant|see|cf|e\.g|i\.e|eg|ie|etc|example|usage|uncomment)(?!\w)|\?\s*$|!\s*$/im;

const REFERENCE =
  /:\/\/|\bwww\.|#\d|\b[A-Z]+-\d+\b|\bRFC ?\d|§|\b\w+\.(?:md|txt|html|pdf)\b|\bv?\d+\.\d+|@\w/;

const UNIT =
  /\b(?:(?:milli|micro|nano)?sec(?:ond)?s|millis|[mnµ]s|minutes|mins|hours|days|weeks|months|years|(?:kilo|mega|giga)?bytes|bits|[kmgt]i?b|pixels|px|percent(?:age)?|degrees|radians|(?:centi|milli|kilo)?met(?:er|re)s|[ck]m|kg|[km]?hz|cents|dollars|usd|eur|utc|celsius|kelvin)\b|\d ?(?:[%°]|(?:[smhdx]|ms|px|[kmg]i?b|second|minute|hour|day|week|byte|bit)\b)/i;

const DRAWING = /[│┃┌┐└┘├┤┬┴┼╔╗╚╝║←→↑↓⇒▲▼]|[-=]>|<-|\+-{2}|\|.*\||\S {3,}\S|\^/;

/** These patterns know English alone, so text in another script may hold anything. */
const OTHER_SCRIPT = /(?![A-Za-z])\p{L}/u;

/** Whether the text holds what code cannot: a reason, an order, a task, a link, a unit or a drawing. */
export function hasSubstance(text: string): boolean {
  return [REASON, CONSTRAINT, NOTE, REFERENCE, UNIT, DRAWING, OTHER_SCRIPT].some((pattern) =>
    pattern.test(text),
  );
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
