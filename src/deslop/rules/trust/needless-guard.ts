import type { Code } from '../../../code/code.ts';
import type { Declaration, Node } from '../../../code/facts.ts';
import type { Idioms, OptionalUse } from '../../../code/idioms.ts';
import { canLift, lift, replace } from '../../../code/rewrites.ts';
import { isNothing, originOf } from '../../../code/values.ts';
import { contains, type Edit } from '../../../core/edits.ts';
import type { Instance } from '../../rule.ts';
import { codeRule, isTestFile, judgeNew, oneReportPerLine } from '../code-rule.ts';

interface Presence {
  evidence: string;
  /** The value was made a few lines up. A type is only a promise, which a caller may break. */
  isProved: boolean;
}

function describePromise({ name, type }: Declaration): string {
  return `\`${name}\` is declared as \`${type}\`, so its type already guarantees this.`;
}

/** Why the variable cannot be null here, if that is known. */
function presenceOf(code: Code, use: Node): Presence | undefined {
  const origin = originOf(code, use);
  if (!origin) return undefined;
  if (!origin.isParameter) {
    const evidence = `\`${origin.name}\` is created above and never assigned again, so it is always there.`;
    return origin.value && code.isFresh(origin.value) ? { evidence, isProved: true } : undefined;
  }
  const isPromised =
    origin.type !== undefined && code.promisesValue(origin.type) && !isNothing(code, origin.value);
  return isPromised && !isValidation(code, use)
    ? { evidence: describePromise(origin), isProved: false }
    : undefined;
}

/** A check that refuses bad input to a public function, whose callers may have no types. */
function isValidation(code: Code, test: Node): boolean {
  const statement = code.statementAround(test);
  const branch = statement && code.is(statement, 'if') ? code.branchOf(statement) : undefined;
  if (!branch || !contains(branch.condition, test) || code.routineAround(test)?.isPrivate) return false;
  return code.statementsOf(branch.consequence).some((step) => code.exitOf(step)?.kind === 'throw');
}

/** The same for a use that allows for a missing value, whose subject may be a literal or a member. */
function presenceAt(
  code: Code,
  { subject, isWrittenOut, memberType: type }: OptionalUse,
): Presence | undefined {
  const name = code.text(subject);
  const known = presenceOf(code, subject);
  if (known) return known;
  if (isWrittenOut)
    return { evidence: `\`${name}\` is written out above, so it is always there.`, isProved: true };
  return type && code.promisesValue(type)
    ? { evidence: describePromise({ name, type, value: undefined }), isProved: false }
    : undefined;
}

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
  return { span: node, evidence: presence.evidence, fix: edits && { edits } };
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
  return { span: subject, evidence: presence.evidence, fix: edits && { edits } };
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
  const isSure = code.vocabulary.loopsOverNull?.test(originOf(code, subject)?.type ?? '');
  const edits =
    isSure && canLift(code, branch.consequence, host) ? lift(code, branch.consequence, host) : undefined;
  const evidence = `A loop over an empty \`${name}\` does nothing anyway.`;
  return { span: branch.condition, evidence, fix: edits && { edits } };
}

function optionalUse(code: Code, use: OptionalUse): Instance[] {
  const presence = presenceAt(code, use);
  const fix = presence?.isProved && use.plain ? { edits: [use.plain] } : undefined;
  return presence ? [{ span: use.span, evidence: presence.evidence, fix }] : [];
}

function typeTest(code: Code, { node, subject, type }: Idioms['typeTests']): Instance[] {
  const origin = originOf(code, subject);
  const repeatsType = origin?.isParameter && origin.type === type && !isValidation(code, node);
  return repeatsType ? [{ span: node, evidence: describePromise(origin) }] : [];
}

function doubleCheck(code: Code, { node, subject, next, rest }: Idioms['doubleChecks']): Instance {
  const evidence = {
    length: `The length of a nil \`${subject}\` is already zero.`,
    'type test': '`instanceof` is already false for null.',
    unwrap: `\`${subject}\` is checked and then unwrapped, which checks it again.`,
  }[next];
  const edits = rest && replace(code, node, code.text(rest));
  return { span: node, evidence, fix: edits && { edits } };
}

function idleFallback({ node, subject, because }: Idioms['idleFallbacks']): Instance {
  const reason = {
    checked: 'was checked on the way here',
    constructor: 'is set by the constructor',
    declared: 'is declared by its class',
    literal: 'is written out above',
  }[because];
  return { span: node, evidence: `\`${subject}\` ${reason}, so it is always there.` };
}

export const needlessGuard = codeRule({
  name: 'needless-guard',
  category: 'trust-and-type-noise',
  summary:
    'A null check, type check, `hasattr`, fallback or optional access on a value known to be present, or an emptiness check around a loop. Fixed when the same function ' +
    'created the value, and for a nil check before `len` or `range` in Go. Reported when a declared type, a constructor or an earlier check says so.',
  find(file, code) {
    const instances = [
      ...judgeNew(file, code, 'operation', nullTest),
      ...(code.vocabulary.isLooselyTyped ? judgeNew(file, code, 'if', truthTest) : []),
      ...judgeNew(file, code, 'loop', emptinessTest),
      ...code.find('optionalUses').flatMap((use) => optionalUse(code, use)),
      ...code.find('idleFallbacks').map(idleFallback),
      ...code.find('typeTests').flatMap((test) => typeTest(code, test)),
      ...code.find('doubleChecks').map((check) => doubleCheck(code, check)),
    ];
    return oneReportPerLine(file, instances).filter(({ fix }) => fix || !isTestFile(file));
  },
});
