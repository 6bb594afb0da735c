import { anyOf } from '../../core/patterns.ts';

const TO_REQUESTER = anyOf(
  /\bas you (?:requested|asked(?: for)?|wanted|suggested|mentioned|specified)|\byou (?:asked for|requested)/,
  /\bas (?:requested|discussed|instructed)(?: (?:in|during) (?:the )?(?:code |PR )?review)?(?=\s*(?:$|[,.:;)!]))/,
  /\b(?:as )?per (?:your (?:request|instructions?|feedback|suggestion)|(?:the )?user's request)/,
  /\b(?:(?:as )?per|based on|addressing|addresses|to address) (?:the )?(?:your|(?:code |PR )?review(?:er)?|PR) (?:feedback|comments?)/,
  /\b(?:hope (?:this|that) helps|let me know if\b.*)|^(?:sure|certainly|of course)[,!]/,
  /\bhere(?:'s| is) (?:the|your|an?) (?:updated|fixed|new|complete|corrected|revised|refactored)/,
  /^(?:(?:wait|actually|hmm|ok(?:ay)?|now),? )*let me\b|^(?:add|change|update) this(?: (?:line|import))?$/,
  /^in a real(?:-world)? (?:app\w*|implementation|system|project),? (?:you|we)\b/,
  /\bI(?:'ve| have) (?:now |also |just )?(?:added|updated|changed|removed|fixed|refactored|modified|implemented|renamed|replaced)/,
);

/** How the code was before, or a mention of the change itself. "Previously seen ids" is about data, and is not meant. */
const HISTORY = anyOf(
  /(?<=^|[.;:(—-] ?)(?:previously|originally|formerly)(?:,| (?:this|we|it|the|these|they|there|was)\b)/,
  /\b(?:this(?: (?:code|function|method|test))?|we) (?:used to (?!determine|check)|(?:was |were )?(?:previously|originally) )\w+/,
  /\bthe (?:old|previous|original) (?:code|implementation|logic|approach) (?:was|did|had|would|\w+ed)\b/,
  /\b(?:(?:added|introduced|changed|fixed|removed) in|before|prior to) this (?:PR|pull request|change|fix|refactor)\b/,
  /\b(?:as (?:suggested|requested) by the reviewer|per (?:code )?review(?=[,.:;)]|$))/,
);

const ELISION =
  /^(?:\.{3}|…)? ?\(?(?:(?:the )?rest of (?:the |your )?\w+|(?:existing|previous|remaining|other) (?:code|methods|imports|logic))(?: (?:remains?|stays?|is|are))?(?: (?:the same|unchanged|as before|here))?\)? ?(?:\.{1,3}|…)?$/i;

const CHANGED =
  'added|updated|changed|modified|fixed|refactored|removed|deleted|renamed|replaced|moved|switched|simplified';
const OF_CHANGE = new RegExp(
  [
    String.raw`^(?:${CHANGED}|new|change)(?::| [-–—]) `,
    String.raw`^(?:${CHANGED}) (?:this|the|an?|old|unused|redundant|duplicate|missing|support|error handling|validation)\b`,
    String.raw`^(?:updated|changed|modified|refactored|switched|simplified) to (?:use|return|handle|support|include|accept|be)\b`,
    String.raw`^(?:refactored|simplified|reformatted) for (?:better )?(?:readability|clarity)`,
    String.raw`^(?:changed|renamed|updated|increased|decreased|reduced|switched) (?:\w+ ){0,2}?from\b`,
    String.raw`^(?:(?:this|it|we) )?now (?:uses|returns|handles|supports|accepts|includes|takes|using)\b`,
    String.raw`^(?:new(?:ly added)?|added|updated|changed|unchanged) (?:code|line|function|method|import|implementation)$`,
    String.raw`^(?:no changes? (?:needed )?here|newly added)$`,
  ].join('|'),
  'i',
);

/** Ticks and arrows that point a reader of the diff to a line. */
const POINTER = /^(?:[\p{Extended_Pictographic}\uFE0F←]|<-+| )+/u;

export interface Talk {
  /** Whom or what the comment is about, in place of the code. */
  about: 'requester' | 'change';
  /** What else it says. */
  rest: string;
}

export function talkIn(text: string): Talk | undefined {
  const sentence = text.trim().replace(/\s+/g, ' ').replace(POINTER, '');
  if (ELISION.test(sentence) && /\.{3}|…|same|unchanged|before/.test(sentence))
    return { about: 'requester', rest: '' };
  const about = TO_REQUESTER.test(sentence) ? 'requester' : 'change';
  if (about === 'change' && !OF_CHANGE.test(sentence)) return undefined;
  const rest = sentence.replace(new RegExp(TO_REQUESTER, 'gi'), '').trim().replace(OF_CHANGE, '');
  return {
    about,
    rest: rest.replace(/^note:|\b(?:to fix )?(?:the |a )?bug$|\(\)|^[\s,.:;!-]+|[\s,.:;!-]+$/gi, ''),
  };
}

/** The words with which a comment, anywhere in its text, turns from the code to the change or the conversation. */
export function asideIn(text: string): string | undefined {
  const whole = text.trim().replace(/\s+/g, ' ');
  const [, ...later] = whole.split(/(?<=[.!;]) (?=[A-Z])/);
  const found = [
    HISTORY.exec(whole),
    ...later.map((sentence) => TO_REQUESTER.exec(sentence) ?? OF_CHANGE.exec(sentence)),
  ];
  return found.find((match) => match !== null)?.[0].replace(/[\s,:–—-]+$/, '');
}
