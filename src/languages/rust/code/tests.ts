import { namedAssertion, type Assertion, type Skip, type Test, type Testing } from '../../../code/testing.ts';
import { childOfType } from '../../../code/tree.ts';
import type { TreeNode } from '../../../syntax/source.ts';
import { fieldOf } from '../../../syntax/tree-nodes.ts';
import type { RustCode } from './code.ts';

const TESTING: Testing = {
  // A macro other than the plainest may hold an assertion, and a written type is checked by the compiler.
  fails:
    /assert|\b(?!(?:e?print(?:ln)?|vec|format|dbg|json)!)\w+!\s*[({[]|\.(?:unwrap|expect)(?:_err)?\(|\?\s*[;.)]|\blet _\w*:|::</,
  toolkit:
    /^(?:assert(?:_eq|_ne)?|vec|format|println|String|Vec|Some|None|Ok|Err|new|from|len|is_empty|is_some|is_none|contains|starts_with|ends_with|to_string|iter|push|unwrap|clone|trim)$/,
  extendsBuiltins: true,
};

const TEST_ATTRIBUTE = /^#\[(?:\w+::)?test\b/;

function argumentsOf(code: RustCode, tokens: TreeNode): string[] {
  const commas = tokens.children.filter(({ type }) => type === ',');
  const starts = [tokens.start + 1, ...commas.map(({ end }) => end)];
  return starts.map((start, at) => code.text({ start, end: commas[at]?.start ?? tokens.end - 1 }).trim());
}

function assertionsIn(code: RustCode, body: TreeNode): Assertion[] {
  return code.inside(body, 'call').flatMap((node) => {
    const name = code.field(node, 'macro') ?? '';
    const tokens = childOfType(node, 'token_tree');
    return tokens && name.startsWith('assert') ? namedAssertion(node, name, argumentsOf(code, tokens)) : [];
  });
}

export function tests(code: RustCode): Test[] {
  return code.source.nodes('function_item').flatMap((node) => {
    const attributes = code.attributesOf(node);
    const body = fieldOf(node, 'body');
    if (
      !body ||
      !attributes.some((text) => TEST_ATTRIBUTE.test(text)) ||
      (fieldOf(node, 'return_type') &&
        code.statementsOf(body).length > 0 &&
        !code.text(body).includes('Ok(())'))
    )
      return [];
    if (attributes.some((text) => /should_panic|ignore/.test(text))) return [];
    return {
      node,
      title: code.field(node, 'name') ?? '',
      body,
      assertions: assertionsIn(code, body),
      testing: TESTING,
    };
  });
}

export function skips(code: RustCode): Skip[] {
  return code.mentions('ignore').flatMap(({ parent }) => {
    const marker = parent?.type === 'attribute' ? parent.parent : undefined;
    const subject = marker?.parent?.children.find(
      ({ type, start }) => type === 'function_item' && start > marker.start,
    );
    return marker && subject ? { marker, subject, reason: /"(.+)"/s.exec(code.text(marker))?.[1] } : [];
  });
}
