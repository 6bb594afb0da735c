import { namedAssertion, type Assertion, type Skip, type Test, type Testing } from '../../../code/testing.ts';
import type { TreeNode } from '../../../syntax/source.ts';
import { fieldOf } from '../../../syntax/tree-nodes.ts';
import type { JavaCode } from './code.ts';

const TESTING: Testing = {
  fails: /assert|\bthrow\b|\b(?:fail|verify\w*|then|await|expect\w*|andExpect|should\w*)[(.]/i,
  toolkit:
    /^(?:assert(?:That|True|False|(?:Not)?(?:Equals|Null|Same))|Assert(?:ions)?|Mockito|mock|when|verify|times|any\w*|String|Integer|List|Map|Set|ArrayList|HashMap|Arrays|Math|System)$/,
  mock: /^(?:Mockito\.)?mock$/,
  stub: /\bwhen\((\w+\.\w+)\(.*\)\s*\.thenReturn/g,
  catchesFailure: /\b(?:Throwable|AssertionError|Error)\b/,
};

function assertionsIn(code: JavaCode, body: TreeNode): Assertion[] {
  return code.inside(body, 'call').flatMap((node): Assertion | [] => {
    const method = code.field(node, 'name') ?? '';
    const args = code.callOf(node)?.args.map((arg) => code.text(arg)) ?? [];
    if (method !== 'assertThat') return method.startsWith('assert') ? namedAssertion(node, method, args) : [];
    const check = node.parent?.parent?.type === 'expression_statement' ? node.parent : undefined;
    const expected = (check && code.callOf(check)?.args.map((arg) => code.text(arg))) ?? [];
    return namedAssertion(node, code.field(check, 'name')?.replace(/^is|To$/g, '') ?? '', [
      ...args,
      ...expected,
    ]);
  });
}

export function tests(code: JavaCode): Test[] {
  return code.source.nodes('method_declaration').flatMap((node) => {
    const body = fieldOf(node, 'body');
    const modifiers = code.modifiersOf(node);
    if (
      !body ||
      !/@(?:Parameterized)?Test\b/.test(modifiers) ||
      /expected|[tT]imeout|@(?:Disabled|Ignore|Override)/.test(modifiers)
    )
      return [];
    return {
      node,
      title: code.field(node, 'name') ?? '',
      body,
      assertions: assertionsIn(code, body),
      testing: TESTING,
    };
  });
}

export function skips(code: JavaCode): Skip[] {
  if (code.mentions('Test').length + code.mentions('ParameterizedTest').length === 0) return [];
  return [...code.mentions('Disabled'), ...code.mentions('Ignore')].flatMap(({ parent: marker }) => {
    const subject = marker?.type.endsWith('annotation') ? fieldOf(marker.parent?.parent, 'body') : undefined;
    return marker && subject ? { marker, subject, reason: /"(.+)"/.exec(code.text(marker))?.[1] } : [];
  });
}
