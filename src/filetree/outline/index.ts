import { nameOf } from '../../core/paths.ts';
import { outlineCode } from '../../syntax/outline/code.ts';
import { outlineJson, outlineSettings } from './data.ts';
import { dialectOf, dialectOfComment, HASH_COMMENTS } from './dialects.ts';
import { outlineDocument, outlineHtml } from './documents.ts';
import { emptyOutline, type FileOutline } from '../../syntax/outline/model.ts';

export { withoutLicence } from '../../syntax/outline/licence.ts';
export type { DeclaredName, FileOutline } from '../../syntax/outline/model.ts';

const DOCUMENT = /\.(?:mdx?|mdc|markdown|rst|adoc)$|^(?:readme|install|contributing)(?:\.txt)?$/;
const SETTINGS = /\.(?:ya?ml|toml|ini|cfg|properties)$|\.env\b/;
const BUILD_FILE = /^(?:\.|(?:docker|container|make|just|caddy|proc)file\b|requirements|cmakelists)/;

/** `text` has LF line endings. */
export function outlineOf(path: string, text: string): FileOutline {
  const name = nameOf(path).toLowerCase();
  if (DOCUMENT.test(name) && !text.startsWith('#!')) return outlineDocument(text);
  if (name.endsWith('.json')) return outlineJson(text);
  if (/\.html?$/.test(name)) return outlineHtml(text);
  const lines = text.split('\n');
  if (SETTINGS.test(name)) return outlineSettings(text, lines);
  const extension = name.includes('.') ? name.slice(name.lastIndexOf('.') + 1) : '';
  const dialect =
    dialectOf(extension, lines[0] ?? '') ??
    (BUILD_FILE.test(name) ? HASH_COMMENTS : dialectOfComment(extension, lines[0] ?? ''));
  // Plain text has no conventions, so only a title shows that its first lines describe it.
  if (!dialect)
    return name.endsWith('.txt') && /^(?:# |.+\n===)/.test(text) ? outlineDocument(text) : emptyOutline();
  const outline = outlineCode(lines, dialect);
  dialect.addFacts?.(outline, text);
  return outline;
}
