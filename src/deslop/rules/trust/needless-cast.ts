import type { Code } from '../../../code/code.ts';
import type { Cast } from '../../../code/idioms.ts';
import { replace } from '../../../code/rewrites.ts';
import { originOf } from '../../../code/values.ts';
import type { Instance } from '../../rule.ts';
import { codeRule, oneReportPerLine } from '../code-rule.ts';

function judge(code: Code, cast: Cast): Instance[] {
  const { node, value, type, member, replaceable } = cast;
  const declared = cast.valueType ?? originOf(code, value)?.type;
  if (declared === undefined || (declared !== type && !member)) return [];
  const name = code.text(value);
  const reason =
    declared === type
      ? `is declared as \`${declared}\` already`
      : `is a \`${declared}\`, which has \`${member}\``;
  // In `return(name as string)` the brackets are all that parts the value from the keyword.
  const canGo = replaceable && !/\w/.test(code.source.text.charAt(replaceable.start - 1));
  const edits = canGo ? replace(code, replaceable, name) : undefined;
  return [{ span: node, evidence: `\`${name}\` ${reason}.`, fix: edits && { edits, needsTypeCheck: true } }];
}

export const needlessCast = codeRule({
  name: 'needless-cast',
  category: 'trust-and-type-noise',
  summary:
    'A cast of a value to its declared type, `!` on one that is always there, or a cast to `any` to read a declared ' +
    "member. Fixed only if the project's type checker still passes. A conversion such as `String(name)` is reported.",
  find: (file, code) =>
    oneReportPerLine(
      file,
      code.find('casts').flatMap((cast) => judge(code, cast)),
    ),
});
