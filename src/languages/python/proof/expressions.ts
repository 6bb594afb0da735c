import * as terms from '../../../proofs/term.ts';
import { constant, not, operation, other, type Term } from '../../../proofs/term.ts';
import { exactly, field, operands, withoutBrackets } from '../../../proofs/tree-terms.ts';
import type { TreeNode, TreeSource } from '../../../syntax/source.ts';
import type { QuietImports } from './imports.ts';
import { isVariableName, type Names } from './names.ts';

export const NONE = constant('None');

const TYPES = /^(?:bool|bytes|dict|float|frozenset|int|list|object|set|str|tuple)$/;
const BUILTINS = /^(?:abs|all|any|enumerate|isinstance|len|max|min|print|range|repr|round|sorted|sum|zip)$/;
const PREDICATES = /^(?:all|any|callable|hasattr|isinstance|issubclass)$/;
const LITERAL = /^(?:true|false|none|integer|float)$/;
/** The grammar and Python disagree on how tightly some of these bind, so their brackets stay. */
const KEEPS_BRACKETS = /^(?:named_expression|yield|lambda|await|list_splat|as_pattern)$/;

export interface PythonFile {
  source: TreeSource;
  names: Names;
  imports: QuietImports;
  lower(node: TreeNode): Term;
  /** Lowers it with nothing simplified. */
  verbatim(node: TreeNode): Term;
}

export function lowerName(node: TreeNode, { names, imports }: PythonFile): Term {
  const text = names.text(node);
  if (!isVariableName(node)) return other(`word ${text}`);
  const origin = imports.origins.get(text);
  if (origin) return other(`${origin} as ${text}`);
  const isBuiltin = names.isBuiltin(node, TYPES) || names.isBuiltin(node, BUILTINS);
  return isBuiltin ? constant(`builtin ${text}`) : names.mention(node);
}

/** What stands between the quotes means the same whichever they are. */
function string(node: TreeNode, file: PythonFile): Term {
  const [open, close] = [node.children[0], node.children.at(-1)] as [TreeNode, TreeNode];
  const prefix = file.names.text(open).toLowerCase().replace(/["']/g, '');
  const content = file.source.text.slice(open.end, close.start);
  const fields = node.children.filter(({ type }) => type === 'interpolation');
  const isPlain = !/[t`]/.test(prefix) && (!prefix.includes('f') || !/[{}]/.test(content));
  if (isPlain) return constant(`string ${prefix.replace('f', '')}"${content}`, { isPresent: true });
  return other(`format ${prefix}"${content}`, fields.map(file.verbatim), { isPresent: true });
}

/** Lowers an operand in a place where brackets around it mean nothing. */
export function lowerValue(node: TreeNode, file: PythonFile): Term {
  const inner = withoutBrackets(node);
  return file.lower(KEEPS_BRACKETS.test(inner.type) ? node : inner);
}

function comparison(node: TreeNode, file: PythonFile): Term | undefined {
  const [left, right, ...more] = operands(node).filter(({ field }) => field !== 'operators');
  if (!left || !right) return undefined;
  if (more.length > 0) {
    // In `a < b < c`, the first comparison decides whether `c` is evaluated.
    const operators = node.children.filter(({ field }) => field === 'operators').map(({ type }) => type);
    const values = [left, right, ...more].map((one) => lowerValue(one, file));
    return other(`chain ${operators.join(',')}`, values, { eager: 2 });
  }
  const operator = field(node, 'operators')?.type ?? '';
  const [a, b] = [lowerValue(left, file), lowerValue(right, file)];
  if (operator === 'is' || operator === 'is not') {
    const same = b === NONE ? terms.absence('is None', a) : terms.equality('is', a, b);
    return operator === 'is' ? same : not(same);
  }
  if (operator === 'in') return operation('in', [a, b], { isBoolean: true });
  if (operator === 'not in') return not(operation('in', [a, b], { isBoolean: true }));
  // An object may answer `==` with anything, so only two booleans are sure to give one.
  if (!a.isBoolean || !b.isBoolean || !/^[=!]=$/.test(operator)) return operation(operator, [a, b]);
  return operator === '==' ? terms.equality('is', a, b) : not(terms.equality('is', a, b));
}

function isBuiltinType(node: TreeNode, file: PythonFile): boolean {
  if (node.type === 'subscript') return operands(node).every((part) => isBuiltinType(part, file));
  if (node.type === 'string') return string(node, file).isQuiet === true;
  const origin = node.type === 'identifier' ? file.imports.origins.get(file.names.text(node)) : undefined;
  return origin === 'from typing import Any' || file.names.isBuiltin(node, TYPES);
}

/** Leaves out the arguments that say what the defaults of a function of this file say. */
function withoutDefaults(callee: Term, given: TreeNode[], file: PythonFile): TreeNode[] {
  const variable = callee.mention?.variable;
  const [name] = variable?.kind === 'function' ? file.names.bindingsOf(variable.name) : [];
  const parameters = operands(field(name?.parent, 'parameters'));
  const isPlain = ({ type }: TreeNode): boolean => !/splat|positional_separator/.test(type);
  if (!name || ![...given, ...parameters, ...parameters.flatMap(operands)].every(isPlain)) return given;

  const nameOf = (node: TreeNode): string =>
    file.names.text(field(node, 'name') ?? operands(node)[0] ?? node);
  const isDefault = (value: TreeNode | undefined, parameter: TreeNode | undefined): boolean => {
    const preset = field(parameter, 'value');
    if (!value || !preset || !(LITERAL.test(value.type) || value.type === 'string')) return false;
    const [a, b] = [value, preset].map((node) => (node.type === value.type ? file.lower(node) : undefined));
    return a?.isQuiet === true && a.kind === b?.kind && a.label === b.label;
  };
  const keywords = given.filter(({ type }) => type === 'keyword_argument');
  const positional = given.filter((node) => !keywords.includes(node));
  const [filled, open] = [parameters.slice(0, positional.length), parameters.slice(positional.length)];
  const parameterOf = (keyword: TreeNode): TreeNode | undefined =>
    open.find((one) => nameOf(one) === nameOf(keyword));
  // A call that does not fit must keep failing.
  const fits = keywords.every(parameterOf) && new Set(keywords.map(nameOf)).size === keywords.length;
  if (!fits || filled.some(({ type }) => type === 'keyword_separator')) return given;
  const needed = positional.findLastIndex((value, at) => !isDefault(value, filled[at])) + 1;
  const dropped = [
    ...positional.slice(needed),
    ...keywords.filter((keyword) => isDefault(field(keyword, 'value'), parameterOf(keyword))),
  ];
  return given.filter((node) => !dropped.includes(node));
}

function call(node: TreeNode, file: PythonFile): Term | undefined {
  const { names } = file;
  const [target, list] = [field(node, 'function'), field(node, 'arguments')] as [TreeNode, TreeNode];
  const isBoolean = names.isBuiltin(target, PREDICATES);
  if (list.type !== 'argument_list')
    return other('call', [file.lower(target), file.lower(list)], { isBoolean });
  const given = operands(list);
  const [first, second] = given;
  const arePositional = given.every(({ type }) => !/splat|keyword_argument/.test(type));
  if (first && arePositional && given.length === 1 && names.isBuiltin(target, /^bool$/))
    return not(not(lowerValue(first, file)));
  const callee = file.lower(target);
  if (first && second && arePositional && given.length === 2) {
    if (callee.label.startsWith('from typing import cast as') && isBuiltinType(first, file))
      return lowerValue(second, file);
    // In a class, `a.__b` is renamed and a string is not.
    const [, attribute] = /^["']((?!__)[A-Za-z_]\w*)["']$/.exec(names.text(second)) ?? [];
    if (attribute && names.isBuiltin(target, /^getattr$/))
      return operation(`attribute ${attribute}`, [lowerValue(first, file)]);
  }
  const values = withoutDefaults(callee, given, file).map((value) => lowerValue(value, file));
  // `f(a=x, *y)` evaluates `y` first.
  const eager = given.some(({ type }) => type.includes('splat')) ? 1 : values.length + 1;
  return other('call', [callee, ...values], { eager, isBoolean });
}

/** Undefined for an expression that the prover knows nothing about. */
export function lowerExpression(node: TreeNode, file: PythonFile): Term | undefined {
  const value = (name: string): Term => lowerValue(field(node, name) as TreeNode, file);
  const items = (): Term[] => operands(node).map((item) => lowerValue(item, file));
  // `(a if b else c) or d` is not `a if b else c or d`, whatever the grammar makes of it.
  const holdsLoose = operands(node).some(({ type }) =>
    /^(?:conditional_expression|lambda|named_expression)$/.test(type),
  );
  switch (node.type) {
    case 'identifier':
      return lowerName(node, file);
    case 'true':
      return terms.TRUE;
    case 'false':
      return terms.FALSE;
    case 'none':
      return NONE;
    case 'integer':
    case 'float':
      return constant(`number ${file.names.text(node)}`, { isPresent: true });
    case 'string':
      return string(node, file);
    case 'list':
    case 'tuple':
      return operation(node.type, items(), { isQuiet: true, isPresent: true });
    case 'expression_list':
      return node.parent?.type === 'return_statement' && !holdsLoose
        ? operation('tuple', items(), { isQuiet: true, isPresent: true })
        : undefined;
    case 'dictionary':
      return {
        ...exactly(file.source, node, file.lower),
        isQuiet: operands(node).length === 0,
        isPresent: true,
      };
    case 'not_operator':
      return holdsLoose ? undefined : not(value('argument'));
    case 'boolean_operator':
      if (holdsLoose) return undefined;
      return terms.logical(
        field(node, 'operator')?.type === 'and' ? 'and' : 'or',
        value('left'),
        value('right'),
      );
    case 'comparison_operator':
      return holdsLoose ? undefined : comparison(node, file);
    case 'binary_operator': {
      const operator = field(node, 'operator')?.type ?? '';
      return /^[-+*/%]$/.test(operator) ? operation(operator, [value('left'), value('right')]) : undefined;
    }
    case 'conditional_expression': {
      if (holdsLoose) return undefined;
      const [yes, condition, no] = items() as [Term, Term, Term];
      return terms.choice(condition, yes, no);
    }
    case 'attribute':
      return operation(`attribute ${file.names.text(field(node, 'attribute') as TreeNode)}`, [
        value('object'),
      ]);
    case 'keyword_argument':
      return operation(`keyword ${file.names.text(field(node, 'name') as TreeNode)}`, [value('value')], {
        isQuiet: true,
      });
    case 'call':
      return call(node, file);
    default:
      return undefined;
  }
}
