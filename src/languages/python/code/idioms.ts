import type { Code } from '../../../code/code.ts';
import type { Cast, Finders, Idioms } from '../../../code/idioms.ts';
import type { TreeCode } from '../../../code/tree.ts';
import { originOf } from '../../../code/values.ts';
import type { TreeSource } from '../../../syntax/source.ts';
import { fieldOf, namedChildren } from '../../../syntax/tree-nodes.ts';
import { PythonCode } from './code.ts';
import { privateDeclarations } from './declarations.ts';
import { idleFallbacks, optionalUses } from './fallbacks.ts';
import { idleImports } from './imports.ts';
import { callsTo, isInClassBody, reflections } from './reflection.ts';
import { skips, tests } from './tests.ts';

function typeTests(code: TreeCode): Idioms['typeTests'][] {
  return callsTo(code, 'isinstance').flatMap(({ node, args: [subject, type] }) => {
    // An assertion is meant to fail loudly, and a default may be of another type.
    if (!subject || !type || code.statementAround(node)?.type === 'assert_statement') return [];
    return originOf(code, subject)?.value ? [] : { node, subject, type: code.text(type) };
  });
}

/** Never replaceable: `str()` also unwraps a subclass. An `int` may be a `bool` and a `float` an `int`, so those are left. */
function casts(code: TreeCode): Cast[] {
  return ['str', 'bool'].flatMap((type) =>
    callsTo(code, type).flatMap(({ node, args: [value, other] }) =>
      value && !other ? { node, value, type } : [],
    ),
  );
}

function typeEscapes(code: TreeCode): Idioms['typeEscapes'][] {
  return callsTo(code, 'cast')
    .filter(({ args: [type] }) => type && /^["']?(?:\w+\.)?Any["']?$/.test(code.text(type)))
    .map(({ node }) => ({ node, spelling: 'A cast to `Any`' }));
}

function breakpoints(code: TreeCode): Idioms['breakpoints'][] {
  return [...code.mentions('breakpoint'), ...code.mentions('pdb'), ...code.mentions('ipdb')].flatMap(
    (name) => {
      const node = name.field === 'function' ? name.parent : name.parent?.parent;
      const call = node && code.callOf(node);
      if (!call || !/^(?:breakpoint|i?pdb\.set_trace)$/.test(call.callee)) return [];
      return [{ node: call.node, spelling: `${call.callee}()`, stops: true }];
    },
  );
}

const OPEN_PLACES = /^(?:assignment|return_statement|keyword_argument|argument_list)$/;

function invokedFunctions(code: TreeCode): Idioms['invokedFunctions'][] {
  return code.source.nodes('lambda').flatMap((lambda) => {
    const call = lambda.parent?.field === 'function' ? lambda.parent.parent : undefined;
    const body = fieldOf(lambda, 'body');
    if (!call || !body || fieldOf(lambda, 'parameters') || code.callOf(call)?.args.length !== 0) return [];
    const text = code.text(body);
    // A lambda has its own variables, and does not see those of a class.
    const hasOwnScope = isInClassBody(call) || /:=|\b(?:yield|locals|vars|super)\b/.test(text);
    const canInline = !hasOwnScope && OPEN_PLACES.test(call.parent?.type ?? '');
    return [{ call, value: canInline ? body : undefined }];
  });
}

function loneInterfaces(code: TreeCode): Idioms['loneInterfaces'][] {
  return code.source.nodes('class_definition').flatMap((node) => {
    const name = fieldOf(node, 'name');
    const isAbstract = namedChildren(fieldOf(node, 'superclasses')).some((base) =>
      /\bABC/.test(code.text(base)),
    );
    if (!name || !isAbstract || !code.text(name).startsWith('_')) return [];
    const [heir, other] = code
      .mentions(code.text(name))
      .filter(({ parent }) => parent?.field === 'superclasses');
    const implementer = other ? undefined : code.field(heir?.parent?.parent, 'name');
    return implementer ? [{ name, implementer }] : [];
  });
}

function droppedErrors(code: TreeCode): Idioms['droppedErrors'][] {
  return (
    code.source
      .nodes('with_statement')
      .filter((node) => /^with (?:contextlib\.)?suppress\((?:Base)?Exception\):/.test(code.text(node)))
      // An attempt that exits when it works is a probe, and what follows is its fallback.
      .filter((node) => code.inside(node, 'exit').length === 0)
      .map((node) => ({ node, how: 'silenced' }))
  );
}

/** Among strings that are joined, one with a field excuses the others. */
function plainFormats(code: TreeCode): Idioms['plainFormats'][] {
  return code.source.nodes('string').flatMap((node) => {
    if (!/^r?f/i.test(code.text({ start: node.start, end: node.start + 2 }))) return [];
    const whole = node.parent?.type === 'concatenated_string' ? node.parent : node;
    if (/[{}]/.test(code.text(whole))) return [];
    const opening = node.children[0] ?? node;
    return { node: opening, spelling: 'The f-string', plain: code.text(opening).replace(/f/i, '') };
  });
}

const FINDERS: Finders<PythonCode> = {
  breakpoints,
  casts,
  droppedErrors,
  idleFallbacks,
  idleImports,
  invokedFunctions,
  loneInterfaces,
  optionalUses,
  placeholders: (code) => [...code.source.nodes('pass_statement')],
  plainFormats,
  privateDeclarations,
  reflections,
  skips,
  tests,
  typeEscapes,
  typeTests,
};

export const readCode = (source: TreeSource): Code => new PythonCode(source, FINDERS);
