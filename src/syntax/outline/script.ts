import type { Declaration, Outline } from './model.ts';

const EXPORT_LIST =
  /^(?:export\s+(?:type\s+)?|module\.exports\s*=\s*)\{([^{}]*)\}(?:\s*from\s*['"]([^'"\n]+))?/gm;
const EXPORT_ALL = /^export\s+(?:type\s+)?\*(?:\s+as\s+[\w$]+)?\s+from\s*['"]([^'"\n]+)/gm;
const DEFAULT_NAME = /^(?:export default|module\.exports =) ([\w$]+);?$/m;
const SUITE = /^(?:test\.)?(?:describe|suite)\(\s*(['"`])(.{1,200}?)\1/gm;

/** Adds what JavaScript says apart from its declarations: export lists, re-exports and test suites. */
export function addScriptFacts(outline: Outline, text: string): void {
  const declared = new Map(
    outline.declarations.filter(({ isMember }) => !isMember).map((own) => [own.name, own]),
  );
  const publish = (local: string, name: string): Declaration => {
    const own = declared.get(local);
    if (own && local === name) return Object.assign(own, { isPublic: true });
    const passedOn = { name, kind: own?.kind ?? 'value', isPublic: true, isMember: false, isDefault: false };
    outline.declarations.push({ ...passedOn, doc: own?.doc, size: own?.size ?? 0 });
    return outline.declarations.at(-1) as Declaration;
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
  for (const [, , title = ''] of text.matchAll(SUITE)) outline.suites.push(title);
}
