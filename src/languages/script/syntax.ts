import { countWhile } from '../../core/lines.ts';
import { anyOf } from '../../core/patterns.ts';
import { isTooWide } from '../../syntax/comments/layout.ts';
import type { Comment } from '../../syntax/comments/model.ts';
import { BLOCK_DOC_MARKERS, fileMatching, readsDocs } from '../../syntax/comments/read-docs.ts';
import { childNodes, codeIn } from '../../syntax/comments/subject.ts';
import { freeForm } from '../../syntax/gaps.ts';
import type { SyntaxNode } from '../../syntax/nodes.ts';
import { textOf, type ScriptSource, type Source } from '../../syntax/source.ts';
import type { Syntax } from '../../syntax/syntax.ts';
import { nodeTypes } from '../../syntax/tree-nodes.ts';
import { privateParts } from './private-parts.ts';
import { scriptProber } from './probe.ts';

const DIRECTIVES = anyOf(
  /^[ \t]*(?:eslint|oxlint|tslint|jshint|jslint|jscs|biome|deno|dprint|prettier|stylelint|rome)\b/,
  /^[ \t]*(?:globals?|exported) [\w$]+(?:\s*[,:]|\s*$)|\b(?:istanbul|c8|v8|node:coverage|stryker) (?:ignore|disable|enable|restore)/,
  /@ts-|@jsx|@flow|@noflow|\$Flow|\bflowlint|@(?:jest|vitest)-|@vite-|@refresh|@preserve|@__|#__|@ngInject/,
  /\b(?:webpack|turbopack)[a-z]+ ?:|source(?:Mapping)?URL=|^[ \t]*<(?:reference|amd-)|^[ \t]*(?:translators|i18n)\b/,
  /^[ \t]*(?:html|css|sql|graphql|gql|glsl)\s*$(?![^])|^::?\s|^[ \t]*flow-include/,
  // Preprocessors, Sprockets, RequireJS, Twoslash and user scripts.
  /^[ \t/]*#(?:if(?:n?def)?|elif|else|endif)\b|^= ?require|^>>(?:in|ex)clude|^[ \t]*---cut|==\/?UserScript==/,
  /@(?:typedef|callback|type|template|satisfies|overload|import|enum|this|extends|augments|implements)\b/,
  /@(?:internal|public|private|protected|readonly|override|alpha|beta|experimental|hidden|ignore|const)\b/,
  /@(?:openapi|swagger|api[a-z]*|component|module|packageDocumentation|fileoverview|format|default)\b/,
);

/** Storybook and NestJS find such files by name. */
const GENERATOR_INPUT = /\.(?:stories|dto)\.[cm]?[jt]sx?$/;

/** Signs that a generator turns the file's doc comments into schemas or API descriptions, by dialect. */
const FEEDS_GENERATOR: Record<string, (source: Source) => boolean> = {
  typescript: fileMatching(
    /from ['"](?:tsoa|@tsoa\/runtime|@nestjs\/swagger|typia|@stencil\/core)['"]|^@Route\(/m,
  ),
  tsx: fileMatching(/from ['"](?:@storybook\/|@stencil\/core)/),
};

function feedsGenerator(source: Source): boolean {
  return GENERATOR_INPUT.test(source.path) || FEEDS_GENERATOR[source.language]?.(source) === true;
}

/** In JavaScript, the type checker takes types from tags such as `@param {string}`. */
function declaresTypes({ language }: Source, { text }: Comment): boolean {
  return language === 'javascript' && /@\w+\s+\{/.test(text);
}

function jsxStaysBroken(source: Source, comment: Comment, parent: SyntaxNode): boolean {
  const children = childNodes(parent);
  const at = countWhile(children, ({ start }) => start < comment.outer.start);
  const isBetweenTags = [children[at - 1], children[at + 1]].every(
    (text) => text?.type !== 'JSXText' || textOf(source, text).trim() === '',
  );
  const isExpression = (child: SyntaxNode): boolean =>
    child.type === 'JSXExpressionContainer' && codeIn(source, child) !== '';
  const near = children.slice(Math.max(at - 12, 0), at + 12);
  const hasTag = near.some(({ type }) => type === 'JSXElement' || type === 'JSXFragment');
  return isBetweenTags && (hasTag || near.filter(isExpression).length > 1 || isTooWide(source, parent));
}

/** As Prettier decides it. */
function keepsListBroken(source: Source, comment: Comment, list: SyntaxNode): boolean {
  if (list.type === 'JSXElement' || list.type === 'JSXFragment') return jsxStaysBroken(source, comment, list);
  if (list.type === 'ObjectExpression') return source.lines.lineAt(list.start) < comment.firstLine;
  return (
    list.type === 'ArrayExpression' &&
    childNodes(list)[0]?.type !== 'NumericLiteral' &&
    isTooWide(source, list)
  );
}

const hasExports = fileMatching(/\bexports?\b/);

function isPublic(source: ScriptSource, head: string, { type }: SyntaxNode): boolean | undefined {
  // `app.use = function () {}` and `declare global {}` add to something that others may hold.
  const isAmbient = /\.d\.[cm]?ts$/.test(source.path) || head.startsWith('declare ');
  if (isAmbient || (type === 'ExpressionStatement' && /^[\w$.]+ =/.test(head))) return true;
  return hasExports(source) ? undefined : false;
}

export const syntax: Syntax<ScriptSource> = {
  nodes: {
    literal: nodeTypes('StringLiteral TemplateLiteral RegExpLiteral'),
    bareList: nodeTypes('Program JSXText'),
    statementList: nodeTypes('Program BlockStatement StaticBlock SwitchCase SwitchStatement TSModuleBlock'),
    memberList: nodeTypes('ClassBody TSInterfaceBody TSTypeLiteral TSEnum(?:Declaration|Body)'),
    declaration: nodeTypes(`
      (?:Function|Class|TS(?:Interface|Enum|TypeAlias|Module))Declaration
      (?:Class|ClassPrivate|Object|TSDeclare)Method TSDeclareFunction TSMethodSignature`),
    function: /Function|Method$/,
    import: nodeTypes('ImportDeclaration'),
  },
  directives: DIRECTIVES,
  directiveRun: undefined,
  hidesCode: undefined,
  isReadByProgram: readsDocs(feedsGenerator, declaresTypes),
  // Babel's tree shows where a line break ends a statement.
  meaningOfGap: freeForm,
  docs: {
    markers: BLOCK_DOC_MARKERS,
    isPublic,
    requiredBy: {
      files: [
        ...['js', 'mjs', 'cjs', 'ts'].map((extension) => `eslint.config.${extension}`),
        ...['', '.js', '.cjs', '.json', '.yml', '.yaml'].map((extension) => `.eslintrc${extension}`),
      ],
      pattern: /require-jsdoc|jsdoc\/recommended|jsdoc\.configs/,
    },
  },
  layout: { alignsComments: false, needsSemicolons: false, keepsListBroken },
  snippetFrames: [
    ['async function* f() { for (;;) {\n', '\n} }'],
    ['', ''],
    ['class C {\n', '\n}'],
  ],
  paraphrase: (code) => (/\buseEffect\(/.test(code) ? 'on mount, unmount or change' : ''),
  privateParts,
  prober: scriptProber,
};
