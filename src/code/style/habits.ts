import type { Edit, Span } from '../../core/edits.ts';
import { textOf, type Source, type TreeNode, type TreeSource } from '../../syntax/source.ts';
import { ancestorOf } from '../../syntax/tree-nodes.ts';
import { fieldText, headOf, holdsTests, suspect, trait, usual, type Trait, type Usage } from './trait.ts';

/** A string that holds a quote chose its own by need, and one in triple quotes had no choice. */
function quoteUsages(source: Source, strings: readonly Span[]): Usage[] {
  return strings.flatMap((string) => {
    const quote = /^[a-z]*(['"])[^'"\n]*\1$/i.exec(textOf(source, string))?.[1];
    return quote ? [suspect(string, quote === '"' ? 'double quotes' : 'single quotes')] : [];
  });
}

function swapQuotes(source: Source, usages: readonly Usage[]): Edit[] {
  return usages.flatMap(({ start, end }) => {
    const text = textOf(source, { start, end });
    const other = text.endsWith('"') ? "'" : '"';
    // Next to another string, an empty one would open triple quotes.
    if (source.text[start - 1] === other || source.text[end] === other) return [];
    return [{ start, end, text: text.replaceAll(/['"]/g, other) }];
  });
}

export function quotes<Input extends Source>(stringsIn: (source: Input) => Span[]): Trait {
  return trait((source: Input) => quoteUsages(source, stringsIn(source)), { least: 3, rewrite: swapQuotes });
}

const LOGGER_CALL =
  /(?:^|[._])(?:\w*logger|log|logging|slog|klog|logrus|_?LOG)(?:\(\))?\.(?:trace|debug|info|warn|error|exception|critical|severe|fine|print)/i;

const LONGEST_CALLEE = 80;

/** `calls` start with their callee. A program's entry point prints its output, and tests print what they like. */
export function loggingUsages(
  source: Source,
  calls: readonly Span[],
  printing: RegExp,
  name: string,
  logging = LOGGER_CALL,
): Usage[] {
  if (holdsTests(source) || /(^|\/)(__main__|main|cli|Main|log(ger|ging)?)\.\w+$/.test(source.path))
    return [];
  return calls.flatMap((call) => {
    const head = source.text.slice(call.start, Math.min(call.end, call.start + LONGEST_CALLEE));
    if (printing.test(head)) return [suspect(headOf(source, call), name)];
    return logging.test(/^[\w.:!]*/.exec(head)?.[0] ?? '') ? [usual(headOf(source, call), 'a logger')] : [];
  });
}

export function outsideMain(source: TreeSource, callType: string, functionType: string): TreeNode[] {
  return source
    .nodes(callType)
    .filter((call) => fieldText(source, ancestorOf(call, functionType), 'name') !== 'main');
}

/** `pattern` finds the class in a statement that throws a new error. Rethrowing chooses nothing. */
export function errorClasses(
  source: Source,
  statements: readonly Span[],
  pattern: RegExp,
  general: RegExp,
): Usage[] {
  return statements.flatMap((statement) => {
    const head = headOf(source, statement);
    const name = pattern.exec(textOf(source, head))?.[1];
    if (!name) return [];
    return [general.test(name) ? suspect(head, `a bare ${name}`) : usual(head, 'specific error classes')];
  });
}

export function blockingCalls(
  source: TreeSource,
  calls: readonly TreeNode[],
  blocking: RegExp,
  ...owners: string[]
): Usage[] {
  if (holdsTests(source)) return [];
  return calls.flatMap((call) => {
    const owner = blocking.test(fieldText(source, call, 'function'))
      ? ancestorOf(call, ...owners)
      : undefined;
    const isAsync = owner && /^(pub\S* )?async /.test(textOf(source, headOf(source, owner)));
    return isAsync ? [suspect(headOf(source, call), 'blocking calls in async functions')] : [];
  });
}

/** `wildcard` matches an import of everything, and `idiom` one that is the usual way to write it. */
export function wildcards(type: string, wildcard: RegExp, idiom?: RegExp): (source: TreeSource) => Usage[] {
  return (source) =>
    source.nodes(type).flatMap((node) => {
      const text = textOf(source, node);
      if (idiom?.test(text)) return [];
      return [wildcard.test(text) ? suspect(node, 'wildcard imports') : usual(node, 'imports by name')];
    });
}
