import type { Code } from '../../../code/code.ts';
import type { Call, Node } from '../../../code/facts.ts';
import type { Instance } from '../../rule.ts';
import { codeRule, firstOfMany, judgeNew } from '../code-rule.ts';

const MARKER =
  /^f?["'`](?:\\n)?\W{0,8}(?:DEBUG\b|[Dd]ebug\s*[:\]]|XXX|(?:got |in )?here\W*\d*["'`]|HERE\b)|^f?["'`]>>>/;
const SWITCH = /debug|verbose|trace|\bdev/i;

/** `console.log('total', total)`, `print(f'{total=}')` and `println!("{:?}", total)`. */
function dumpsAVariable(code: Code, { args }: Call): boolean {
  const [label = '', value, third] = args.map((arg) => code.text(arg));
  if (/^f["']\{[\w.]+=\}["']$|^"(?:\{\w*:#?\?\}|%[+#]v\\n)"$|^"([a-z]\w*) ?[:=] ?" \+ \1$/.test(label))
    return true;
  return !third && value !== undefined && /^["'`]([a-z]\w*)\s*[:=]?\s*["'`]$/.exec(label)?.[1] === value;
}

function isBehindSwitch(code: Code, node: Node): boolean {
  const host = code.enclosing(node, 'if');
  const condition = host && code.branchOf(host)?.condition;
  return SWITCH.test(`${condition ? code.text(condition) : ''} ${code.routineAround(node)?.name ?? ''}`);
}

function judge(code: Code, node: Node): Instance | undefined {
  const call = code.callOf(node);
  const [first] = call?.args ?? [];
  if (!call || !first || !code.vocabulary.printer.test(call.callee)) return undefined;
  const isMarked = MARKER.test(code.text(first));
  const isDump = !/error|warn/.test(call.callee) && dumpsAVariable(code, call);
  if (!(isMarked || isDump) || isBehindSwitch(code, node)) return undefined;
  return {
    span: node,
    evidence: isMarked ? 'The output is marked as debugging.' : 'The output dumps a variable.',
  };
}

export const debugOutput = codeRule({
  name: 'debug-output',
  category: 'mechanical-bloat',
  summary:
    'A breakpoint, or output that is marked as debugging or dumps a variable. Reported, since output is behaviour.',
  find: (file, code) => [
    ...firstOfMany(judgeNew(file, code, 'call', judge)),
    ...code.find('breakpoints').map(({ node, spelling, stops }) => ({
      span: node,
      evidence: `\`${spelling}\` ${stops ? 'stops the program' : 'is for use while debugging'}.`,
    })),
  ],
});
