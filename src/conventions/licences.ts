import { anyOf } from '../core/patterns.ts';

const LICENCE = anyOf(
  /\bcopyright\b|©|\(c\) ?\d{4}|\bSPDX-|@licen[sc]e|all rights reserved|版权|版權|著作権|许可证/,
  /licen[sc]ed (?:under|to|as)|^\W*licen[sc]e\s*$|\blicen[sc]e(?:\s*:| file| at\b)/,
  /\b(?:MIT|BSD|ISC|Apache|[AL]?GPL|MPL|Public)\b.{0,20}\blicen[sc]e/,
  /\bthe\b[\w .-]{0,20}\blicen[sc]e\b(?! (?:key|check|header))/,
  /permission is hereby|permission to use|redistribution and use|\bwithout (?:any )?warrant/,
  /free software|public domain|proprietary|confidential/,
);

/** Whether the text is a licence or a notice of copyright, or names one. */
export function isLegalText(text: string): boolean {
  // A licence's name may wrap.
  return LICENCE.test(text) || LICENCE.test(text.replace(/\s+/g, ' '));
}
