import type { Function as FunctionNode, Node } from '@babel/types';
import { addTo } from '../../../core/groups.ts';
import { EVERYWHERE, type LexicalScope } from '../../../proofs/scope.ts';
import type { Variable } from '../../../proofs/term.ts';
import type { ScriptNode, ScriptSource } from '../../../syntax/source.ts';
import { assignedIn, isFunction, ownerOf, targetsOf } from './bindings.ts';
import { declareImports } from './imports.ts';

export const typeName = (name: string): string => `type ${name}`;

/** Enters one file's names into their scopes, and knows which of them are written or stand for a function. */
export class Declarations {
  readonly #top: LexicalScope;
  readonly #risks: Set<string>;
  readonly #isTopLevelGlobal: boolean;
  readonly #written: Set<Node>;
  readonly #reassigned: Set<string>;
  readonly #vars = new Map<Node, ScriptNode<'VariableDeclaration'>[]>();
  readonly #functions = new Map<Variable, FunctionNode | undefined>();

  constructor(source: ScriptSource, top: LexicalScope, risks: Set<string>, isTopLevelGlobal: boolean) {
    this.#top = top;
    this.#risks = risks;
    this.#isTopLevelGlobal = isTopLevelGlobal;
    const assigned = assignedIn(source) as ScriptNode<'Identifier'>[];
    this.#written = new Set(assigned);
    this.#reassigned = new Set(assigned.map(({ name }) => name));
    for (const node of source.nodes('VariableDeclaration')) {
      if (node.kind === 'var' && !node.declare) addTo(this.#vars, ownerOf(node), node);
    }
  }

  isWritten(node: Node): boolean {
    return this.#written.has(node);
  }

  /** The function that the variable stands for, if nothing replaces it. */
  functionOf(variable: Variable): FunctionNode | undefined {
    return this.#reassigned.has(variable.name) ? undefined : this.#functions.get(variable);
  }

  declare(
    pattern: Node | null | undefined,
    kind: string,
    scope: LexicalScope,
    known: Partial<Variable> = {},
  ): void {
    for (const target of targetsOf(pattern)) {
      this.#written.add(target);
      const isRepeated = scope.find(target.name);
      const variable = scope.declare(target.name, kind, known);
      if (variable === isRepeated) this.#functions.set(variable, undefined);
      if (scope === this.#top && this.#isTopLevelGlobal) this.#expose(variable);
    }
  }

  /** Other scripts can read and replace it. */
  #expose(variable: Variable): void {
    Object.assign(variable, { isPinned: true, assigned: { start: 0, end: 0 } });
    this.#functions.set(variable, undefined);
  }

  declareVars(owner: Node, scope: LexicalScope): void {
    for (const { declarations } of this.#vars.get(owner) ?? []) {
      for (const { id } of declarations) this.declare(id, 'var', scope);
    }
  }

  #noteFunction(name: Node, value: Node | null | undefined, scope: LexicalScope): void {
    const variable = name.type === 'Identifier' ? scope.find(name.name) : undefined;
    if (variable && value && isFunction(value) && !this.#functions.has(variable))
      this.#functions.set(variable, value as FunctionNode);
  }

  declareLexical(statement: Node | null | undefined, scope: LexicalScope): void {
    if (!statement || ('declare' in statement && statement.declare)) return;
    switch (statement.type) {
      case 'ExportNamedDeclaration':
      case 'ExportDefaultDeclaration':
        return this.declareLexical(statement.declaration, scope);
      case 'ImportDeclaration':
        return declareImports(statement, scope, this.#risks);
      case 'VariableDeclaration':
        for (const { id, init } of statement.kind === 'var' ? [] : statement.declarations) {
          this.declare(id, statement.kind, scope);
          if (statement.kind === 'const') this.#noteFunction(id, init, scope);
        }
        return;
      case 'FunctionDeclaration':
        this.declare(statement.id, 'function', scope, { assigned: EVERYWHERE, isAssignedInClosures: true });
        return this.#noteFunction(statement.id ?? statement, statement, scope);
      case 'ClassDeclaration':
      case 'TSEnumDeclaration':
      case 'TSModuleDeclaration':
      case 'TSImportEqualsDeclaration':
        return this.declare(statement.id, statement.type, scope);
      case 'TSInterfaceDeclaration':
      case 'TSTypeAliasDeclaration':
        scope.declare(typeName(statement.id.name), 'type', { isPinned: this.#isTopLevelGlobal });
    }
  }
}
