import * as terms from '../../../proofs/term.ts';
import { block, body, other, type Term, type Variable } from '../../../proofs/term.ts';
import {
  closest,
  contains,
  exactly,
  field,
  operands,
  withoutBrackets,
  wordsIn,
} from '../../../proofs/tree-terms.ts';
import type { TreeNode, TreeSource } from '../../../syntax/source.ts';
import { NONE, lowerExpression, lowerName, lowerValue, type PythonFile } from './expressions.ts';
import { QuietImports } from './imports.ts';
import { FUNCTIONS, Names, isInFunction } from './names.ts';

const EXCEPTIONS =
  /^(?:(?:Base)?Exception|KeyboardInterrupt|(?:Attribute|Import|Index|Key|OS|Runtime|Timeout|Type|Value)Error)$/;

function docstringOf(suite: TreeNode | undefined): TreeNode | undefined {
  const [first] = operands(suite);
  const [value] = first?.type === 'expression_statement' ? operands(first).map(withoutBrackets) : [];
  return value?.type.endsWith('string') ? first : undefined;
}

/** Turns one Python file into terms. Outside functions, only expressions are simplified. */
export class PythonLowering implements PythonFile {
  readonly source: TreeSource;
  readonly names: Names;
  readonly imports: QuietImports;
  /** The functions at the top of the module, which other files can reach. */
  readonly functions = new Map<string, Variable>();
  readonly #generators: Set<TreeNode | undefined>;
  readonly #verbatimFunctions: Set<TreeNode | undefined>;

  constructor(source: TreeSource) {
    this.source = source;
    this.names = new Names(source);
    this.imports = new QuietImports(source, this.names);
    for (const definition of operands(source.root).filter(({ type }) => type === 'function_definition')) {
      const variable = this.names.declareFunction(definition);
      if (variable) this.functions.set(variable.name, variable);
    }
    this.#generators = new Set(source.nodes('yield').map((node) => closest(node, FUNCTIONS)));
    const unclear = [...source.nodes('case_pattern'), ...source.nodes('type_alias_statement')];
    this.#verbatimFunctions = new Set(unclear.map((node) => closest(node, FUNCTIONS)));
  }

  readonly verbatim = (node: TreeNode): Term => {
    if (node.type === 'identifier') return lowerName(node, this);
    const exact = exactly(this.source, node, this.verbatim);
    return node.type === 'string' ? other(this.names.text(node), [exact]) : exact;
  };

  readonly lower = (node: TreeNode): Term => {
    if (!node.named) return other(node.type);
    if (this.#verbatimFunctions.has(node) || node.type === 'case_pattern') return this.verbatim(node);
    return (
      lowerExpression(node, this) ??
      this.#definition(node) ??
      (isInFunction(node) ? this.#statement(node) : undefined) ??
      exactly(this.source, node, this.lower)
    );
  };

  /** A string is a docstring only while it comes first, and only if it is no f-string. */
  #docstring(suite: TreeNode | undefined): Term {
    const docstring = docstringOf(suite);
    const strings = docstring ? this.source.nodes('string').filter((node) => contains(docstring, node)) : [];
    return other(
      `docstring ${strings.map((node) => /^\w*/.exec(this.names.text(node))?.[0]).map((prefix) => `"${prefix}`)}`,
      strings.map(this.lower),
    );
  }

  #definition(node: TreeNode): Term | undefined {
    switch (node.type) {
      case 'module':
      case 'block': {
        if (isInFunction(operands(node)[0] ?? node)) return block(operands(node).map(this.lower));
        const statements = operands(node)
          .filter(({ type }) => type !== 'pass_statement')
          .map(this.lower);
        const kept = statements.filter(({ kind, parts }) => kind !== 'block' || parts.length > 0);
        return other('suite', [this.#docstring(node), terms.members(kept)]);
      }
      case 'import_statement':
      case 'import_from_statement': {
        const items = operands(node).filter(
          (item) => item.field !== 'module_name' && !this.imports.has(item),
        );
        const from = field(node, 'module_name');
        const label = `import from ${from ? this.names.text(from) : ''}`;
        return items.length === 0 ? block() : other(label, items.map(this.verbatim));
      }
      case 'function_definition':
        return this.#function(node);
      default:
        return undefined;
    }
  }

  #function(node: TreeNode): Term {
    const [name, suite] = [field(node, 'name'), field(node, 'body')] as [TreeNode, TreeNode];
    const header = exactly(this.source, node, (part) =>
      part === name || part === suite ? block() : this.lower(part),
    );
    const parts = [header, this.#docstring(suite), body('return', [this.lower(suite)])];
    // Defining it evaluates its defaults and annotations.
    const evaluated = [
      field(node, 'return_type'),
      ...operands(field(node, 'parameters')).flatMap((parameter) => [
        field(parameter, 'type'),
        field(parameter, 'value'),
      ]),
    ];
    const isQuiet = evaluated.every((part) => !part || !this.names.text(part).includes('('));
    const value = other(this.#generators.has(node) ? 'generator' : 'function', parts, { isQuiet });
    return terms.declaration(this.lower(name), value, 'def');
  }

  /** The last handler, if it only raises its error again. */
  #rethrowing(node: TreeNode): TreeNode | undefined {
    const handler = operands(node).findLast(({ type }) => type.startsWith('except'));
    if (handler?.type !== 'except_clause' || /^except\s*\*/.test(this.names.text(handler))) return undefined;
    const [suite, caught, ...more] = operands(handler).reverse();
    const [only, ...rest] = operands(suite);
    if (only?.type !== 'raise_statement' || rest.length + more.length > 0) return undefined;
    const [type, alias] = caught?.type === 'as_pattern' ? operands(caught) : [caught];
    const types = type?.type === 'tuple' ? operands(type) : [type];
    if (type && !types.every((one) => this.names.isBuiltin(one, EXCEPTIONS))) return undefined;
    const name = alias && this.names.text(alias);
    if (!operands(only).every((raised) => raised.field !== 'cause' && this.names.text(raised) === name))
      return undefined;
    return !name || this.#isOnlyInHandlers(name, node) ? handler : undefined;
  }

  /** A handler deletes its variable at its end, so nothing else may use that name. */
  #isOnlyInHandlers(name: string, statement: TreeNode): boolean {
    const owner = closest(statement, FUNCTIONS) as TreeNode;
    const handlers = this.names.bindingsOf(name).flatMap((binding) => {
      const clause = binding.parent?.parent?.parent;
      return clause?.type === 'except_clause' && !contains(clause, statement) ? [clause] : [];
    });
    return this.source
      .nodes('identifier')
      .filter((node) => contains(owner, node) && this.names.text(node) === name)
      .every(
        (node) => closest(node, FUNCTIONS) === owner && handlers.some((clause) => contains(clause, node)),
      );
  }

  #try(node: TreeNode): Term {
    const dropped = this.#rethrowing(node);
    const [tried, ...clauses] = operands(node).filter((part) => part !== dropped) as [
      TreeNode,
      ...TreeNode[],
    ];
    const hasHandler = clauses.some(({ type }) => type.startsWith('except'));
    const otherwise = hasHandler ? undefined : clauses.find(({ type }) => type === 'else_clause');
    const statements = [tried, field(otherwise, 'body')].flatMap((suite) => (suite ? this.lower(suite) : []));
    const kept = clauses.filter((clause) => clause !== otherwise);
    if (kept.length === 0) return block(statements);
    return other('try', [body('end', statements), ...kept.map((clause) => this.#compound(clause))]);
  }

  /** A statement or clause with a block that is entered at its top. */
  #compound(node: TreeNode, end: 'continue' | 'end' = 'end'): Term {
    return exactly(this.source, node, (part) => {
      if (part.type === 'block') return body(end, [this.lower(part)]);
      return part.type === 'else_clause' ? this.#compound(part) : this.lower(part);
    });
  }

  #assignment(statement: TreeNode, node: TreeNode): Term | undefined {
    const [left, right] = [field(node, 'left'), field(node, 'right')];
    if (left?.type !== 'identifier' || !right || right.type.endsWith('assignment')) return undefined;
    const variable = this.names.variableAt(left);
    const owner = closest(node, FUNCTIONS) as TreeNode;
    if (variable?.kind !== 'local' || variable.depth !== this.names.scopeAt(left).depth) return undefined;
    const value = lowerValue(right, this);
    const siblings = operands(statement.parent);
    const next = siblings[siblings.indexOf(statement) + 1];
    const isReturned =
      next?.type === 'return_statement' && this.names.text(next).slice(6).trim() === variable.name;
    if (this.names.isOnlyBindingIn(left, owner))
      variable.assigned = { start: statement.end, end: (statement.parent as TreeNode).end };
    if (variable.name.startsWith('__') || (!isReturned && this.#isNamedInString(variable.name, owner)))
      variable.isPinned = true;
    // The annotation of a local variable is never evaluated.
    return terms.declaration(this.lower(left), value);
  }

  readonly #stringWords = new Map<TreeNode, Set<string>>();

  /** A callee can look a name up in its caller's frame, as `table.query("a > @limit")` does. */
  #isNamedInString(name: string, owner: TreeNode): boolean {
    const docstring = docstringOf(field(owner, 'body'));
    const isCode = (node: TreeNode): boolean =>
      contains(owner, node) && !(docstring && contains(docstring, node));
    const words =
      this.#stringWords.get(owner) ??
      new Set(
        this.source
          .nodes('string_content')
          .filter(isCode)
          .flatMap((node) => wordsIn(this.names.text(node).replaceAll('$', ' '))),
      );
    this.#stringWords.set(owner, words);
    return words.has(name);
  }

  #branch(node: TreeNode, rest: TreeNode[]): Term {
    if (node.type === 'else_clause') return this.lower(field(node, 'body') as TreeNode);
    const [next, ...later] = rest;
    const condition = lowerValue(field(node, 'condition') as TreeNode, this);
    const yes = this.lower(field(node, 'consequence') as TreeNode);
    return terms.branch(condition, yes, next && this.#branch(next, later));
  }

  #statement(node: TreeNode): Term | undefined {
    const [first, ...more] = operands(node);
    switch (node.type) {
      case 'pass_statement':
        return block();
      case 'expression_statement':
        return first?.type === 'assignment' && more.length === 0 ? this.#assignment(node, first) : undefined;
      case 'if_statement':
        return this.#branch(
          node,
          more.filter((part) => part.field === 'alternative'),
        );
      case 'return_statement': {
        const value = first && lowerValue(first, this);
        // An async generator may not return a value, not even None.
        const isBare = !value || (value === NONE && !this.#generators.has(closest(node, FUNCTIONS)));
        return terms.returning(isBare ? [] : [value]);
      }
      case 'raise_statement':
        return {
          ...terms.jump(
            'raise',
            operands(node).map((part) => lowerValue(part, this)),
          ),
          eager: first ? 1 : 0,
        };
      case 'break_statement':
      case 'continue_statement':
        return terms.jump(node.type.replace('_statement', ''));
      case 'for_statement':
      case 'while_statement':
        return this.#compound(node, 'continue');
      case 'with_statement':
        return this.#compound(node);
      case 'try_statement':
        return this.#try(node);
      default:
        return undefined;
    }
  }
}
