import type { Code } from '../../../code/code.ts';
import type { Branch } from '../../../code/facts.ts';
import type { Cast, Finders, Idioms } from '../../../code/idioms.ts';
import { only, plainFormatsBy, type TreeCode } from '../../../code/tree.ts';
import { originOf } from '../../../code/values.ts';
import { perSource, textOf, type TreeNode, type TreeSource } from '../../../syntax/source.ts';
import { fieldOf, namedChildren } from '../../../syntax/tree-nodes.ts';
import { GoCode } from './code.ts';
import { privateDeclarations, requiredImports } from './declarations.ts';
import { skips, tests } from './tests.ts';

/** Not floats: converting one stops the compiler from fusing operations. */
const CONVERSION = /^(?:string|bool|byte|rune|u?int(?:8|16|32|64)?)$/;

function casts(code: TreeCode): Cast[] {
  return code.all('call').flatMap((node) => {
    const { callee = '', args: [value] = [] } = code.callOf(node) ?? {};
    return value && CONVERSION.test(callee) ? { node, value, type: callee, replaceable: node } : [];
  });
}

const NIL_THEN_LENGTH =
  /^([\w.]+) (?:!= nil && len\(\1\) (?:> \d+|!= 0|>= [1-9]\d*)|== nil \|\| len\(\1\) (?:== 0|< [1-9]\d*))$/;

const HAS_LENGTH_WHEN_NIL = /^(?:make\()?(?:\[\]|map\[|chan )/;

/** The names of the file's struct fields, each with whether it is always a slice, a map or a channel. */
const fieldsOf = perSource((source: TreeSource): Map<string, boolean> => {
  const fields = new Map<string, boolean>();
  for (const node of source.nodes('field_declaration')) {
    const hasLength = HAS_LENGTH_WHEN_NIL.test(textOf(source, fieldOf(node, 'type') ?? node));
    for (const child of node.children.filter(({ field }) => field === 'name')) {
      const name = textOf(source, child);
      fields.set(name, hasLength && fields.get(name) !== false);
    }
  }
  return fields;
});

/** A pointer to an array has the array's length even when it is nil. */
function isEmptyWhenNil(code: TreeCode, subject: TreeNode): boolean {
  const field = code.field(subject, 'field');
  if (field !== undefined) return fieldsOf(code.source).get(field) === true;
  const origin = originOf(code, subject);
  return HAS_LENGTH_WHEN_NIL.test(origin?.type ?? (origin?.value ? code.text(origin.value) : ''));
}

function doubleChecks(code: TreeCode): Idioms['doubleChecks'][] {
  return code.source.nodes('nil').flatMap(({ parent: check }) => {
    const node = check?.parent;
    const subject = fieldOf(check, 'left');
    const length = fieldOf(node, 'right');
    if (!node || !subject || !length || check?.field !== 'left' || !NIL_THEN_LENGTH.test(code.text(node)))
      return [];
    return {
      node,
      subject: code.text(subject),
      next: 'length',
      rest: isEmptyWhenNil(code, subject) ? length : undefined,
    };
  });
}

/** Never fixed: the result type converts the value. */
function invokedFunctions(code: TreeCode): Idioms['invokedFunctions'][] {
  return code.source.nodes('func_literal').flatMap((node) => {
    const call = node.field === 'function' ? node.parent : undefined;
    const { body, parameters } = code.routineOf(node) ?? {};
    if (!call || !body || parameters?.length || /^(?:go|defer)_/.test(call.parent?.type ?? '')) return [];
    const [only, other] = code.statementsOf(body);
    return only && !other && code.exitOf(only)?.value ? [{ call }] : [];
  });
}

function reflections(code: TreeCode): Idioms['reflections'][] {
  return code.mentions('FieldByName').flatMap(({ parent }) => {
    const call = parent?.parent;
    const name =
      call &&
      /^reflect\.ValueOf\(\w+\)(?:\.Elem\(\))?\.FieldByName\("([A-Z]\w*)"\)$/.exec(code.text(call))?.[1];
    const isOwnField =
      name && code.mentions(name).some((mention) => mention.parent?.type === 'field_declaration');
    return isOwnField ? [{ call, name }] : [];
  });
}

/** For each method name, the one receiver type that has it. Undefined where several do. */
function soleReceivers(code: TreeCode): Map<string | undefined, string | undefined> {
  const receivers = new Map<string | undefined, string | undefined>();
  for (const method of code.source.nodes('method_declaration')) {
    const name = code.field(method, 'name');
    const type = code.field(namedChildren(fieldOf(method, 'receiver'))[0], 'type');
    receivers.set(name, receivers.has(name) ? undefined : type);
  }
  return receivers;
}

function loneInterfaces(code: TreeCode): Idioms['loneInterfaces'][] {
  const receivers = soleReceivers(code);
  return code.source.nodes('interface_type').flatMap((node) => {
    const name = node.parent?.type === 'type_spec' ? fieldOf(node.parent, 'name') : undefined;
    if (!name || !/^[a-z]/.test(code.text(name))) return [];
    // An interface that a struct holds is there for tests to fill with a fake.
    if (code.mentions(code.text(name)).some(({ parent }) => parent?.type === 'field_declaration')) return [];
    const types = new Set(namedChildren(node).map((method) => receivers.get(code.field(method, 'name'))));
    const [implementer] = types;
    return implementer && types.size === 1 ? [{ name, implementer }] : [];
  });
}

function errorChecks(code: TreeCode): Branch<TreeNode>[] {
  return code
    .all('if')
    .flatMap((node) => code.branchOf(node) ?? [])
    .filter(({ condition, alternative }) => !alternative && code.text(condition) === 'err != nil');
}

/** Calls of the standard library that fail in ordinary use. */
const FALLIBLE =
  /^(?:os\.(?:ReadFile|WriteFile|Open|Create|Mkdir(?:All)?|Rename|Chdir)|io\.ReadAll|json\.Unmarshal|http\.Get|strconv\.(?:Atoi|Parse\w+)|.*\.(?:Combined)?Output)$/;
/** By custom nobody checks these: they write to a reader who may have gone, or fail only on a mistake in the program. */
const SELDOM_CHECKED =
  /^fmt\.|\.(?:Write(?:String|Byte|Rune)?|Encode|[eE]rror|Log|Flush|Sync|Wait|Signal|Help|Usage|Set\w*Deadline|(?:Un)?[sS]etenv|Mark\w+|Bind\w+|Register\w+|AddToScheme)$|^(?:recover|io\.Copy)$/;

const givesError = (code: TreeCode, routine: TreeNode | undefined): boolean =>
  /\berror\)?$/.test(code.field(routine, 'result') ?? '');

function isFallible(code: TreeCode, callee: string): boolean {
  return (
    FALLIBLE.test(callee) ||
    code
      .mentions(callee)
      .some(({ parent }) => parent?.type === 'function_declaration' && givesError(code, parent))
  );
}

/** A function literal may be a walk's callback, where nil means to go on. */
function returnsSuccess(code: TreeCode, { node, consequence }: Branch<TreeNode>): boolean {
  const routine = code.enclosing(node, 'routine');
  return (
    /^\{\s*return (?:(?:nil|""|0|[\w.[\]]+\{\}), )*nil\s*\}$/.test(code.text(consequence)) &&
    routine?.type !== 'func_literal' &&
    givesError(code, routine)
  );
}

function discardsError(code: TreeCode, statement: TreeNode): boolean {
  const targets = code.field(statement, 'left') ?? '';
  const value = only(fieldOf(statement, 'right'));
  const callee = value && code.callOf(value)?.callee;
  if (callee === undefined) return targets === '_' && code.field(statement, 'right') === 'err';
  if (/^_(?:, _)?$/.test(targets)) return !SELDOM_CHECKED.test(callee);
  // The second result of another function may be no error.
  return targets.endsWith(', _') && isFallible(code, callee);
}

/** The body of a failed response is read only to quote it. */
function describesFailure(code: TreeCode, node: TreeNode): boolean {
  return code.text(node).includes('io.ReadAll(') && code.enclosing(node, 'if') !== undefined;
}

function droppedErrors(code: TreeCode): Idioms['droppedErrors'][] {
  const errorBranches = errorChecks(code);
  const checks = errorBranches
    .filter(({ consequence }) =>
      /^\{\s*(?:fmt\.Println\((?:"\w+:?", )?err\)\s*)?\}$/.test(code.text(consequence)),
    )
    .map(({ node }) => ({ node, how: 'checked' as const }));
  const discards = ['assignment_statement', 'short_var_declaration']
    .flatMap(code.source.nodes)
    .filter((node) => discardsError(code, node) && !describesFailure(code, node))
    .map((node) => ({ node, how: 'discarded' as const }));
  const unchecked = code.source
    .nodes('expression_statement')
    .filter((node) => isFallible(code, code.callOf(node)?.callee ?? ''))
    .map((node) => ({ node, how: 'unchecked' as const }));
  const hidden = errorBranches
    .filter((check) => returnsSuccess(code, check))
    .map(({ node }) => ({ node, how: 'hidden' as const }));
  return [...checks, ...hidden, ...discards, ...unchecked];
}

/** Never fixed: a nil pointer that is returned as an `error` is not nil. */
function passedOnErrors(code: TreeCode): Idioms['passedOnErrors'][] {
  return errorChecks(code).flatMap(({ node, consequence }) => {
    const next = code.sibling(node, 1);
    if (!next || code.text(next) !== 'return nil' || !/^\{\s*return err\s*\}$/.test(code.text(consequence)))
      return [];
    // The last of a run of checks reads best like the others.
    const stepsBefore = fieldOf(node, 'initializer') ? 0 : 1;
    if (code.sibling(node, -stepsBefore - 1)) return [];
    return [{ node: { start: node.start, end: next.end }, by: 'check' }];
  });
}

const FINDERS: Finders<GoCode> = {
  casts,
  doubleChecks,
  droppedErrors,
  invokedFunctions,
  loneInterfaces,
  passedOnErrors,
  plainFormats: (code) => plainFormatsBy(code, 'fmt.Sprintf'),
  privateDeclarations,
  reflections,
  requiredImports,
  skips,
  tests,
};

export const readCode = (source: TreeSource): Code => new GoCode(source, FINDERS);
