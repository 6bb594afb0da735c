import type { Code } from '../../../code/code.ts';
import type { Finders, Idioms } from '../../../code/idioms.ts';
import { childOfType, type TreeCode } from '../../../code/tree.ts';
import type { TreeNode, TreeSource } from '../../../syntax/source.ts';
import { fieldOf } from '../../../syntax/tree-nodes.ts';
import { testsStart } from '../test-module.ts';
import { RustCode } from './code.ts';
import { privateDeclarations, requiredImports } from './declarations.ts';
import { idleImports } from './imports.ts';
import { skips, tests } from './tests.ts';

function casts(code: TreeCode): Idioms['casts'][] {
  return code.source.nodes('type_cast_expression').flatMap((node) => {
    if (
      fieldOf(node, 'type')?.type !== 'primitive_type' ||
      node.parent?.parent?.type === 'reference_expression'
    )
      return [];
    const whole = node.parent?.type === 'parenthesized_expression' ? node.parent : node;
    const value = fieldOf(node, 'value');
    return value ? { node: whole, value, type: code.field(node, 'type'), replaceable: whole } : [];
  });
}

function doubleChecks(code: TreeCode): Idioms['doubleChecks'][] {
  return code.all('if').flatMap((node) => {
    const { condition, consequence } = code.branchOf(node) ?? {};
    const subject = condition && /^([\w.]+)\.is_(?:some|ok)\(\)$/.exec(code.text(condition))?.[1];
    if (!subject || !consequence || !code.text(consequence).includes(`${subject}.unwrap()`)) return [];
    return { node: condition, subject, next: 'unwrap' };
  });
}

function allowances(code: TreeCode): Idioms['allowances'][] {
  return [...code.source.nodes('attribute_item'), ...code.source.nodes('inner_attribute_item')]
    .filter((node) => /^#!?\[allow\((?:dead_code|unused\w*|warnings|clippy::all)\)\]$/.test(code.text(node)))
    .map((node) => ({ node, silencesAll: false }));
}

function breakpoints(code: TreeCode): Idioms['breakpoints'][] {
  return code
    .mentions('dbg')
    .flatMap(({ field, parent }) => (field === 'macro' && parent ? [parent] : []))
    .map((node) => ({ node, spelling: 'dbg!', stops: false }));
}

/** Never fixed: the closure drops its temporaries and may move what it captures. With `?` it stands in for `try`. */
function invokedFunctions(code: TreeCode): Idioms['invokedFunctions'][] {
  return code.source.nodes('closure_expression').flatMap((node) => {
    const call = node.parent?.field === 'function' ? node.parent.parent : undefined;
    const body = fieldOf(node, 'body');
    if (!call || !body || code.field(node, 'parameters') !== '||' || code.statementsOf(body).length !== 1)
      return [];
    return /\?|\breturn\b/.test(code.text(body)) ? [] : [{ call }];
  });
}

/** A trait on another crate's type is the only way to give it a method. */
function loneInterfaces(code: TreeCode): Idioms['loneInterfaces'][] {
  return code.source.nodes('trait_item').flatMap((node) => {
    const name = fieldOf(node, 'name');
    if (!name || childOfType(node, 'visibility_modifier')) return [];
    const mentions = code.mentions(code.text(name));
    if (mentions.some(({ parent }) => parent?.type === 'token_tree')) return [];
    const [heir, other] = mentions.filter(
      ({ field, parent }) => field === 'trait' && parent?.type === 'impl_item',
    );
    const type = (!other && code.field(heir?.parent, 'type')) || '';
    const isOwn = code.mentions(type).some(({ parent }) => /^(?:struct|enum)_item$/.test(parent?.type ?? ''));
    return isOwn ? [{ name, implementer: type }] : [];
  });
}

const PASSES_ON =
  /^\{ Ok\((\w+)\) => (?:Ok\(\1\), Err\((\w+)\) => Err\(\2\)|\1, Err\((\w+)\) => return Err\(\3\)),? \}$/;
const LONGEST_MATCH = 200;

/** The text on one line, if it is short enough to be what the patterns here describe. */
function squeezed(code: TreeCode, node: TreeNode): string {
  return node.end - node.start > LONGEST_MATCH ? '' : code.text(node).replace(/\s+/g, ' ');
}

/** Never fixed: `?` converts the error, and rebuilding a `Result` may coerce its parts. */
function passedOnErrors(code: TreeCode): Idioms['passedOnErrors'][] {
  return code.source
    .nodes('match_block')
    .filter((node) => PASSES_ON.test(squeezed(code, node)))
    .map((node) => ({ node, by: 'match' }));
}

/** By custom nobody checks these: they fail when a listener has gone, call the system's own API, or give no error. */
const SELDOM_CHECKED =
  /(?:^|\.|::)(?:(?:try_|blocking_)?(?:send|recv)\w*|emit\w*|flush|sync_all|queue|join|wait|set|insert|pop|take|spawn|try_init|dotenv|hide|show|set_focus|lock|next|timeout|eof|unregister\w*|[A-Z]\w*)$|!$|"p?kill"/;

/** The call whose result a statement throws away, with `let _ =` or `.ok();`. */
function discardedCall(code: TreeCode, statement: TreeNode): TreeNode | undefined {
  const isLet = statement.type === 'let_declaration';
  const outer = isLet
    ? fieldOf(statement, 'value')
    : fieldOf(fieldOf(code.expressionOf(statement), 'function'), 'value');
  if (isLet ? code.field(statement, 'pattern') !== '_' : !code.text(statement).endsWith('.ok();'))
    return undefined;
  return outer?.type === 'await_expression' ? outer.children[0] : outer;
}

function droppedErrors(code: TreeCode): Idioms['droppedErrors'][] {
  const matched = [...code.source.nodes('match_arm'), ...code.all('if')]
    .filter((node) =>
      /^(?:Err\(_\w*\) => (?:\{ ?\}|\(\)),?|if let Err\(\w+\) = .* \{ ?\})$/.test(squeezed(code, node)),
    )
    .map((node) => ({ node, how: 'matched' as const }));
  const end = testsStart(code.source);
  const discarded = ['let_declaration', 'expression_statement'].flatMap(code.source.nodes).flatMap((node) => {
    const call = node.start < end ? discardedCall(code, node) : undefined;
    const callee = call && code.callOf(call)?.callee;
    if (!callee || SELDOM_CHECKED.test(callee) || code.routineAround(node)?.name === 'drop') return [];
    return { node, how: node.type === 'let_declaration' ? ('discarded' as const) : ('unchecked' as const) };
  });
  return [...matched, ...discarded];
}

const FINDERS: Finders<RustCode> = {
  allowances,
  breakpoints,
  casts,
  doubleChecks,
  droppedErrors,
  idleImports,
  invokedFunctions,
  loneInterfaces,
  passedOnErrors,
  privateDeclarations,
  requiredImports,
  skips,
  tests,
};

export const readCode = (source: TreeSource): Code => new RustCode(source, FINDERS);
