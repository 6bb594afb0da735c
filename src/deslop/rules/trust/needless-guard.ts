import type { Edit } from '../../../core/edits.ts';
import type { Code } from '../../../code/code.ts';
import type { Node } from '../../../code/facts.ts';
import { presenceOf } from '../../../code/guards.ts';
import { canLift, lift, replace } from '../../../code/rewrites.ts';
import { isNothing, originOf } from '../../../code/values.ts';
import { CODE_LANGUAGES, isScript } from '../../../syntax/languages.ts';
import type { Instance, Rule } from '../../rule.ts';
import { isTestFile, judgeNew, oneReportPerLine, sighted } from '../sightings.ts';

/** Takes out a test that always holds. */
function withoutTest(code: Code, test: Node, subject: Node): Edit[] | undefined {
  const chain = code.parentOf(test);
  const { operator, left, right } = (chain && code.operationOf(chain)) ?? {};
  // Go refuses a variable that nothing reads.
  const isReadIn = (node: Node): boolean => code.variables(code.nameOf(subject), node).length > 0;
  if (chain && right && operator === '&&' && left === test)
    return isReadIn(right) ? replace(code, chain, code.text(right)) : undefined;

  const host = code.enclosing(test, 'if');
  const branch = host && code.branchOf(host);
  if (!host || branch?.condition !== test || branch.alternative || branch.declares) return undefined;
  const { consequence } = branch;
  // Java refuses a statement after one that cannot end normally.
  const mayNotEnd = code.inside(consequence, 'exit').length + code.inside(consequence, 'loop').length > 0;
  if (mayNotEnd && code.sibling(host, 1)) return undefined;
  return isReadIn(consequence) && canLift(code, consequence, host)
    ? lift(code, consequence, host)
    : undefined;
}

function nullTest(code: Code, node: Node): Instance | undefined {
  const { operator = '', left, right } = code.operationOf(node) ?? {};
  const presence = left && /^[=!]==?$/.test(operator) && isNothing(code, right) && presenceOf(code, left);
  if (!presence) return undefined;
  const edits = presence.isProved && operator.startsWith('!') ? withoutTest(code, node, left) : undefined;
  return { span: node, evidence: presence.description, fix: edits && { edits } };
}

/** In JavaScript every object counts as true. */
function truthTest(code: Code, node: Node): Instance | undefined {
  const condition = code.branchOf(node)?.condition;
  const { operator, left } = (condition && code.operationOf(condition)) ?? {};
  const subject = operator === '!' || operator === '&&' ? left : condition;
  const presence = subject && presenceOf(code, subject);
  if (!presence || !subject) return undefined;
  // A string or a number may be there and still count as false.
  if (!presence.isProved && !originOf(code, subject)?.type?.endsWith('[]')) return undefined;
  const edits = presence.isProved && operator !== '!' ? withoutTest(code, subject, subject) : undefined;
  return { span: subject, evidence: presence.description, fix: edits && { edits } };
}

/** An `if` around a loop alone, which tests that there is something to loop over. */
function emptinessTest(code: Code, node: Node): Instance | undefined {
  const subject = code.loopOf(node)?.subject;
  const host = subject && code.enclosing(node, 'if');
  const branch = host && code.branchOf(host);
  if (!subject || !branch || branch.alternative || branch.declares) return undefined;
  const [only, other] = code.statementsOf(branch.consequence);
  const name = code.text(subject).replace(/^&|\.iter\(\)$/g, '');
  const test = code.text(branch.condition).replace(name, 'it');
  if (other || only?.start !== node.start || !code.vocabulary.notEmpty.test(test)) return undefined;
  // In Go a slice or a map can be walked even when it is nil. A channel blocks.
  const isSure = code.source.language === 'go' && /^(?:\[\]|map\[)/.test(originOf(code, subject)?.type ?? '');
  const edits =
    isSure && canLift(code, branch.consequence, host) ? lift(code, branch.consequence, host) : undefined;
  const evidence = `A loop over an empty \`${name}\` does nothing anyway.`;
  return { span: branch.condition, evidence, fix: edits && { edits } };
}

export const needlessGuard: Rule = {
  name: 'needless-guard',
  category: 'trust-and-type-noise',
  summary:
    'A null check, type check or optional access on a value known to be present, or an emptiness check around a loop. Fixed when the same function ' +
    'created the value, and for a nil check before `len` or `range` in Go. Reported when only a declared type says so.',
  languages: CODE_LANGUAGES,
  find(file) {
    const instances = [
      ...judgeNew(file, 'operation', nullTest),
      ...(isScript(file.source.language) ? judgeNew(file, 'if', truthTest) : []),
      ...judgeNew(file, 'loop', emptinessTest),
      ...sighted(file, 'needless-guard'),
    ];
    return oneReportPerLine(file, instances).filter(({ fix }) => fix || !isTestFile(file));
  },
};
