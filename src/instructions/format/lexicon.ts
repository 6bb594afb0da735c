import { wordSet } from '../../core/text.ts';

/** Verbs that open an instruction. */
export const VERBS = wordSet(`
  accept activate add address adhere adopt aim align allow annotate answer append apply archive ask assert assign assume
  attach audit avoid await back base batch begin branch break build bump bundle cache call capture catch check
  choose cite clean clear close collect combine comment commit compare compile compress configure confirm consider
  consult convert copy cover create declare default defer define delegate delete deploy derive describe design
  disable discuss document drop edit emit enable encode encrypt end enforce ensure escape examine exclude explain export
  expose express extend extract fail favor favour fetch file fill find finish fix flag focus follow format
  generate get give group guard handle hash hide hold implement import include indent initialize inject inline
  inspect install introduce investigate invoke isolate keep label leave let limit link lint list load locate lock log look maintain make
  manage mark match measure mention merge migrate minimize mirror mock modify monitor move name normalize notify
  omit open optimize order organise organize parse pass pick pin place prefer prefix prepare preserve print prevent propose
  prioritize profile protect provide publish pull push put quote raise reach read rebase rebuild record redact reduce reproduce rerun retain
  refactor reference refresh regenerate register reject release rely remove rename render replace reply report
  request require reserve reset resolve respect respond restart restore restrict return reuse revert review
  rewrite roll rotate route run sanitise sanitize save scan schedule scope search send separate serve set ship show
  sign sort specify split squash stage start state stick stop store structure stub style submit suggest summarize surface sync tag take tell
  test throw track translate treat trim turn type update upgrade upload use validate verify version wait watch
  wrap write
`);

/** "Test files are…" and "Release notes come from…" open with a noun that could be a verb. */
export const OPENS_WITH_NOUN =
  /^\S+ (?:(?!(?:the|an?|all|any|every|that|which|what|sure|you|we|they)\b)\S+ ){0,3}(?:is|are|was|were|has|have|must|should|will|can|may|lives?|goes|comes?|stays?|belongs?|happens?|runs)\b/;

/** "Log files rotate…" and "Cache keys include…" do too, before a verb that could be a command. */
export const PLURAL_THEN_VERB =
  /^\S+ [a-z]+[^su\W]s (?:include|contain|use|rotate|expire|follow|require|depend)\b/;

/** A step, and a command that is safe or meaningful only after it. */
export const STEP_PAIRS: [first: RegExp, then: RegExp][] = [
  [/^(?:ask|confirm|back up)\b/, /^(?:run|drop|delete|remove|reset|deploy|apply|push|publish|migrate)\b/],
  [
    /^(?:validate|check|verify|wrap|catch)\b/,
    /^(?:return (?!early)|roll|throw|raise|reject|fail|report|stop|fix|revert)/,
  ],
  [/^treat\b.*\b(?:special|different|exception)/, /./],
];

/** Words that may come before the verb. */
export const ADVERBS = wordSet('always please only explicitly just strictly carefully regularly');

/** Words that carry no subject. */
export const FUNCTION_WORDS = wordSet(`
  a about above across after against all always an and any are as at avoid be because been before below between
  but by can could did do does don't during each every for from had has have how if in inside into is may more
  most must never new no not of on one only or our out over own per please rather shall should so than that the
  through to under until up use using via was we were what when whenever where whether which while who will with
  within without would you your
`);

/** A clause with one of these leans on what came before it. */
export const REFERS_BACK =
  /\b(?:it|its|itself|they|them|their|this(?! (?:repo|repository|monorepo|project|codebase)\b)|these|those|such|same|also|too|instead|otherwise|then|there|here|both|either|neither|again|afterwards?|later|next|first|finally|still|else|others?|another|ones|(?:an?|the|each|every|any)(?: \w+)? one|former|latter|above|rest|remaining|so|likewise|similarly|the (?:result|output)s?|that(?=\W*$)|(?:do|does|for|of|in|to|with|after|from|on|use) that)\b/;

/** A clause that opens like this continues the sentence before it, and is no rule of its own. */
export const CONTINUES =
  /^(?:it|its|they|their|this|that|these|those|so|then|otherwise|instead|and|or|but|because|why|reason|rationale|note|see|if (?:so|not)|same|both)\b/;

/** A clause with one of these may narrow the one before it. */
export const NARROWS = /\b(?:only|unless|except|if|when|whenever|where|until|may|can|rather)\b/;

export const CONDITION =
  /^(?:when|whenever|if|before|after|for|in|on|while|during|once|unless|where|to|with|within|inside|under|at|as|by default)\b/;

export const OBLIGATION = /\b(?:must|should|shall|never|always|ought to|ha(?:ve|s) to|needs? to)\b/;

export const PROHIBITION = /\b(?:never|not|don't|avoid|(?<!with )no)\b/;

/** An exception or an example that says what it is. */
export const ANNOUNCED =
  /^(?:(?:one |the (?:only |one |sole )?)?exceptions?(?::|,| is\b| are\b| [-–—])|examples?:|for (?:example|instance)\b|e\.g\.|except\b)/;

/** The plainest way to announce one. */
export const LABELLED = /^(?:exception|example)s?:/;

/** What may be an exception, in looser words. */
export const CONTRAST = /^(?:however|though|alternatively|in particular|specifically)\b/;
