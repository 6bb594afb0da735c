import type { Function as FunctionNode, Node, TryStatement } from '@babel/types';
import { LexicalScope } from '../../../proofs/scope.ts';
import * as terms from '../../../proofs/term.ts';
import { block, body, other, type Term, type Variable } from '../../../proofs/term.ts';
import type { ScriptNode, ScriptSource } from '../../../syntax/source.ts';
import * as bindings from './bindings.ts';
import { fieldsOf, isFunction, isNode, ownerOf, unwrapped } from './bindings.ts';
import type { Context } from './context.ts';
import { Declarations, typeName } from './declarations.ts';
import { OBJECT, UNDEFINED, lowerExpression } from './expressions.ts';
import { loadOf } from './imports.ts';

const LOOP = /^(?:For|ForIn|ForOf|While|DoWhile)Statement$/;
const TYPE_CONTEXT =
  /^(?:TSType(?:Annotation|Parameter\w+|AliasDeclaration)|TSInterfaceDeclaration|TSExpressionWithTypeArguments)$/;
/** Declarations whose scopes the prover does not follow. */
const VERBATIM = /^TS(?:Module|Enum|ImportEquals)Declaration$/;
/** Compiled JSX calls these without naming them. */
const JSX_FACTORIES = ['React', 'h', 'jsx', 'createElement', 'Fragment', 'Preact', 'preact', 'm'];

function isInside(node: ScriptNode | undefined, types: RegExp): boolean {
  return !!node && (types.test(node.type) || isInside(node.parent, types));
}

function rethrowsOnly({ handler }: TryStatement): boolean {
  const [only, more] = handler?.body.body ?? [];
  const thrown = only?.type === 'ThrowStatement' && !more ? unwrapped(only.argument) : undefined;
  return (
    thrown?.type === 'Identifier' &&
    handler?.param?.type === 'Identifier' &&
    thrown.name === handler.param.name
  );
}

/** Turns one JavaScript or TypeScript file into terms. */
export class ScriptLowering implements Context {
  readonly scope = new LexicalScope();
  readonly risks = new Set<string>();
  readonly #source: ScriptSource;
  readonly #declarations: Declarations;
  readonly #blockScoped = new Map<Variable, { inLoop: boolean }>();
  readonly #usedAsValues = new Set<string>();
  /** The functions that can reach their parameters through `arguments`, or through an arrow that does. */
  readonly #usersOfArguments = new Set<Node>();
  readonly #jsxNames: string[];

  constructor(source: ScriptSource, isTopLevelGlobal: boolean) {
    this.#source = source;
    this.#declarations = new Declarations(source, this.scope, this.risks, isTopLevelGlobal);
    for (const node of source.nodes('Identifier').filter(({ name }) => name === 'arguments')) {
      for (let around = node.parent; around; around = around.parent) this.#usersOfArguments.add(around);
    }
    const pragmas = [...source.text.matchAll(/@jsx(?:Frag)?\s+([\w$]+)/g)].map(([, name = '']) => name);
    this.#jsxNames = [...JSX_FACTORIES, ...pragmas];
  }

  lowerFile(): Term {
    const { program } = this.#source.ast;
    this.#declarations.declareVars(program, this.scope);
    const statements = this.#statements(program.body, this.scope);
    bindings.unifyKinds(this.scope.variables, this.#blockScoped);
    const header = [program.interpreter, ...program.directives].map((node) => this.#value(node, this.scope));
    const pragmas = this.#source.text.match(/@jsx\w*\s+[^\s*]+/g) ?? [];
    return other([program.sourceType, ...pragmas].join(' '), [...header, body('end', statements)]);
  }

  defaultsOf(variable: Variable): (Term | undefined)[] | undefined {
    const node = this.#declarations.functionOf(variable);
    if (!node || this.#usersOfArguments.has(node)) return undefined;
    const parameters = node.params.filter((part) => part.type !== 'Identifier' || part.name !== 'this');
    return parameters.map((parameter) => {
      const value = parameter.type === 'AssignmentPattern' ? parameter.right : undefined;
      const isConstant = value && /^(?:Boolean|Null|Numeric|String)Literal$/.test(value.type);
      return isConstant ? this.lower(value, this.scope) : undefined;
    });
  }

  readonly lower = (given: Node, scope: LexicalScope): Term => {
    const node = given as ScriptNode;
    const inner = unwrapped(node);
    // `(f) = () => {}` does not name the function, so brackets around a target stay.
    if (inner !== node && !this.#declarations.isWritten(inner)) return this.lower(inner, scope);
    if (VERBATIM.test(node.type) || ('declare' in node && node.declare)) return this.#verbatim(node, scope);
    if (node.type === 'Identifier' || node.type === 'JSXIdentifier') return this.#name(node, scope);
    if (isFunction(node)) return this.#function(node as ScriptNode<FunctionNode['type']>, scope);
    return lowerExpression(node, scope, this) ?? this.#statement(node, scope) ?? this.#exactly(node, scope);
  };

  #value(value: unknown, scope: LexicalScope): Term {
    if (Array.isArray(value))
      return other(
        'list',
        value.map((item) => this.#value(item, scope)),
      );
    return isNode(value) ? this.lower(value, scope) : other(`value ${JSON.stringify(value)}`);
  }

  #exactly(node: Node, scope: LexicalScope, without: string[] = []): Term {
    const fields = fieldsOf(node).filter(([key]) => !without.includes(key));
    return other(
      [node.type, ...fields.map(([key]) => key)].join(' '),
      fields.map(([, value]) => this.#value(value, scope)),
    );
  }

  /** Its text must stay, and it may do anything to the variables that it names. */
  #verbatim(node: ScriptNode, scope: LexicalScope): Term {
    const namesIn = (part: ScriptNode): Term[] => {
      const inner = bindings.childrenOf(part).flatMap(namesIn);
      if (part.type === 'JSXElement' || part.type === 'JSXFragment')
        inner.push(...this.#factories(part, scope));
      if (part.type !== 'Identifier' && part.type !== 'JSXIdentifier') return inner;
      this.#usedAsValues.add(part.name);
      return [
        ...inner,
        ...[part.name, typeName(part.name)].map((name) => scope.mention(name, part.start, true)),
      ];
    };
    return other(`verbatim ${this.#source.text.slice(node.start, node.end)}`, namesIn(node));
  }

  #factories(node: ScriptNode, scope: LexicalScope): Term[] {
    const names = this.#jsxNames.filter((name) => scope.find(name));
    for (const name of names) this.#usedAsValues.add(name);
    return names.map((name) => scope.mention(name, node.start));
  }

  #name(node: ScriptNode<'Identifier' | 'JSXIdentifier'>, scope: LexicalScope): Term {
    if (!bindings.isVariableName(node)) return other(`word ${node.name}`);
    if (node.name === 'undefined' && !scope.find(node.name)) return UNDEFINED;
    const name = scope.mention(node.name, node.start, this.#declarations.isWritten(node));
    const isType = isInside(node.parent, TYPE_CONTEXT);
    if (!isType && scope.find(node.name)?.depth === 0) this.#usedAsValues.add(node.name);
    const mayBeType = isType || /^(?:Export|TSExport)/.test(node.parent?.type ?? '');
    const parts = mayBeType ? [name, scope.mention(typeName(node.name), node.start)] : [name];
    if (fieldsOf(node).length > 1) parts.push(this.#exactly(node, scope));
    return parts.length > 1 ? other('annotated', parts) : name;
  }

  /** Function declarations come first, as they do at run time. An import is lowered once its uses are known. */
  #statements(nodes: Node[], scope: LexicalScope): Term[] {
    for (const node of nodes) this.#declarations.declareLexical(node, scope);
    const early = nodes.map((node) =>
      node.type === 'ImportDeclaration' ? undefined : this.lower(node, scope),
    );
    const lowered = nodes.map((node, at) => early[at] ?? this.lower(node, scope));
    const isHoisted = (_: Term, at: number): boolean => nodes[at]?.type === 'FunctionDeclaration';
    return [...lowered.filter(isHoisted), ...lowered.filter((term, at) => !isHoisted(term, at))];
  }

  #function(node: ScriptNode<FunctionNode['type']>, outer: LexicalScope): Term {
    const id = 'id' in node ? node.id : undefined;
    const named = new LexicalScope(outer);
    if (node.type === 'FunctionExpression') this.#declarations.declare(id, 'own name', named);
    const scope = new LexicalScope(named, true);
    const known = { assigned: node.body as ScriptNode, isAssignedInClosures: true };
    for (const parameter of node.params)
      this.#declarations.declare(
        parameter,
        'parameter',
        scope,
        this.#usersOfArguments.has(node) ? {} : known,
      );
    const outside = ['key' in node && node.key, 'decorators' in node && node.decorators];
    const header = [
      this.#value(outside, outer),
      this.#exactly(node, scope, ['body', 'id', 'expression', 'key', 'decorators']),
      node.type === 'FunctionExpression' ? this.#value(id, named) : other('unnamed'),
    ];
    this.#declarations.declareVars(node, scope);
    const { directives, body: nodes } =
      node.body.type === 'BlockStatement' ? node.body : { directives: [], body: undefined };
    const statements = nodes ? this.#statements(nodes, scope) : [this.#return(node.body, node, scope)];
    const parts = [...header, this.#value(directives, scope), body('return', statements)];
    const value = other('function', parts, { isQuiet: !node.type.endsWith('Method'), ...OBJECT });
    return node.type === 'FunctionDeclaration' && id
      ? terms.declaration(this.lower(id, outer), value)
      : value;
  }

  #return(argument: Node | null | undefined, owner: Node, scope: LexicalScope): Term {
    const value = argument ? this.lower(argument, scope) : undefined;
    // An async generator awaits what it returns, even `undefined`.
    const awaits = 'generator' in owner && owner.generator && owner.async;
    return terms.returning(!value || (value === UNDEFINED && !awaits) ? [] : [value]);
  }

  #variables(node: ScriptNode<'VariableDeclaration'>, scope: LexicalScope): Term {
    const parent = node.parent as ScriptNode;
    const isExported = parent.type === 'ExportNamedDeclaration';
    const declarations = node.declarations.map((declarator) => {
      const { id, init } = declarator;
      if (id.type !== 'Identifier' || !init || node.kind.endsWith('using') || isExported)
        return other(node.kind.endsWith('using') ? node.kind : 'declare', [this.#exactly(declarator, scope)]);
      const value = this.lower(init, scope);
      const name = scope.mention(id.name, id.start ?? 0, true);
      const variable = name.mention?.variable;
      if (variable && /^(?:BlockStatement|Program|ForStatement|SwitchCase)$/.test(parent.type)) {
        const isFirst = !variable.assigned && !variable.value;
        if (isFirst) variable.assigned = { start: declarator.end ?? 0, end: parent.end };
        const hasHoisted = parent.type === 'BlockStatement' && parent.body.some(isFunction);
        if (isFirst && scope.depth > 0 && parent.type !== 'SwitchCase' && !hasHoisted)
          this.#blockScoped.set(variable, { inLoop: isInside(parent, LOOP) });
      }
      // Only a local variable's type is out of reach of other files.
      const type = scope.depth === 0 ? [this.#value(id.typeAnnotation, scope)] : [];
      const declared = terms.declaration(name, value);
      return { ...declared, parts: [...declared.parts, ...type] };
    });
    return block(declarations);
  }

  #try(node: TryStatement, scope: LexicalScope): Term {
    const handler = rethrowsOnly(node) ? undefined : node.handler;
    const tried = this.lower(node.block, scope);
    if (!handler && !node.finalizer) return tried;
    const caught = new LexicalScope(scope);
    this.#declarations.declare(handler?.param, 'caught', caught);
    const part = (child: Node | null | undefined, inner: LexicalScope): Term =>
      child ? body('end', [this.lower(child, inner)]) : other('none');
    const parameter = this.#value(handler?.param ?? false, caught);
    return other('try', [
      body('end', [tried]),
      parameter,
      part(handler?.body, caught),
      part(node.finalizer, scope),
    ]);
  }

  #statement(node: ScriptNode, scope: LexicalScope): Term | undefined {
    const lower = (part: Node): Term => this.lower(part, scope);
    // At the top of a file, what follows an exit may still be imported or exported.
    const canExit = scope.depth > 0;
    if (LOOP.test(node.type) && 'body' in node) {
      const inner = new LexicalScope(scope);
      for (const head of bindings.childrenOf(node))
        if (head !== node.body) this.#declarations.declareLexical(head, inner);
      const head = this.#exactly(node, inner, ['body']);
      return other('loop', [head, body('continue', [this.lower(node.body as Node, inner)])]);
    }
    switch (node.type) {
      case 'EmptyStatement':
        return block();
      case 'ExpressionStatement':
        return terms.operation('do', [lower(node.expression)]);
      case 'BlockStatement': {
        const statements = this.#statements(node.body, new LexicalScope(scope));
        const disposes = node.body.some(
          (part) => part.type === 'VariableDeclaration' && part.kind.endsWith('using'),
        );
        return disposes ? other('disposing', [body('end', statements)]) : block(statements);
      }
      case 'VariableDeclaration':
        return this.#variables(node, scope);
      case 'IfStatement':
        return terms.branch(
          lower(node.test),
          lower(node.consequent),
          node.alternate ? lower(node.alternate) : block(),
        );
      case 'ReturnStatement':
        return canExit ? this.#return(node.argument, ownerOf(node), scope) : undefined;
      case 'ThrowStatement':
        return canExit ? { ...terms.jump('throw', [lower(node.argument)]), eager: 1 } : undefined;
      case 'BreakStatement':
      case 'ContinueStatement':
        return terms.jump(
          [node.type === 'BreakStatement' ? 'break' : 'continue', node.label?.name].join(' ').trim(),
        );
      case 'TryStatement':
        return this.#try(node, scope);
      case 'LabeledStatement':
        return other(`label ${node.label.name}`, [body('end', [lower(node.body)])]);
      case 'SwitchStatement': {
        const inner = new LexicalScope(scope);
        for (const part of node.cases.flatMap(({ consequent }) => consequent))
          this.#declarations.declareLexical(part, inner);
        const cases = node.cases.map(({ test, consequent }) => {
          const statements = consequent.map((part) => this.lower(part, inner));
          const isHoisting = consequent.some(({ type }) => type === 'FunctionDeclaration');
          return other('case', [
            this.#value(test, inner),
            isHoisting ? other('list', statements) : body('end', statements),
          ]);
        });
        return other('switch', [lower(node.discriminant), ...cases], { eager: 1 });
      }
      case 'ClassDeclaration':
      case 'ClassExpression': {
        const inner = new LexicalScope(scope);
        if (node.type === 'ClassExpression') this.#declarations.declare(node.id, 'own name', inner);
        return other('class', [
          this.#exactly(node, inner, ['body']),
          this.lower(node.body, new LexicalScope(inner, true)),
        ]);
      }
      case 'StaticBlock': {
        const inner = new LexicalScope(scope, true);
        this.#declarations.declareVars(node, inner);
        return other('static', [body('end', this.#statements(node.body, inner))]);
      }
      case 'TSInterfaceDeclaration':
      case 'TSTypeAliasDeclaration': {
        const name = scope.mention(typeName(node.id.name), node.start, true);
        return terms.declaration(name, { ...this.#exactly(node, scope, ['id']), isQuiet: true }, 'type');
      }
      case 'ImportDeclaration':
        return loadOf(node, this.#usedAsValues, [this.#value(node.attributes ?? [], scope)]);
      case 'JSXElement':
      case 'JSXFragment':
        return other('jsx', [this.#exactly(node, scope), ...this.#factories(node, scope)], OBJECT);
      default:
        return undefined;
    }
  }
}
