import type { Span } from '../../core/edits.ts';
import { Lines } from '../../core/lines.ts';
import { unparsable, type Parser } from '../../syntax/source.ts';
import { parse } from './parse.ts';
import { syntax } from './syntax.ts';

const ATTRIBUTES = String.raw`(?:"[^"]*"|'[^']*'|[^"'>])*`;

/** Only a script at the top level is the component's own, so comments and other elements are passed over whole. */
const TOP_LEVEL = new RegExp(
  [
    String.raw`<!--[^]*?-->`,
    String.raw`(?<=^[ \t]*|</(?:script|template|style)>[ \t]*)(?<opening><script\b${ATTRIBUTES}>)(?<code>[^]*?)</script\s*>`,
    String.raw`^<(?!script\b)(?<tag>[\w:.-]+)(?![\w:.-])${ATTRIBUTES}(?<!/)>(?:.*</\k<tag>>|[^]*?^</\k<tag>>)`,
  ].join('|'),
  'gm',
);

const LANGUAGE_OF_ATTRIBUTE: Record<string, string> = {
  js: 'javascript',
  jsx: 'javascript',
  javascript: 'javascript',
  module: 'javascript',
  ts: 'typescript',
  typescript: 'typescript',
  tsx: 'tsx',
};

function scriptBlocksOf(text: string): (Span & { lang: string })[] {
  return Array.from(text.matchAll(TOP_LEVEL)).flatMap(({ index, groups: { opening, code = '' } = {} }) => {
    if (!opening) return [];
    const attribute = (name: string): string | undefined =>
      new RegExp(String.raw`\s${name}=["']?(?:text/)?([^\s"'>]+)`).exec(opening)?.[1];
    const start = index + opening.length;
    return { start, end: start + code.length, lang: attribute('lang') ?? attribute('type') ?? 'js' };
  });
}

/** A component offers its props, events and exposed names without exporting them. */
const isPublic: typeof syntax.docs.isPublic = (source, head, node) =>
  /^(?:TS\w+Signature\w*|Object(?:Property|Method))$/.test(node.type) ||
  /\bdefine[A-Z]\w*[<(]|\$props\(/.test(head) ||
  source.text.includes('defineExpose') ||
  syntax.docs.isPublic?.(source, head, node);

const componentSyntax: typeof syntax = {
  ...syntax,
  docs: { ...syntax.docs, isPublic },
  snippetFrames: ['ts', 'tsx'].flatMap((lang) =>
    syntax.snippetFrames.map(
      ([before, after]) => [`<script lang="${lang}">\n${before}`, `${after}\n</script>`] as const,
    ),
  ),
};

/**
 * Reads a file of markup and script blocks as the script that the blocks make up, at the file's own offsets.
 * `namesIn` gives the names that a word of the markup may stand for, apart from itself.
 */
export function componentParser(namesIn: (word: string) => string[]): Parser {
  return (file) => {
    const { text } = file;
    const blocks = scriptBlocksOf(text);
    const foreign = blocks.find(({ lang }) => !Object.hasOwn(LANGUAGE_OF_ATTRIBUTE, lang));
    if (foreign) return unparsable(`its script is written in ${foreign.lang}`);
    const languages = blocks.map(({ lang }) => LANGUAGE_OF_ATTRIBUTE[lang]);
    const language = ['tsx', 'typescript'].find((name) => languages.includes(name)) ?? 'javascript';

    const parts = [...blocks, undefined].map((block, at) => ({
      markup: text.slice(blocks[at - 1]?.end ?? 0, block?.start),
      code: block ? text.slice(block.start, block.end) : '',
    }));
    const script = parse({
      ...file,
      language,
      text: parts.map(({ markup, code }) => markup.replace(/[^\r\n]/g, ' ') + code).join(''),
    });
    if (script.family === 'unparsable') return script;

    const markup = parts.map((part) => part.markup).join('\0');
    const words = new Set(markup.match(/[\p{ID_Continue}$]+(?:-\w+)*/gu));
    const names = new Set([...words].flatMap((word) => [...word.split('-'), ...namesIn(word)]));
    return {
      ...script,
      text,
      lines: new Lines(text),
      syntax: componentSyntax,
      markup: { text: markup, names },
    };
  };
}
