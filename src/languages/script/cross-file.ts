import {
  DOUBLE_QUOTED,
  filesAbove,
  SINGLE_QUOTED,
  SLASH_COMMENT,
  type CrossFile,
  type Export,
} from '../../code/cross-file.ts';
import type { ProjectFile } from '../../code/idioms.ts';
import { unionOf } from '../../core/patterns.ts';
import { textOf, type ScriptNode, type Source } from '../../syntax/source.ts';

/** Files whose exports a framework or a tool reads because of the file's place or name. */
const READ_BY_FRAMEWORK = unionOf(
  '',
  /(?:^|\/)(?:pages|convex|netlify|\.storybook|migrations|seeds)\//,
  /(?:^|\/)(?:\+[\w.@-]+|middleware|proxy|instrumentation[\w-]*|gatsby-\w+|gulpfile|hooks\.\w+)\.\w+$/,
  /(?:^|\/)app\/(?:.*\/)?(?:page|layout|route|root|template|default|sitemap|[\w-]*(?:image|icon))\.\w+$/,
  /(?:^|\/)(?:app|src)\/routes\/.*\.[jt]sx$/,
  /\.(?:config|stories|story|d)\.\w+$/,
  // Firebase deploys each export of this file.
  /(?:^|\/)functions\/(?:src\/)?index\.\w+$/,
);

/** Names that a framework or a host looks for. */
const CALLED_BY_FRAMEWORK = unionOf(
  '',
  /^(?:GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS|ALL|onRequest\w*|handler|main|config|activate|deactivate)$/,
  /^(?:get(?:ServerSide|Static)\w+|generate(?:Metadata|StaticParams)|(?:client)?(?:[lL]oader|[aA]ction))$/,
  /^(?:meta|metadata|links|Route|ErrorBoundary|setup|teardown|mocha[A-Z]\w+|up|down)$/,
);

function namesDeclaredBy(node: ScriptNode): string[] {
  if (node.type === 'VariableDeclaration')
    return node.declarations.flatMap(({ id }) => (id.type === 'Identifier' ? id.name : []));
  // A decorator may register the class, and an overload is reported with its implementation.
  const isExempt = node.type === 'TSDeclareFunction' || ('decorators' in node && node.decorators?.length);
  return !isExempt && 'id' in node && node.id?.type === 'Identifier' ? [node.id.name] : [];
}

/** Projects give each schema its type, whether or not code needs it yet. */
const TYPE_OF_SCHEMA = /^export type \w+ =\s*(?:\w+\.[iI]nfer\w*<|typeof \w+\.\$infer)/;

function exportsOf(source: Source): Export[] {
  if (source.family !== 'script' || source.markup || READ_BY_FRAMEWORK.test(source.path)) return [];
  return source
    .nodes('ExportNamedDeclaration')
    .filter((node) => node.parent?.type === 'Program' && !/^export\s+declare\b/.test(textOf(source, node)))
    .filter((node) => !TYPE_OF_SCHEMA.test(textOf(source, node)))
    .flatMap((span) =>
      (span.declaration ? namesDeclaredBy(span.declaration as ScriptNode) : []).map((name) => ({
        name,
        span,
      })),
    )
    .filter(({ name }) => !CALLED_BY_FRAMEWORK.test(name));
}

const ENTRY_FIELDS = ['exports', 'main', 'module', 'types', 'typings'];

function isInLibrary(path: string, projectFile: ProjectFile): boolean | undefined {
  for (const { text } of filesAbove(path, ['package.json', 'jsr.json', 'deno.json'], projectFile)) {
    try {
      const manifest = JSON.parse(text) as Record<string, unknown>;
      if (ENTRY_FIELDS.some((field) => manifest[field])) return !manifest.private;
      if (manifest.private || manifest.bin) return false;
      // One with no name only sets the module type of a folder.
      if (manifest.name) return Boolean(manifest.files) || undefined;
    } catch {
      // What it publishes is unknown.
      return true;
    }
  }
  return undefined;
}

function takesWhole(text: string, module: string): boolean {
  const namespaces = text.matchAll(/\b(import|export) \* as ([\w$]+) from ['"]([^'"]+)/g);
  return [...namespaces].some(
    ([, keyword, alias = '', from = '']) =>
      from.split(/[/.]/).includes(module) &&
      (keyword === 'export' ||
        new RegExp(String.raw`[(,:{=.]\s*${alias.replaceAll('$', '\\$')}\s*[[),;}\n]|\b${alias}\[`).test(
          text,
        )),
  );
}

export const CROSS_FILE: CrossFile = {
  comment: SLASH_COMMENT,
  literal: unionOf(
    '',
    DOUBLE_QUOTED,
    SINGLE_QUOTED,
    /`[^`\\]*(?:\\[^][^`\\]*)*`/,
    // A slash opens a regular expression only where a value is due.
    /\/(?<=(?:[(,=:[!&|?]|=>|return)\s{0,40}\/)(?:\\.|\[(?:\\.|[^\]\\\n])*\]|[^/[\\\n])+\/[a-z]*/,
  ),
  keywords: `async await break case catch class const continue default delete do else false finally for function if in
    instanceof let new null of return switch this throw true try typeof undefined var void while yield`,
  functionHead: unionOf(
    '',
    /(?:export )?(?:default )?(?:async )?function\*? ([\w$]+)/,
    /(?:export )?(?:const|let) ([\w$]+)(?::[^=\n]+)? = (?:async )?(?:function\b|(?:<.*>)?\((?:.*=>|\{?\r?$)|[\w$]+ =>)/,
    /(?:(?:public|private|protected|static|override|async) )*(?!(?:if|for|while|switch|catch)\b)(#?[\w$]+)(?:<.*>)?\([^()\n]*\)(?::.+)? \{\r?$/,
    /(?:(?:public|private|protected|static|override|async) )+(#?[\w$]+)(?:<.*>)?\(/,
  ),
  method: /\bthis\b/,
  exportsOf,
  isInLibrary,
  takesWhole,
  testsStart: (text) => /^if \(import\.meta\.vitest\b/m.exec(text)?.index ?? text.length,
};
