import type { Span } from '../../core/edits.ts';
import { unmentioned } from '../../syntax/signatures.ts';
import { textOf, type ScriptNode, type ScriptSource } from '../../syntax/source.ts';

const SCRIPT_FUNCTIONS = [
  'FunctionDeclaration',
  'FunctionExpression',
  'ArrowFunctionExpression',
  'ClassMethod',
  'ClassPrivateMethod',
  'ObjectMethod',
] as const;

function declaredNames(source: ScriptSource, statement: ScriptNode): string[] {
  if (statement.type === 'VariableDeclaration') {
    return statement.declarations.flatMap(({ id }) => textOf(source, id as Span).match(/[\w$]+/g) ?? []);
  }
  return 'id' in statement && statement.id?.type === 'Identifier' ? [statement.id.name] : [];
}

/** A decorator may show a private member to a framework. */
function privateMembers(source: ScriptSource): Span[] {
  return [
    ...source.nodes('ClassPrivateMethod'),
    ...source.nodes('ClassPrivateProperty'),
    ...source
      .nodes('ClassMethod')
      .filter(({ accessibility, kind }) => accessibility === 'private' && kind !== 'constructor'),
    ...source.nodes('ClassProperty').filter(({ accessibility }) => accessibility === 'private'),
  ].filter(({ decorators }) => !decorators?.length);
}

export function privateParts(source: ScriptSource): Span[] {
  const statements = source.ast.program.body as ScriptNode[];
  const bodies = SCRIPT_FUNCTIONS.flatMap((type) => source.nodes(type).map(({ body }) => body as Span));
  const inside = [...bodies, ...privateMembers(source)];
  const isExport = (statement: ScriptNode): boolean =>
    statement.type.includes('Export') ||
    (statement.type === 'TSModuleDeclaration' && statement.declare === true) ||
    (statement.type === 'ExpressionStatement' && /^(module\.)?exports\b/.test(textOf(source, statement)));
  const unexported = statements.filter((statement) => !isExport(statement));
  // A plain script shares every name that it declares.
  if (unexported.length === statements.length && source.ast.program.sourceType === 'script') {
    return [...inside, ...statements.filter((statement) => declaredNames(source, statement).length === 0)];
  }
  const declarations = unexported.map((statement) => ({
    start: statement.start,
    end: statement.end,
    names: declaredNames(source, statement),
  }));
  return [...inside, ...unmentioned(source, declarations, inside)];
}
