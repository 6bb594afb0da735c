import type { Call } from '../../../code/facts.ts';
import { namedAssertion, type Assertion, type Skip, type Test, type Testing } from '../../../code/testing.ts';
import { isTestPath } from '../../../conventions/tests.ts';
import type { ScriptNode } from '../../../syntax/source.ts';
import type { ScriptCode } from './code.ts';

const TESTING: Testing = {
  fails:
    /\b(?:expect|assert)\w*\s*[.(<]|\.should\b|\bthrow\b|\b(?:fail|reject)\b|\b(?:t|cy|fc)\.\w|\b(?:get|find)(?:All)?By[A-Z]|\bwait(?:For|Until)|\b(?:done|resolve)\b|@ts-expect-error|\bsatisfies\b/,
  toolkit:
    /^(?:expect|assert|vi|jest|sinon|mock|undefined|console|JSON|Math|Object|Array|String|Number|Boolean|Date|Map|Set|RegExp|Promise|Error|parseInt|parseFloat|isNaN|NaN|Infinity|const)$/,
  mock: /^(?:(?:vi|jest|mock)\.fn|sinon\.(?:stub|spy|fake))$/,
  stub: /(?:\bspyOn\(([\w.]+), ['"](\w+)['"]\)|\bmocked\(([\w.]+)\)|\(([\w.]+) as [\w.]+\)|(?<![\w.)])([\w.]+))\s*\.mock(?:Return|Resolved|Rejected)Value/g,
};

const DECLARES_TEST = /^(?:it|test)(?:\.(?:only|concurrent|serial|(?:each|for)\b[^]*))?$/;
const SKIPS =
  /^(?:(?:it|test|describe|context|suite)(?:\.describe)?\.(skip|only)|x(?:it|test|describe)|(f)(?:it|describe))$/;

const MATCHERS: [RegExp, Assertion['relation']][] = [
  [/^(?:toBe|to(?:Strict)?Equal|to(?:\.deep)?\.equal)$/, 'equals'],
  [/^toBeTruthy$/, 'holds'],
  [/^(?:toBeDefined|not\.toBe(?:Null|Undefined))$/, 'exists'],
  [/^toBeInstanceOf$/, 'is a'],
  [/^toBeGreaterThanOrEqual$/, 'at least'],
];

function assertionOf(code: ScriptCode, { node, callee, args }: Call<ScriptNode>): Assertion | undefined {
  const texts = args.map((arg) => code.text(arg));
  if (/^assert(?:\.\w+)?$/.test(callee)) return namedAssertion(node, callee.split('.').at(-1) ?? '', texts);
  if (callee !== 'expect' || !args[0]) return undefined;
  let chain = node;
  while (chain.parent?.type === 'MemberExpression') chain = chain.parent;
  const matcher = code.text({ start: node.end, end: chain.end }).replace(/\s/g, '').slice(1);
  const [expected] = (chain !== node && chain.parent && code.callOf(chain.parent)?.args) || [];
  // Without a matcher, `expect(value)` checks nothing.
  if (chain.parent?.type === 'ExpressionStatement' && /^(?:to[A-Z]\w*)?$/.test(matcher))
    return { node, relation: 'holds', actual: 'true' };
  const relation = MATCHERS.find(([pattern]) => pattern.test(matcher))?.[1] ?? 'other';
  return { node, relation, actual: texts[0] ?? '', expected: expected && code.text(expected) };
}

/** Calls with a title and a function, as tests and their groups are declared. */
function titledCalls(code: ScriptCode, callee: RegExp): Call<ScriptNode>[] {
  if (!isTestPath(code.source.path)) return [];
  return code.source.nodes('CallExpression').flatMap((node) => {
    const [title, ...rest] = node.arguments as ScriptNode[];
    const isTitled = code.is(title, 'string') && rest.some((arg) => code.is(arg, 'routine'));
    const call = isTitled ? code.callOf(node) : undefined;
    return call && callee.test(call.callee) ? call : [];
  });
}

export function tests(code: ScriptCode): Test[] {
  return titledCalls(code, DECLARES_TEST).flatMap(({ node, args }) => {
    const body = args.map((arg) => code.routineOf(arg)?.body).find(Boolean);
    if (!body || !args[0]) return [];
    const assertions = code.inside(body, 'call').flatMap((inner) => {
      const call = code.callOf(inner);
      return (call && assertionOf(code, call)) ?? [];
    });
    return { node, title: code.text(args[0]).slice(1, -1), body, assertions, testing: TESTING };
  });
}

export function skips(code: ScriptCode): Skip[] {
  return titledCalls(code, SKIPS).map(({ node, callee, args }) => ({
    marker: { start: node.start, end: node.start + callee.length },
    subject: args.findLast((arg) => code.is(arg, 'routine')) ?? node,
    reason: undefined,
    focuses: /^f|only$/.test(callee),
  }));
}
