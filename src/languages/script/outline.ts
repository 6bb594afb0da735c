import { SLASHES } from '../../syntax/outline/comments.ts';
import { isMarkedPublic, type Dialect } from '../../syntax/outline/dialect.ts';
import type { DeclaredName, FileOutline } from '../../syntax/outline/model.ts';

const EXPORT_LIST =
  /^(?:export\s+(?:type\s+)?|module\.exports\s*=\s*)\{([^{}]*)\}(?:\s*from\s*['"]([^'"\n]+))?/gm;
const EXPORT_ALL = /^export\s+(?:type\s+)?\*(?:\s+as\s+[\w$]+)?\s+from\s*['"]([^'"\n]+)/gm;
const DEFAULT_NAME = /^(?:export default|module\.exports =) ([\w$]+);?$/m;

/** Adds what JavaScript says apart from its declarations: export lists and re-exports. */
function addScriptFacts(outline: FileOutline, text: string): void {
  const declared = new Map(
    outline.declarations.filter(({ isMember }) => !isMember).map((own) => [own.name, own]),
  );
  const publish = (local: string, name: string): DeclaredName => {
    const own = declared.get(local);
    if (own && local === name) return Object.assign(own, { isPublic: true });
    const passedOn = { name, kind: own?.kind ?? 'value', isPublic: true, isMember: false, isDefault: false };
    outline.declarations.push({ ...passedOn, doc: own?.doc, size: own?.size ?? 0 });
    return outline.declarations.at(-1) as DeclaredName;
  };
  for (const [, list = '', from] of text.matchAll(EXPORT_LIST)) {
    if (from) outline.reexports.push(from);
    for (const item of list.replace(/\/\/.*/g, '').split(',')) {
      const [, local, alias] = /^(?:type\s+)?([\w$]+)(?:\s+as\s+([\w$]+))?/.exec(item.trim()) ?? [];
      if (local)
        publish(local, alias && alias !== 'default' ? alias : local).isDefault ||= alias === 'default';
    }
  }
  for (const [, from = ''] of text.matchAll(EXPORT_ALL)) outline.reexports.push(from);
  const name = DEFAULT_NAME.exec(text)?.[1];
  if (name) publish(name, name).isDefault = true;
}

function script(rest: string): RegExp {
  return new RegExp(String.raw`^(?<public>export\s+(?<default>default\s+)?)?(?:declare\s+)?${rest}`, 'u');
}

const IDENTIFIER = String.raw`(?<name>[\p{L}_$][\p{L}\p{N}_$]*)`;

export const outline: Dialect = {
  extensions: 'ts mts cts tsx js mjs cjs jsx vue svelte astro',
  interpreter: /^(?!.*(?:python|\buv\b)).*(?:node|deno|bun|tsx)/,
  addFacts: addScriptFacts,
  comments: SLASHES,
  isPublic: isMarkedPublic,
  preamble: /^(?:['"]use \w+['"]|<script\b)/,
  forms: [
    ['function', script(String.raw`(?:async\s+)?function[\s*]+${IDENTIFIER}`)],
    ['function', script(String.raw`(?:abstract\s+)?class\s+(?!extends\b)${IDENTIFIER}`)],
    ['type', script(String.raw`(?:interface|type|(?:const\s+)?enum|namespace)\s+${IDENTIFIER}`)],
    [
      'function',
      script(
        String.raw`(?:const|let|var)\s+${IDENTIFIER}\s*(?::[^=]+)?=\s*(?:async\b|function\b|[(<]|\w+\s*=>)`,
      ),
    ],
    ['value', script(String.raw`(?:const|let|var)\s+${IDENTIFIER}`)],
    ['function', /^(?<public>export\s+(?<default>(?<name>default)))\s+(?![\w$]+;?$)/],
    ['function', /^(?<public>(?:module\.)?exports\.)(?<name>[\w$]+)\s*=/],
    [
      'function',
      /^(?<public>(?<default>module\.exports))\s*=\s*(?:async\s+)?(?:function|class)\s+(?<name>[\w$]+)/,
    ],
    [
      'function',
      /^(?<member>\s{1,4})(?:(?:static|async|private|public)\s+)*(?!(?:if|for|while|switch|catch)\b)(?<name>[\w$]+)\([^'"]*\{$/,
    ],
  ],
};
