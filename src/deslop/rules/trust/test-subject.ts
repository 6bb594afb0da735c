import type { Code } from '../../../code/code.ts';
import type { Node } from '../../../code/facts.ts';
import type { Test } from '../../../code/testing.ts';
import { contains, type Span } from '../../../core/edits.ts';

/** A mock that is given an implementation may run the project's code. */
const RUNS_CODE = /wraps|side_effect|=>|^[\w.]+\.(?:fn|spy)\(\w/;

interface Mocks {
  /** Where the test makes a mock or gives one its answer. */
  spans: Span[];
  /** What has a canned answer, such as `api.load`. */
  stubbed: string[];
}

/** A type without a base that the test file declares as a stand-in. */
function isFake(code: Code, name: string): boolean {
  return (
    /mock|fake|stub/i.test(name) &&
    new RegExp(String.raw`\b(?:class ${name}\s*[:{]|type ${name} struct)`).test(code.source.text)
  );
}

function mocksIn(code: Code, { node, body, testing }: Test): Mocks {
  const stubs = testing.stub ? [...code.text(node).matchAll(testing.stub)] : [];
  const answers = stubs.map(({ 0: whole, index }) => ({
    start: node.start + index,
    end: node.start + index + whole.length,
  }));
  const made = code
    .inside(body, 'call')
    .filter((call) => testing.mock?.test(code.callOf(call)?.callee ?? ''))
    .map((call) => (RUNS_CODE.test(code.text(call)) ? { start: call.start, end: call.start } : call));
  const fakes = code.inside(body, 'name').filter((name) => isFake(code, code.nameOf(name)));
  return {
    spans: [...answers, ...made, ...fakes],
    stubbed: stubs.map((match) => match.slice(1).filter(Boolean).join('.')),
  };
}

/** Whether the name is one of the test's own variables or mocks, or of the test library. */
function isOwn(code: Code, use: Node, { body, testing }: Test, { spans, stubbed }: Mocks): boolean {
  const name = code.nameOf(use);
  const { text } = code.source;
  if (testing.toolkit.test(name) || code.namesType(use) || spans.some((span) => contains(span, use)))
    return true;
  if (text[use.start - 1] === '.' && text[use.start - 2] !== '.') return !testing.extendsBuiltins;
  // A key is no use of anything, but a method of the test's own class is.
  if (!code.isVariable(use)) return text[use.end] !== '(';
  if (/[{,]\s*$/.test(text.slice(use.start - 12, use.start)) && text.startsWith(': ', use.end)) return true;
  const path = /^[\w.]+/.exec(text.slice(use.start, use.start + 100))?.[0] ?? '';
  // A patch names its target by the whole path, and the test may have imported the module.
  const isStubbed = (stub: string): boolean =>
    path === stub || path.startsWith(`${stub}.`) || (path.includes('.') && stub.endsWith(`.${path}`));
  if (testing.toolkit.test(path) || stubbed.some(isStubbed)) return true;
  const writes = code.variables(name).filter((other) => code.isWritten(other));
  return (
    writes.some((write) => contains(body, write)) && writes.every((write) => code.enclosing(write, 'routine'))
  );
}

/** What the test looks at. It is the project unless every name in the test is its own. */
export function subjectOf(code: Code, test: Test): 'project' | 'mock' | 'values' {
  if (/^\s*(?:from \S+ )?(?:import|use) |\bimport\(|@ts-expect-error/m.test(code.text(test.body)))
    return 'project';
  const mocks = mocksIn(code, test);
  if (!code.inside(test.body, 'name').every((use) => isOwn(code, use, test, mocks))) return 'project';
  return mocks.spans.length > 0 ? 'mock' : 'values';
}
