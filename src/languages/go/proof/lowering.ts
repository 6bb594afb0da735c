import { EVERYWHERE, LexicalScope } from '../../../proofs/scope.ts';
import * as terms from '../../../proofs/term.ts';
import { block, body, other, type Term, type Variable } from '../../../proofs/term.ts';
import { closest, exactly, field, hasToken, operands } from '../../../proofs/tree-terms.ts';
import type { TreeNode, TreeSource } from '../../../syntax/source.ts';
import { isQuietPackage } from '../quiet-packages.ts';
import { lowerExpression, typeOf, type GoFile } from './expressions.ts';

const FUNCTIONS = ['function_declaration', 'method_declaration', 'func_literal'];
const DIRECTIVE = /^\/\/(?:go:|export |line | \+build)/;
const SCOPES = /^(?:function_type|method_elem|(?:expression|type)_switch_statement|\w+_case|for_statement)$/;

function namesOf(node: TreeNode): TreeNode[] {
  return node.children.filter((child) => child.field === 'name' && child.named);
}

/** Turns one Go file into terms. */
export class GoLowering implements GoFile {
  readonly scope = new LexicalScope();
  /** The names of the imports that leave no trace in the terms. */
  readonly quietImports: Variable[] = [];
  readonly functions = new Map<string, Variable>();
  readonly #source: TreeSource;
  /** A `goto` can reach any statement, so these functions are not simplified. */
  readonly #jumping = new Set<TreeNode | undefined>();

  constructor(source: TreeSource) {
    this.#source = source;
    for (const node of source.nodes('goto_statement')) this.#jumping.add(closest(node, FUNCTIONS));
  }

  text(node: TreeNode): string {
    return this.#source.text.slice(node.start, node.end);
  }

  lowerFile(): Term {
    const { root, nodes } = this.#source;
    const imports = nodes('import_spec').flatMap((spec) => this.#import(spec));
    for (const spec of ['var_spec', 'const_spec', 'type_spec', 'type_alias'].flatMap(nodes)) {
      if (!closest(spec, FUNCTIONS))
        for (const name of namesOf(spec)) this.scope.declare(this.text(name), 'package');
    }
    const functions = nodes('function_declaration').map((node) => {
      const known = { assigned: EVERYWHERE, isAssignedInClosures: true, isPinned: true };
      const variable = this.scope.declare(this.text(field(node, 'name') as TreeNode), 'function', known);
      this.functions.set(variable.name, variable);
      return { node, variable };
    });
    for (const { node, variable } of functions) variable.type = typeOf(node, this.scope, this);
    const declarations = root.children.flatMap((node) => {
      if (node.type === 'comment') return this.#significant(node);
      return node.named && node.type !== 'import_declaration' ? this.lower(node, this.scope) : [];
    });
    const inner = nodes('comment').flatMap((node) => (node.parent === root ? [] : this.#significant(node)));
    return other('file', [...imports, terms.members(declarations), ...inner]);
  }

  /** The compiler reads its directives, and `go test` the expected output of an example. */
  #significant(comment: TreeNode): Term[] {
    const owner = field(closest(comment, ['function_declaration']), 'name');
    const isRead = DIRECTIVE.test(this.text(comment)) || (owner && this.text(owner).startsWith('Example'));
    return isRead ? [other(this.text(comment).trim())] : [];
  }

  #import(spec: TreeNode): Term[] {
    const [alias, path] = [field(spec, 'name'), this.text(field(spec, 'path') as TreeNode)];
    if (!isQuietPackage(path) || (alias && this.text(alias) !== '_'))
      return [other(`import ${this.text(spec)}`)];
    if (!alias) this.quietImports.push(this.scope.declare(/(\w+)"$/.exec(path)?.[1] ?? '', path));
    return [];
  }

  lower(node: TreeNode, outer: LexicalScope): Term {
    if (!node.named) return other(node.type);
    if (FUNCTIONS.includes(node.type)) return this.#function(node, outer);
    if (node.type === 'package_identifier' && node.parent?.type === 'qualified_type')
      return outer.mention(this.text(node), node.start);
    const scope = SCOPES.test(node.type) ? new LexicalScope(outer) : outer;
    return (
      lowerExpression(node, scope, this) ??
      this.#declaration(node, scope) ??
      this.#statement(node, scope) ??
      this.#exactly(node, scope)
    );
  }

  #exactly(node: TreeNode, scope: LexicalScope): Term {
    return exactly(this.#source, node, (child) => this.lower(child, scope));
  }

  #function(node: TreeNode, outer: LexicalScope): Term {
    const scope = new LexicalScope(outer, true);
    const [name, suite] = [field(node, 'name'), field(node, 'body')];
    // `func (l List[T]) ...` declares T.
    const receiverTypes = operands(field(node, 'receiver')).flatMap(
      (one) => /\[(.*)\]/s.exec(this.text(one))?.[1]?.split(',') ?? [],
    );
    for (const type of receiverTypes) scope.declare(type.trim(), 'type');
    const header = exactly(this.#source, node, (part) =>
      part === suite || part === name ? block() : this.lower(part, scope),
    );
    const statements = operands(suite).map((list) => this.lower(list, scope));
    const steps = this.#jumping.has(node) ? terms.frozen(block(statements)) : body('return', statements);
    const value = other(suite ? 'function' : 'external', [header, steps], { isQuiet: !!suite });
    if (node.type !== 'function_declaration')
      return other(`function ${name ? this.text(name) : ''}`, [value]);
    return terms.declaration(outer.mention(this.text(name as TreeNode), node.start, true), value);
  }

  /** `:=` declares the names that its scope does not have yet, and assigns the others. */
  #declare(name: TreeNode, scope: LexicalScope, kind: string, known: Partial<Variable> = {}): Term {
    const text = this.text(name);
    if (text === '_') return other('_');
    if (name.type !== 'identifier' && name.type !== 'type_identifier')
      throw new SyntaxError(`${text} is redefined`);
    scope.declare(text, kind, known);
    return scope.mention(text, name.start, true);
  }

  #variable(name: TreeNode, valueNode: TreeNode, typeNode: TreeNode | undefined, scope: LexicalScope): Term {
    const value = this.lower(valueNode, scope);
    const written = typeOf(typeNode, scope, this);
    const literalType = { int_literal: 'int', interpreted_string_literal: 'string' }[valueNode.type];
    const composite =
      valueNode.type === 'composite_literal' ? typeOf(field(valueNode, 'type'), scope, this) : undefined;
    const inferred = value.type ?? literalType ?? composite ?? (value.isBoolean ? 'bool' : undefined);
    const isRedundant = written === inferred && !!written && !/^(?:slice|map|func )/.test(written);
    const annotation = typeNode && !isRedundant ? this.lower(typeNode, scope) : undefined;
    const target = this.#declare(name, scope, 'variable', {
      assigned: EVERYWHERE,
      type: typeNode ? written : inferred,
    });
    return annotation ? other('var', [value, target, annotation]) : terms.declaration(target, value);
  }

  #declaration(node: TreeNode, scope: LexicalScope): Term | undefined {
    const [left, right] = ['left', 'right'].map((name) => field(node, name));
    switch (node.type) {
      case 'var_declaration': {
        const [spec] = operands(node);
        const [values, names] = [operands(field(spec, 'value')), spec ? namesOf(spec) : []];
        if (scope.depth === 0 || !names[0] || !values[0] || names.length > 1) return undefined;
        return this.#variable(names[0], values[0], field(spec, 'type'), scope);
      }
      case 'short_var_declaration':
      case 'range_clause':
      case 'receive_statement': {
        if (!hasToken(node, ':=') || !right) return undefined;
        const [names, values] = [operands(left), operands(right)];
        if (node.type === 'short_var_declaration' && names[0] && values[0] && names.length === 1)
          return this.#variable(names[0], values[0], undefined, scope);
        const value = this.lower(right, scope);
        const targets = names.map((name) => this.#declare(name, scope, 'variable', { assigned: EVERYWHERE }));
        return other(`${node.type} :=`, [value, ...targets]);
      }
      case 'type_spec':
      case 'type_alias': {
        const name = this.#declare(field(node, 'name') as TreeNode, scope, 'type');
        return other('type', [name, this.#exactly(node, new LexicalScope(scope))]);
      }
      case 'var_spec':
      case 'const_spec':
      case 'parameter_declaration':
      case 'variadic_parameter_declaration':
      case 'type_parameter_declaration': {
        const names = namesOf(node);
        const rest = exactly(this.#source, node, (part) =>
          names.includes(part) ? block() : this.lower(part, scope),
        );
        const isTyped = node.type === 'var_spec' || node.type === 'parameter_declaration';
        const type = isTyped ? typeOf(field(node, 'type'), scope, this) : undefined;
        const kind = node.type === 'var_spec' ? 'variable' : node.type;
        // A bare `return` reads a named result, and any other sets it.
        const known =
          node.parent?.field === 'result' ? { type, isPinned: true } : { type, assigned: EVERYWHERE };
        return other(node.type, [rest, ...names.map((name) => this.#declare(name, scope, kind, known))]);
      }
      default:
        return undefined;
    }
  }

  /** Each case of `switch v := x.(type)` has its own `v`. */
  #typeSwitch(node: TreeNode, scope: LexicalScope): Term {
    const [alias] = operands(field(node, 'alias'));
    return exactly(this.#source, node, (part) => {
      if (part.field === 'alias') return other(this.text(part));
      if (!alias || !part.type.endsWith('_case')) return this.lower(part, scope);
      const inner = new LexicalScope(scope);
      return other('case', [this.#declare(alias, inner, 'alias'), this.#exactly(part, inner)]);
    });
  }

  #statement(node: TreeNode, scope: LexicalScope): Term | undefined {
    const [first] = operands(node);
    const lower = (part: TreeNode): Term => this.lower(part, scope);
    switch (node.type) {
      case 'empty_statement':
        return block();
      case 'block':
        return first ? this.lower(first, new LexicalScope(scope)) : block();
      case 'statement_list': {
        const statements = operands(node).map(lower);
        return node.parent?.type === 'block' ? block(statements) : body('end', statements);
      }
      case 'expression_statement': {
        const value = lower(first as TreeNode);
        const panics = value.label === 'call' && value.parts[0]?.label === 'undeclared panic';
        return panics ? terms.jump('panic', [value]) : terms.operation('do', [value]);
      }
      case 'assignment_statement': {
        const [, name = ''] = /^_\s*=\s*(\w+)$/.exec(this.text(node)) ?? [];
        if (!scope.find(name)?.depth) return undefined;
        // It only tells the compiler that the variable is used.
        scope.mention(name, node.start);
        return block();
      }
      case 'if_statement': {
        const inner = new LexicalScope(scope);
        const [setup, condition, yes, no] = ['initializer', 'condition', 'consequence', 'alternative'].map(
          (name) => {
            const part = field(node, name);
            return part ? this.lower(part, inner) : block();
          },
        ) as [Term, Term, Term, Term];
        return block([setup, terms.branch(condition, yes, no)]);
      }
      case 'return_statement': {
        const result = field(closest(node, FUNCTIONS), 'result');
        return terms.returning(operands(first).map(lower), {
          isBoolean: typeOf(result, scope, this) === 'bool',
        });
      }
      case 'break_statement':
      case 'continue_statement':
        return terms.jump(this.text(node));
      case 'for_statement': {
        const loop = (part: TreeNode): Term => body('continue', [lower(part)]);
        if (first?.type !== 'range_clause' || !hasToken(first, ':='))
          return exactly(this.#source, node, (part) => (part.field === 'body' ? loop(part) : lower(part)));
        // What a loop ranges over is evaluated once, before anything else.
        return other('range', [...lower(first).parts, loop(field(node, 'body') as TreeNode)], { eager: 1 });
      }
      case 'type_switch_statement':
        return this.#typeSwitch(node, scope);
      default:
        return undefined;
    }
  }
}
