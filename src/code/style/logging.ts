import type { Span } from '../../core/edits.ts';
import { textOf, type ScriptNode, type Source, type TreeNode, type TreeSource } from '../../syntax/source.ts';
import { ancestorOf } from '../../syntax/tree-nodes.ts';
import { fieldText, rustTestsStart } from './nodes.ts';
import { defineTrait, headOf, holdsTests, suspect, usual, type Usage } from './trait.ts';

const LOGGER_CALL =
  /(?:^|[._])(?:\w*logger|log|logging|slog|klog|logrus|_?LOG)(?:\(\))?\.(?:trace|debug|info|warn|error|exception|critical|severe|fine|print)/i;
const LONGEST_CALLEE = 80;

/** `calls` start with their callee. A program's entry point prints its output, and tests print what they like. */
function usagesOf(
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

function outsideMain(source: TreeSource, callType: string, functionType: string): TreeNode[] {
  return source
    .nodes(callType)
    .filter((call) => fieldText(source, ancestorOf(call, functionType), 'name') !== 'main');
}

/** A print to a chosen file, or at the top level of a script, is output. */
function pythonCalls(source: TreeSource): TreeNode[] {
  return outsideMain(source, 'call', 'function_definition').filter(
    (call) =>
      !source.text.startsWith('print(', call.start) ||
      (ancestorOf(call, 'function_definition') && !textOf(source, call).includes('file=')),
  );
}

export const LOGGING = defineTrait(
  {
    script: (source) =>
      usagesOf(
        source,
        source.nodes('CallExpression').map(({ callee }) => callee as ScriptNode),
        /^console\.(log|info|warn|error|debug)$/,
        'console',
      ),
    python: (source) => usagesOf(source, pythonCalls(source), /^(print|traceback\.print_exc)\(/, 'print'),
    go: (source) =>
      usagesOf(
        source,
        outsideMain(source, 'call_expression', 'function_declaration'),
        /^(fmt\.Print(f|ln)?|println)\(/,
        'fmt.Print',
      ),
    rust(source) {
      const end = rustTestsStart(source);
      const calls = outsideMain(source, 'macro_invocation', 'function_item').filter(
        ({ start }) => start < end,
      );
      return usagesOf(
        source,
        calls,
        /^e?println!/,
        'println!',
        /^((log|tracing)::)?(trace|debug|info|warn|error)!/,
      );
    },
    java: (source) =>
      usagesOf(
        source,
        outsideMain(source, 'method_invocation', 'method_declaration'),
        /^(System\.(out|err)\.print|\w+\.printStackTrace\(\))/,
        'System.out and printStackTrace',
      ),
  },
  { isOftenMixed: true },
);
