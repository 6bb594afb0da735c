import {
  createScanner,
  findNodeAtLocation,
  getNodeValue,
  parseTree,
  type JSONPath,
  type Node,
} from 'jsonc-parser';
import { applyEdits, type Span } from '../core/edits.ts';
import { WellkeptError } from '../core/errors.ts';
import { parseJson } from '../core/json.ts';
import { Lines } from '../core/lines.ts';
import { lineEndingOf } from '../core/text.ts';

/**
 * Another program's settings, edited by splices. The parser's own `modify` reformats neighbouring lines,
 * and drops the comments beside a member that it removes.
 */
export class JsonFile {
  readonly #name: string;
  #text: string;

  constructor(name: string, text = '') {
    this.#name = name;
    const value = parseJson(Buffer.from(text), { name, remedy: this.#remedy });
    const ending = lineEndingOf(text);
    const comments = text.trim() === '' ? '' : `${text.trimEnd()}${ending}`;
    this.#text = value === undefined ? `${comments}{}${ending}` : text;
  }

  /** Undefined once nothing is left, not even a comment. */
  get text(): string | undefined {
    return this.#text.trim() === '{}' ? undefined : this.#text;
  }

  get #remedy(): string {
    return `Correct ${this.#name}, then run the command again.`;
  }

  #nodeAt(path: JSONPath): Node | undefined {
    const root = parseTree(this.#text, [], { allowTrailingComma: true });
    return root && findNodeAtLocation(root, path);
  }

  get(path: JSONPath): unknown {
    const node = this.#nodeAt(path);
    return node && getNodeValue(node);
  }

  #splice(span: Span, text: string): void {
    this.#text = applyEdits(this.#text, [{ ...span, text }]);
  }

  /** Replaces a value that exists. */
  replace(path: JSONPath, value: unknown): void {
    const node = this.#nodeAt(path);
    if (node && JSON.stringify(getNodeValue(node)) !== JSON.stringify(value))
      this.#splice(spanOf(node), Array.isArray(value) ? layOut(value, ' ') : JSON.stringify(value));
  }

  /** Adds a member, and the containers above it. A last step of 0 adds to a list. */
  add(path: JSONPath, value: unknown): void {
    const key = path.at(-1);
    const parentPath = path.slice(0, -1);
    const parent = this.#nodeAt(parentPath);
    const isKey = typeof key === 'string';
    if (!parent) return this.add(parentPath, isKey ? { [key]: value } : [value]);
    if (parent.type !== (isKey ? 'object' : 'array')) {
      const where = parentPath.length > 0 ? `"${parentPath.join('.')}" in ${this.#name}` : this.#name;
      throw new WellkeptError(`${where} is not ${isKey ? 'an object' : 'a list'}.`, this.#remedy);
    }
    // In first place, no comma has to be put between another member and its comment.
    const start = parent.offset + 1;
    const name = isKey ? `${JSON.stringify(key)}: ` : '';
    const [first] = parent.children ?? [];
    const lead = first && this.#text.slice(start, first.offset);
    if (lead?.trim() === '' && !lead.includes('\n'))
      return this.#splice({ start, end: start }, `${lead}${name}${JSON.stringify(value)},`);

    const unit = /^[ \t]+(?=")/m.exec(this.#text)?.[0] ?? '  ';
    const lines = new Lines(this.#text);
    const newLine = lineEndingOf(this.#text) + lines.indentOf(lines.lineAt(parent.offset));
    const member = `\n${name}${layOut(value, unit)}`;
    const closing = parent.length === 2 ? newLine : '';
    this.#splice(
      { start, end: start },
      member.replaceAll('\n', () => newLine + unit) + (first ? ',' : closing),
    );
  }

  /** Removes a member, and each container above it that then holds nothing. */
  remove(path: JSONPath): void {
    const node = this.#nodeAt(path);
    const member = node?.parent?.type === 'property' ? node.parent : node;
    if (!member?.parent) return;
    const { start, end } = spanOf(member);
    const siblings = member.parent.children ?? [];
    const previous = siblings[siblings.indexOf(member) - 1];
    const comma = this.#commaAt(end) ?? (previous && this.#commaAt(spanOf(previous).end));
    const gap = start - this.#text.slice(0, start).trimEnd().length;
    // A line comment before the member needs its line ending, unless another follows.
    const endsLine = /^,?[ \t]*\r?\n/.test(this.#text.slice(end));
    const followsBracket = start - gap === member.parent.offset + 1;
    const sharesLine = !this.#text.slice(start - gap, start).includes('\n');
    const removed = { start: endsLine || followsBracket || sharesLine ? start - gap : start, end };
    this.#text = applyEdits(
      this.#text,
      [removed, ...(comma ? [comma] : [])].map((span) => ({ ...span, text: '' })),
    );
    this.#dropIfEmpty(path.slice(0, -1));
  }

  #dropIfEmpty(path: JSONPath): void {
    const container = this.#nodeAt(path);
    if (!container) return;
    const { start, end } = spanOf(container);
    if (this.#text.slice(start + 1, end - 1).trim() !== '') return;
    if (path.length > 0) this.remove(path);
    else this.#splice({ start, end }, '{}');
  }

  /** The next token from here, if it is a comma. */
  #commaAt(offset: number): Span | undefined {
    const scanner = createScanner(this.#text, true);
    scanner.setPosition(offset);
    scanner.scan();
    const start = scanner.getTokenOffset();
    return this.#text[start] === ',' ? { start, end: start + 1 } : undefined;
  }
}

function spanOf({ offset, length }: Node): Span {
  return { start: offset, end: offset + length };
}

const LIST_OF_STRINGS = /\[\n(?:\s*".*",?\n)+\s*\]/g;
const WIDEST_INLINE_LIST = 50;

/** Short lists stay on one line, as a formatter in the project's own hook would want them. */
function layOut(value: unknown, unit: string): string {
  return JSON.stringify(value, undefined, unit).replace(LIST_OF_STRINGS, (list) => {
    const inline = list.replace(/,\n\s*/g, ', ').replace(/\n\s*/g, '');
    return inline.length <= WIDEST_INLINE_LIST ? inline : list;
  });
}
