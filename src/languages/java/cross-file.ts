import {
  DOUBLE_QUOTED,
  filesAbove,
  SINGLE_QUOTED,
  SLASH_COMMENT,
  type CrossFile,
  type Export,
} from '../../code/cross-file.ts';
import type { ProjectFile } from '../../code/idioms.ts';
import { childOfType } from '../../code/tree.ts';
import { unionOf } from '../../core/patterns.ts';
import { textOf, type Source, type TreeNode } from '../../syntax/source.ts';
import { fieldOf } from '../../syntax/tree-nodes.ts';

/** Serialisers and templates find accessors by the name of their property. */
const CALLED_BY_CONVENTION =
  /^(?:main|premain|toString|equals|hashCode|valueOf|fromString)$|^(?:get|set|is)[A-Z]/;

function exportsOf(source: Source): Export[] {
  if (source.family !== 'tree') return [];
  const text = (node: TreeNode | undefined): string => (node ? textOf(source, node) : '');
  const modifiersOf = (node: TreeNode): string => text(childOfType(node, 'modifiers'));
  const hasSupertype = (node: TreeNode): boolean =>
    Boolean(fieldOf(node, 'superclass') ?? fieldOf(node, 'interfaces'));

  // An annotation hands its subject to a framework, and a supertype may be how one finds it.
  const methods = source.nodes('method_declaration').filter((method) => {
    const [owner, modifiers] = [method.parent?.parent, modifiersOf(method)];
    if (owner?.type !== 'class_declaration' || /@|\b(?:private|native)\b/.test(modifiers)) return false;
    const isStatic = /\bstatic\b/.test(modifiers);
    const name = text(fieldOf(method, 'name'));
    if (CALLED_BY_CONVENTION.test(name) && (!isStatic || !/^(?:get|set|is)/.test(name))) return false;
    return isStatic || !hasSupertype(owner);
  });
  const types = source.root.children.filter(
    (node) =>
      /^(?:class|record|enum|interface)_declaration$/.test(node.type) &&
      !hasSupertype(node) &&
      !/^\s*@[A-Z]|\bvoid (?:pre)?main\(/m.test(text(node)),
  );
  return [...types, ...methods].map((span) => ({
    name: text(fieldOf(span, 'name')),
    span,
    isInternal: !/\b(?:public|protected)\b/.test(modifiersOf(span)),
  }));
}

const BUILDS_PROGRAM = unionOf(
  '',
  /spring-boot-maven-plugin|quarkus-maven-plugin|<packaging>war|[mM]ainClass/,
  /['"](?:org\.springframework\.boot|io\.quarkus|com\.android\.application|application)['"]|\n\s*application\b/,
);

function isInLibrary(path: string, projectFile: ProjectFile): boolean | undefined {
  const [build] = filesAbove(path, ['pom.xml', 'build.gradle', 'build.gradle.kts'], projectFile);
  return build && (/java-library|maven-publish/.test(build.text) || !BUILDS_PROGRAM.test(build.text));
}

export const CROSS_FILE: CrossFile = {
  comment: SLASH_COMMENT,
  literal: unionOf('', /"""[^]*?"""/, DOUBLE_QUOTED, SINGLE_QUOTED),
  keywords: `break case catch class continue default do else false finally for if instanceof new null return super switch
    synchronized this throw true try while yield`,
  functionHead: /(?!(?:return|new|else|throw|yield)\b)[\w<][\w<>[\],.? ]* (\w+)\((?![^\n]*;\r?$)/,
  method: /@Override|\bthis\b/,
  exportsOf,
  isInLibrary,
  entryPoint: /\bvoid main\(/,
};
