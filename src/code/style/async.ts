import {
  textOf,
  type ScriptNode,
  type ScriptSource,
  type TreeNode,
  type TreeSource,
} from '../../syntax/source.ts';
import { ancestorOf } from '../../syntax/tree-nodes.ts';
import { enclosingFunction, fieldText, methodOf } from './nodes.ts';
import { defineTrait, headOf, holdsTests, suspect, usual, type Usage } from './trait.ts';

/** The whole chain of calls to which this one belongs. */
function chainOf(call: ScriptNode): ScriptNode {
  const outer = call.parent?.type === 'MemberExpression' ? call.parent.parent : undefined;
  return outer?.type === 'CallExpression' ? chainOf(outer) : call;
}

/** `await` can replace a chain that a function returns. One that is stored or left to run has another purpose. */
function scriptUsages(source: ScriptSource): Usage[] {
  const thens = source
    .nodes('CallExpression')
    .filter((call) => methodOf(call) === 'then' && call.arguments.length === 1);
  const chains = [...new Set(thens.map(chainOf))].filter(
    (chain) => !source.text.startsWith('import(', chain.start),
  );
  const isReturned = (chain: ScriptNode): boolean => {
    const owner = enclosingFunction(chain);
    const isCallback =
      owner?.parent?.type === 'CallExpression' || owner?.parent?.type === 'JSXExpressionContainer';
    const makesThenable = owner !== undefined && /^then\b/.test(textOf(source, owner.parent ?? owner));
    return (
      !isCallback && !makesThenable && (chain.parent?.type === 'ReturnStatement' || chain.parent === owner)
    );
  };
  return [
    ...source.nodes('AwaitExpression').map((node) => usual(headOf(source, node), 'await')),
    ...chains.filter(isReturned).map((chain) => suspect(headOf(source, chain), '.then() chains')),
  ];
}

function blockingCalls(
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

export const ASYNC = defineTrait({
  script: scriptUsages,
  python: (source) => [
    ...source.nodes('await').map((node) => usual(headOf(source, node), 'await')),
    ...blockingCalls(
      source,
      source.nodes('call'),
      /^(time\.sleep|requests\.(get|post|put|patch|delete)|asyncio\.run)$/,
      'function_definition',
      'lambda',
    ),
  ],
  rust: (source) => [
    ...source.nodes('await_expression').map((node) => usual(headOf(source, node), 'await')),
    ...blockingCalls(
      source,
      source.nodes('call_expression'),
      /\b(thread::sleep|block_on)$/,
      'function_item',
      'closure_expression',
    ),
  ],
});
