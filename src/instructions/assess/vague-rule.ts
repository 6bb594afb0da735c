import { wordSet } from '../../core/text.ts';
import { isDirective, type Statement } from './statements.ts';
import { findingAt, type AssessFinding } from './survey.ts';

/** Praise that no one could check. */
const QUALITIES = wordSet(`
  clean cleanly good well best better proper properly appropriate appropriately readable readability maintainable
  maintainability quality high-quality elegant efficient efficiently robust scalable scalability performant careful
  carefully thorough thoroughly meaningful descriptive clear clearly clarity sensible sense correct correctly gracefully
  idiomatic well-structured well-organized well-documented well-tested well-written professional nice tidy wisely
  adequate optimal reliable secure modular reusable understandable mindful judgment judgement effectively
  performance security simple simplicity cleverness great
`);

/** Words that fit any project. A rule with one word from outside these lists may be about something. */
const GENERAL = wordSet(`
  a an the and or of to for in on with that is are be it as at all any your you our always should must please try when
  where possible necessary needed throughout everywhere times very sure make mind so about not do don't never
  write writing keep use using follow following ensure maintain implement apply add handle strive aim adhere produce
  create provide prioritize prioritise focus optimize optimise consider think pay attention practice practices test
  code coding codebase software solutions things everything work changes standards standard principles patterns
  conventions industry common modern general development programming engineering design high easy read understand
  error errors handling edge cases exceptions names naming name variable variables function functions
  structure structured organized organization documentation documented tests testing tested logging
  favor favour prefer over job concise consistent self-documenting testable technical accurate
`);

function isEmptyPhrase(text: string): boolean {
  // The name in "Follow Rust best practices" adds nothing that the code does not show.
  const words =
    text
      .replace(/(?<= )[A-Z][\w.+#]*(?= best practices)/, '')
      .toLowerCase()
      .match(/[^\s,.;:!&*_]+/g) ?? [];
  return (
    words.some((word) => QUALITIES.has(word)) &&
    words.every((word) => QUALITIES.has(word) || GENERAL.has(word))
  );
}

/** A directive made only of praise and general words, such as "Write clean code". */
export function findVagueRule(statement: Statement): AssessFinding[] {
  const { plain, label, isLead, isStep, item } = statement;
  // Under a parent bullet or a particular label, the words take their subject from there.
  const hasSubject =
    item?.parent || (label && !isEmptyPhrase(`good ${label.replace(/important|note|rule/i, '')}`));
  // "Entries must:" goes on in lower case, and "Test edge cases thoroughly" does say what to do.
  const saysMore =
    (statement.leads.length > 0 && /^[a-z]/.test(plain)) || /^test (?:error|edge)/i.test(plain);
  if (
    isLead ||
    saysMore ||
    (isStep && statement.leads.length > 0) ||
    hasSubject ||
    !isDirective(statement) ||
    !isEmptyPhrase(plain)
  )
    return [];
  const message = 'This gives an agent nothing to act on. Say what to do in this project, or delete it.';
  return [findingAt(statement, 'vague-rule', message)];
}
