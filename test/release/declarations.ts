import { join } from 'node:path';
import ts from 'typescript';

/** Which way a value crosses the API. What callers pass may loosen; what they receive may only grow. */
type Direction = 'accepts' | 'gives';

const DEEPEST = 8;

/**
 * One line for each thing that the library's types promise, whatever those types are named inside:
 * `deslop(1).base accepts string`, `deslop().findings[].line gives number`, `deslop().files is always there`.
 */
export function describeDeclarations(packageRoot: string): string[] {
  const entry = join(packageRoot, 'src', 'index.ts');
  const config = ts.readConfigFile(join(packageRoot, 'tsconfig.json'), ts.sys.readFile).config;
  const program = ts.createProgram(
    [entry],
    ts.parseJsonConfigFileContent(config, ts.sys, packageRoot).options,
  );
  const checker = program.getTypeChecker();
  const lines = new Set<string>();

  const isForeign = (type) =>
    ['AbortSignal', 'BaseSchema'].includes(type.symbol?.name) || type.flags & ts.TypeFlags.TypeParameter;
  const isOptional = (member) => member.flags & ts.SymbolFlags.Optional;

  function describeSignature(path, signature, direction: Direction, depth) {
    const opposite = direction === 'gives' ? 'accepts' : 'gives';
    for (const [at, parameter] of signature.parameters.entries()) {
      const isRequired = !checker.isOptionalParameter(parameter.valueDeclaration);
      if (isRequired && opposite === 'accepts') lines.add(`${path}(${at}) is required`);
      describe(`${path}(${at})`, checker.getTypeOfSymbol(parameter), opposite, depth + 1);
    }
    describe(`${path}()`, checker.getAwaitedType(signature.getReturnType()), direction, depth + 1);
  }

  function describeMembers(path, type, direction: Direction, depth) {
    for (const member of type.getProperties()) {
      const at = `${path}.${member.name}`;
      if (!isOptional(member)) lines.add(`${at} is ${direction === 'gives' ? 'always there' : 'required'}`);
      describe(at, checker.getTypeOfSymbol(member), direction, depth + 1);
    }
    for (const index of checker.getIndexInfosOfType(type))
      describe(`${path}.*`, index.type, direction, depth + 1);
  }

  function describe(path: string, type: ts.Type, direction: Direction, depth = 0) {
    if (depth > DEEPEST || isForeign(type) || type.flags & ts.TypeFlags.Undefined) return;
    if (type.isUnion()) return type.types.forEach((part) => describe(path, part, direction, depth));
    if (checker.isArrayLikeType(type)) {
      const element = type.getNumberIndexType();
      return element && describe(`${path}[]`, element, direction, depth + 1);
    }
    const [signature] = type.getCallSignatures();
    if (signature) return describeSignature(path, signature, direction, depth);
    if (type.flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection))
      return describeMembers(path, type, direction, depth);
    lines.add(`${path} ${direction} ${checker.typeToString(type)}`);
  }

  for (const exported of checker.getExportsOfModule(
    checker.getSymbolAtLocation(program.getSourceFile(entry)),
  )) {
    const symbol = checker.getAliasedSymbol(exported);
    const isFunction = symbol.flags & ts.SymbolFlags.Function;
    lines.add(`${exported.name} is a ${symbol.flags & ts.SymbolFlags.Value ? 'value' : 'type'}`);
    const type = isFunction ? checker.getTypeOfSymbol(symbol) : checker.getDeclaredTypeOfSymbol(symbol);
    const isInput = /(Answers|Options|Context)$/.test(exported.name);
    describe(exported.name, type, isInput ? 'accepts' : 'gives');
  }
  return [...lines];
}
