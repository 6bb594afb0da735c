import type { Comment } from '../../syntax/comments/index.ts';
import { followsCloser, opensBlock } from '../../syntax/comments/layout.ts';
import { isDocComment } from '../../syntax/comments/read-docs.ts';
import { isPlainDoc } from '../../syntax/comments/doc-conventions.ts';
import { subjectOf, type Subject } from '../../syntax/comments/subject.ts';
import type { Source } from '../../syntax/source.ts';
import { isTestPath } from '../../conventions/tests.ts';
import { isAction } from './actions.ts';
import { disagreesWith } from './contradiction.ts';
import { speaksThroughGrammar } from './relations.ts';
import { addsNothing, backdropOf, overlapOf } from './restatement.ts';
import { hasSubstance, isPlainProse } from './substance.ts';
import { wordsIn } from './words.ts';

/** A comment either says only what its code says, or tells the same story with a few words of its own. */
export type Verdict = { kind: 'restates' } | { kind: 'narrates'; added: string[] };

const MOST_WORDS = 14;
/** A longer sentence may relate words of the code in a way that the code does not. */
const MOST_WORDS_REMOVED = 10;

/** Test conventions, which mark the parts of a test and describe nothing. */
const TEST_PHASE =
  /^(?:arrange|act|assert|given|when|then)\b(?:$|\s*[:&/+,-]| and )|^(?:setup|execute|verify)$/i;

const END_LABEL =
  /^end (?:of )?(?:the )?(?:if|else|for|while|switch|try|loop|function|method|class)(?: \w+)?$/i;

/** Endings that sound like a reason and hardly give one. A comment that has one is at most reported. */
const STOCK_ENDING =
  /,? (?:(?:and )?(?:false|true) otherwise|for (?:later use|use (?:in|by) other \w+)|to indicate success\w*(?: \w+)?|if it (?:doesn't|does not) (?:already )?exist)$/i;

/** "We are in a loop" tells what holds at this point, not what the code does. */
const STATES_FACT = /^(?:we(?: are|'re| have)|this is|it(?: is|'s)|at this point)\b/i;

/** Names the situation that a branch or a test is about, which its reader would otherwise have to work out. */
const NAMES_CASE = /^(?:no|not|missing|empty|invalid|unknown)\b/i;

/** Only a comment can say what a pause waits for. */
const PAUSE = /sleep|\bdelay\(|setTimeout|waitForTimeout/i;

/** How many words of its own a comment may have and still be reported. In a test they name the scenario. */
export function mostAddedIn({ path }: Source): number {
  return isTestPath(path) ? 0 : 2;
}

/** One word above statements or entries is a name for them, which a reader skims by. */
function namesParagraph(sentence: string, comment: Comment, { role }: Subject): boolean {
  return (
    role !== 'declaration' &&
    comment.outer.start === comment.start &&
    comment.placement === 'alone' &&
    !sentence.includes(' ')
  );
}

/** Without a gap above it, a heading in a list also ends the group before it. */
function dividesList(source: Source, comment: Comment, { role, end }: Subject): boolean {
  if (comment.placement !== 'alone' || (role !== 'member' && role !== 'element')) return false;
  const above = comment.firstLine - 1;
  if (source.lines.isBlank(above) || opensBlock(source, above) || comment.outer.start !== comment.start)
    return false;
  return /^\s*[\w"'[]/.test(source.lines.textOf(source.lines.lineAt(end) + 1));
}

/** Beside a line of a test, anything but a command says why the value is what it is. */
function explainsExpectation({ path }: Source, { placement }: Comment, sentence: string): boolean {
  const [opening = ''] = wordsIn(sentence);
  return (
    placement === 'trailing' && isTestPath(path) && (!isAction(opening) || /(?:[^s]s|ed|ing)$/.test(opening))
  );
}

/** Weighs a comment's words, or `text` in their place, against the code that it describes. */
export function verdictOn(source: Source, comment: Comment, text = comment.text): Verdict | undefined {
  const whole = text
    .trim()
    .replace(/\s+/g, ' ')
    .replace(/^(?:first|next),? (?=we )|^(?:first|next), |(?:\.+|:)$/gi, '');
  const sentence = whole.replace(STOCK_ENDING, '');
  if (
    sentence.split(' ').length > MOST_WORDS ||
    hasSubstance(sentence) ||
    TEST_PHASE.test(sentence) ||
    STATES_FACT.test(sentence)
  )
    return undefined;
  if (END_LABEL.test(sentence) && followsCloser(source, comment)) return { kind: 'restates' };
  const subject = subjectOf(source, comment);
  if (!subject || isDocComment(source, comment) || isPlainDoc(source, comment, subject)) return undefined;
  if (PAUSE.test(source.lines.textOf(source.lines.lineAt(subject.start)))) return undefined;
  if (namesParagraph(sentence, comment, subject) || explainsExpectation(source, comment, sentence))
    return undefined;
  const backdrop = backdropOf(source, comment, subject);
  if (speaksThroughGrammar(sentence, backdrop.code) || disagreesWith(sentence, backdrop.code))
    return undefined;
  const overlap = overlapOf(sentence, backdrop);
  const isAttached =
    comment.placement === 'trailing' || source.lines.lineAt(subject.start) === comment.lastLine + 1;
  if (
    addsNothing(overlap) &&
    sentence === whole &&
    isPlainProse(sentence) &&
    sentence.split(' ').length <= MOST_WORDS_REMOVED &&
    isAttached &&
    !NAMES_CASE.test(sentence) &&
    !dividesList(source, comment, subject)
  ) {
    return { kind: 'restates' };
  }
  const { shared, added, opensWithAction } = overlap;
  const narrates =
    shared > 0 && added.length <= Math.min(opensWithAction ? shared : shared - 1, mostAddedIn(source));
  const isValueNote = comment.placement === 'trailing' && !isPlainProse(sentence);
  return narrates && isAttached && !isValueNote ? { kind: 'narrates', added } : undefined;
}
