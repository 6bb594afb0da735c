import { EVERYWHERE, LexicalScope } from '../../../proofs/scope.ts';
import * as terms from '../../../proofs/term.ts';
import { block, body, other, type Term } from '../../../proofs/term.ts';
import {
  closest,
  exactly,
  field,
  hasToken,
  operands,
  withBrackets,
  withoutBrackets,
  wordsIn,
} from '../../../proofs/tree-terms.ts';
import type { TreeNode, TreeSource } from '../../../syntax/source.ts';
import { isSerializationHook } from '../serialization.ts';
import { PRIMITIVE, lowerExpression, type JavaFile } from './expressions.ts';

const METHODS = ['method_declaration', 'constructor_declaration', 'compact_constructor_declaration'];
const ROUTINES = [...METHODS, 'lambda_expression'];
const TYPE_BODIES = ['class_body', 'interface_body', 'enum_body'];
const LOCAL_TYPES = ['class_declaration', 'record_declaration', 'interface_declaration', 'enum_declaration'];
const LOOP = /^(?:for|enhanced_for|while|do)_statement$/;
const SCOPES = /^(?:catch_clause|switch_block|switch_rule|record_declaration)$/;
/** The node and field of each name that declares a variable, plain local ones aside. */
const BINDERS =
  /^(?:(?:(?:catch_)?formal_parameter|resource|enhanced_for_statement|instanceof_expression) name|lambda_expression parameters|inferred_parameters \w+)$/;

const memberName = (name: string): string => `member ${name}`;

/** Whether the variable of `a instanceof B b` is in scope just in the rest of its condition and its branch. */
function isConfined(test: TreeNode): boolean {
  const { parent } = test;
  if (parent?.type === 'parenthesized_expression' || field(parent, 'operator')?.type === '&&')
    return isConfined(parent as TreeNode);
  return parent?.type === 'if_statement' && !field(parent, 'alternative');
}

/** Turns one Java file into terms. */
export class JavaLowering implements JavaFile {
  readonly scope = new LexicalScope();
  readonly risks = new Set<string>();
  readonly #source: TreeSource;
  /** An import does nothing but give a simple name its meaning. */
  readonly #imports = new Map<string, string[]>();
  /** Members in which a name's meaning depends on the shape of the code. They must stay as they are. */
  readonly #verbatim = new Set<TreeNode>();
  readonly #removable = new Map<TreeNode, string>();

  constructor(source: TreeSource) {
    this.#source = source;
    const unclear = [
      ...source.nodes('instanceof_expression').filter((node) => field(node, 'name') && !isConfined(node)),
      ...['type_pattern', 'record_pattern'].flatMap(source.nodes),
      ...LOCAL_TYPES.flatMap(source.nodes).filter(({ parent }) =>
        /block|constructor_body/.test(parent?.type ?? ''),
      ),
    ];
    for (let node of unclear) {
      do node = node.parent as TreeNode;
      while (!/^(?:class_body|interface_body|enum_body\w*|program)$/.test(node.parent?.type ?? 'program'));
      this.#verbatim.add(node);
    }
  }

  text(node: TreeNode): string {
    return this.#source.text.slice(node.start, node.end);
  }

  lowerFile(): Term {
    const declarations = operands(this.#source.root).filter((node) => !this.#noteImport(node));
    const quoted = new Set(this.#source.nodes('string_literal').flatMap((node) => wordsIn(this.text(node))));
    for (const node of ['method_declaration', 'field_declaration'].flatMap(this.#source.nodes)) {
      const name = this.#removableName(node);
      if (!name || quoted.has(name) || isSerializationHook(name)) continue;
      this.#removable.set(node, name);
      this.scope.declare(memberName(name), 'member');
    }
    return other(
      'file',
      declarations.map((node) => this.lower(node, this.scope)),
    );
  }

  #noteImport(node: TreeNode): boolean {
    const [, name] = node.type === 'import_declaration' ? (/([\w$]+);$/.exec(this.text(node)) ?? []) : [];
    if (!name) return false;
    this.#imports.set(name, [...(this.#imports.get(name) ?? []), this.text(node)].sort());
    this.risks.add(this.text(node));
    return true;
  }

  /** A private method, or a private constant with a literal value, that has no annotation. */
  #removableName(node: TreeNode): string | undefined {
    const modifiers = node.children.find(({ type }) => type === 'modifiers');
    if (!hasToken(modifiers, 'private') || operands(modifiers).length > 0 || hasToken(modifiers, 'native'))
      return undefined;
    if (node.type === 'method_declaration') return this.text(field(node, 'name') as TreeNode);
    const [declarator, ...more] = node.children.filter((child) => child.field === 'declarator');
    const isLiteral =
      /_literal$|^(?:true|false)$/.test(field(declarator, 'value')?.type ?? '') &&
      field(declarator, 'value')?.type !== 'class_literal';
    const isConstant =
      hasToken(modifiers, 'static') && hasToken(modifiers, 'final') && isLiteral && more.length === 0;
    return isConstant ? this.text(field(declarator, 'name') as TreeNode) : undefined;
  }

  exactly(node: TreeNode, scope: LexicalScope): Term {
    return exactly(this.#source, node, (child) => this.lower(child, scope));
  }

  lower(node: TreeNode, outer: LexicalScope): Term {
    if (!node.named) return other(node.type);
    if (node.type.endsWith('identifier') && node.children.length === 0) return this.#name(node, outer);
    if (this.#verbatim.has(node)) return this.#tokens(node, outer);
    const isNested = ROUTINES.includes(node.type) || TYPE_BODIES.includes(node.type);
    const scope =
      isNested || SCOPES.test(node.type) || LOOP.test(node.type) ? new LexicalScope(outer, isNested) : outer;
    return (
      lowerExpression(node, scope, this) ??
      this.#declaration(node, scope) ??
      this.#statement(node, scope) ??
      this.exactly(node, scope)
    );
  }

  #tokens(node: TreeNode, scope: LexicalScope): Term {
    if (node.type === 'string_literal') return other(this.text(node));
    if (node.type.endsWith('identifier') && node.children.length === 0)
      return this.#name(node, new LexicalScope(scope, true));
    return exactly(this.#source, node, (child) => this.#tokens(child, scope));
  }

  #name(node: TreeNode, scope: LexicalScope): Term {
    const text = this.text(node);
    const parent = node.parent as TreeNode;
    if (
      BINDERS.test(`${parent.type} ${node.field}`) ||
      (parent.parent?.type === 'spread_parameter' && node.field === 'name')
    ) {
      const isPlain = parent.type === 'formal_parameter' && !field(parent, 'dimensions');
      const type = isPlain ? this.text(field(parent, 'type') as TreeNode) : 'var';
      return this.#declare(node, type === 'var' ? undefined : type, scope);
    }
    const declared = parent.type === 'variable_declarator' ? parent.parent : parent;
    if (node.field === 'name' && this.#removable.has(declared as TreeNode)) return other(text);
    const isMember = node.field === 'field' || (node.field === 'name' && parent.type.startsWith('method_'));
    const variable = node.type === 'identifier' && !isMember ? scope.find(text) : undefined;
    // In a nested class, an inherited field may hide the local variable and a private member may be meant.
    const member =
      this.scope.find(memberName(text)) && variable?.depth !== scope.depth
        ? [scope.mention(memberName(text), node.start)]
        : [];
    const word = `${text} ${this.#imports.get(text) ?? ''}`;
    if (!variable) {
      if (text !== 'var') this.risks.add(word);
      return other(word, member);
    }
    const target = withBrackets(node);
    const isWrite =
      target.parent?.type === 'update_expression' ||
      (target.field === 'left' && target.parent?.type === 'assignment_expression');
    const type = variable.depth === scope.depth ? variable.type : undefined;
    // Reading a boxed value can throw, since it may be unboxed.
    const name = scope.mention(text, node.start, isWrite, {
      type,
      isQuiet: PRIMITIVE.test(type ?? ''),
      isBoolean: type === 'boolean',
    });
    return variable.depth === scope.depth ? name : other(word, [name, ...member]);
  }

  #declare(name: TreeNode, type: string | undefined, scope: LexicalScope, kind = type ?? 'inferred'): Term {
    scope.declare(this.text(name), kind, { type, assigned: EVERYWHERE });
    return scope.mention(this.text(name), name.start, true);
  }

  #local(node: TreeNode, declarator: TreeNode, scope: LexicalScope): Term {
    const [typeNode, valueNode] = [field(node, 'type') as TreeNode, field(declarator, 'value')];
    const prefix = [node.children.find(({ type }) => type === 'modifiers'), field(declarator, 'dimensions')];
    const [modifiers = '', dimensions = ''] = prefix.map((part) => part && this.text(part));
    const isInferred = this.text(typeNode) === 'var';
    const nameNode = field(declarator, 'name') as TreeNode;
    const early = isInferred && valueNode ? this.lower(valueNode, scope) : undefined;
    const type = isInferred ? early?.type : this.text(typeNode) + dimensions;
    const name = this.#declare(nameNode, type, scope, `${modifiers} ${type ?? 'var'}`);
    const value = early ?? (valueNode && this.lower(valueNode, scope));
    // `var x = new T()` and `T x = new T()` are the same.
    const written = isInferred || (type && type === value?.type) ? [] : [this.lower(typeNode, scope)];
    const annotations = operands(prefix[0]).map((annotation) => this.lower(annotation, scope));
    if (!value || annotations.length > 0 || valueNode?.type === 'array_initializer')
      return other('declare', [name, ...written, ...annotations, value ?? block()]);
    const declared = terms.declaration(name, value);
    return { ...declared, type, parts: [...declared.parts, ...written] };
  }

  #declaration(node: TreeNode, scope: LexicalScope): Term | undefined {
    const removable = this.#removable.get(node);
    if (removable) {
      const value = { ...this.exactly(node, scope), isQuiet: true };
      return terms.declaration(scope.mention(memberName(removable), node.start, true), value);
    }
    switch (node.type) {
      case 'class_body':
        return terms.members(operands(node).map((member) => this.lower(member, scope)));
      case 'local_variable_declaration':
        return block(
          node.children
            .filter((child) => child.field === 'declarator')
            .map((one) => this.#local(node, one, scope)),
        );
      case 'enhanced_for_statement': {
        // The variable is not in scope in what it runs over.
        const items = this.lower(field(node, 'value') as TreeNode, scope);
        return exactly(this.#source, node, (part) =>
          part.field === 'value' ? items : this.lower(part, scope),
        );
      }
      default:
        return undefined;
    }
  }

  #try(node: TreeNode, outer: LexicalScope): Term {
    const last = operands(node).findLast(({ type }) => type === 'catch_clause');
    const [parameter, suite] = operands(last);
    const [only, ...more] = operands(suite);
    const [thrown] = only?.type === 'throw_statement' && more.length === 0 ? operands(only) : [];
    const caught = field(parameter, 'name');
    const rethrows = thrown && caught && this.text(withoutBrackets(thrown)) === this.text(caught);
    const parts = operands(node).filter((part) => !rethrows || part !== last);
    if (parts.length === 1)
      return rethrows ? this.lower(parts[0] as TreeNode, outer) : this.exactly(node, outer);
    const inner = new LexicalScope(outer);
    return other(
      'try',
      parts
        .map((part) => this.lower(part, part.type.endsWith('_clause') ? outer : inner))
        .map((term) => (term.kind === 'block' ? body('end', [term]) : term)),
    );
  }

  #statement(node: TreeNode, scope: LexicalScope): Term | undefined {
    const [first] = operands(node);
    const lower = (part: TreeNode): Term => (part.type === ';' ? block() : this.lower(part, scope));
    switch (node.type) {
      case 'block':
      case 'constructor_body': {
        const inner = new LexicalScope(scope);
        const statements = operands(node).map((statement) => this.lower(statement, inner));
        const around = node.parent?.type ?? '';
        if (ROUTINES.includes(around)) return body('return', statements);
        if (LOOP.test(around)) return body('continue', statements);
        return /^(?:block|constructor_body|if_statement|try_\w+)$/.test(around)
          ? block(statements)
          : body('end', statements);
      }
      case 'expression_statement':
        return terms.operation('do', [lower(first as TreeNode)]);
      case 'if_statement': {
        const inner = new LexicalScope(scope);
        const [condition, yes, no] = ['condition', 'consequence', 'alternative'].map((name) => {
          const part = field(node, name);
          return part?.named ? this.lower(part, inner) : block();
        }) as [Term, Term, Term];
        return terms.branch(condition, yes, no);
      }
      case 'return_statement': {
        const routine = closest(node, ROUTINES);
        const result =
          routine?.type === 'method_declaration' && !field(routine, 'dimensions')
            ? field(routine, 'type')
            : undefined;
        const type = result && this.text(result);
        return terms.returning(first ? [lower(first)] : [], { type, isBoolean: type === 'boolean' });
      }
      case 'throw_statement':
        return terms.jump('throw', [lower(first as TreeNode)]);
      case 'break_statement':
      case 'continue_statement':
        return terms.jump(this.text(node).replace(/\s*;$/, ''));
      case 'try_statement':
      case 'try_with_resources_statement':
        return this.#try(node, scope);
      default:
        return undefined;
    }
  }
}
