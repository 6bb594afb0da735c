const SECTION_HEADING = /^\s*(?:#+ )?(?:Args|Arguments|Parameters|Params|Returns?):?\s*$|^\s*-{3,}\s*$/gm;
const XML_TAG =
  /<\/?(?:summary|returns|value|param|typeparam|p|c|code)>|<(?:(?:type)?param(?:ref)? name|see cref)="(\w+)" ?\/?>/g;
const TAG = /[@\\](?:param(?:\[\w+\])?|returns?|brief|description)\b(?: \{(\w+)\})?|:(?:param|returns?)\b:?/g;
const INLINE_TAG = /\{@(?:link|code) #?([\w.]+)\}|\[`?([\w.]+)`?\]/g;
const ENTRY_NAME = /^[ \t*-]*`?(\$?\w+)`?(?: \((\w+)\))?(?::| [-–—]) /gm;

/** A doc comment's sentences, one to a line, without the markup that names parameters and results. */
export function proseOfDoc(text: string): string {
  return text
    .replace(SECTION_HEADING, '')
    .replace(XML_TAG, ' $1 ')
    .replace(INLINE_TAG, '$1$2')
    .replace(TAG, '\n$1 ')
    .replace(ENTRY_NAME, '$1 $2 ')
    .replace(/^\s*[-–—] /gm, '')
    .replace(/\.(?=\s|$)/g, '\n')
    .replace(/[ \t]+/g, ' ');
}
