import type { Span } from '../../core/edits.ts';
import { textWithout } from '../../syntax/signatures.ts';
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

export function privateParts(source: ScriptSource): Span[] {
  const statements = source.ast.program.body as ScriptNode[];
  const bodies = SCRIPT_FUNCTIONS.flatMap((type) => source.nodes(type).map(({ body }) => body as Span));
  const isExport = (statement: ScriptNode): boolean =>
    statement.type.includes('Export') ||
    (statement.type === 'ExpressionStatement' && /^(module\.)?exports\b/.test(textOf(source, statement)));
  const unexported = statements.filter((statement) => !isExport(statement));
  // A plain script shares every name that it declares.
  if (unexported.length === statements.length && source.ast.program.sourceType === 'script') {
    return [...bodies, ...statements.filter((statement) => declaredNames(source, statement).length === 0)];
  }
  const mentioned = new Set(textWithout(source, [...bodies, ...unexported]).match(/[\w$]+/g));
  const privateMembers = [
    ...source.nodes('ClassPrivateMethod'),
    ...source
      .nodes('ClassMethod')
      .filter(({ accessibility, kind }) => accessibility === 'private' && kind !== 'constructor'),
  ];
  const unshared = unexported.filter(
    (statement) => !declaredNames(source, statement).some((name) => mentioned.has(name)),
  );
  return [...bodies, ...privateMembers, ...unshared];
}
