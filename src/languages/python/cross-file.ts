import {
  DOUBLE_QUOTED,
  filesAbove,
  SINGLE_QUOTED,
  type CrossFile,
  type Export,
} from '../../code/cross-file.ts';
import type { ProjectFile } from '../../code/idioms.ts';
import { unionOf } from '../../core/patterns.ts';
import { textOf, type Source, type TreeNode } from '../../syntax/source.ts';
import { fieldOf, namedChildren } from '../../syntax/tree-nodes.ts';

/** Files whose names a framework or a tool reads because of the file's place or name. */
const READ_BY_FRAMEWORK = unionOf(
  '',
  /(?:^|\/)(?:migrations|alembic|versions|management|settings|templatetags|plugins|dags)\//,
  /(?:^|\/)(?:\w*settings|\w*conf|\w+config|urls|[aw]sgi|\w+file|dodo|hooks|setup|__init__)\.py$|\.pyi$/,
);
const CALLED_BY_FRAMEWORK =
  /^_|^(?:main|(?:lambda_)?handler|(?:create|make)_app|(?:async_)?setup\w*|pytest_\w+)$/;

/** Any other base class or decorator may register what it is given. */
const PLAIN_BASES =
  /^\((?:[\s,]|\w*(?:Error|Exception|Enum)|str|int|BaseModel|NamedTuple|TypedDict|Protocol)*\)$/;
const PLAIN_DECORATOR = /^@(?:\w+\.)?(?:dataclass|(?:lru_)?cache|(?:async)?contextmanager)\b/;

function nameDeclaredBy(source: Source, node: TreeNode): string | undefined {
  const field = (owner: TreeNode | undefined, name: string): string | undefined => {
    const child = fieldOf(owner, name);
    return child && textOf(source, child);
  };
  if (node.type === 'decorated_definition') {
    const definition = fieldOf(node, 'definition');
    const decorators = node.children.filter(({ type }) => type === 'decorator');
    const isPlain = decorators.every((decorator) => PLAIN_DECORATOR.test(textOf(source, decorator)));
    return definition && isPlain ? nameDeclaredBy(source, definition) : undefined;
  }
  if (node.type.endsWith('_definition'))
    return PLAIN_BASES.test(field(node, 'superclasses') ?? '()') ? field(node, 'name') : undefined;
  const assignment = node.type === 'expression_statement' ? namedChildren(node)[0] : node;
  // Flask and others load every capitalised name of a configuration module.
  if (assignment?.type !== 'assignment' || /config/.test(source.path)) return undefined;
  return /^[A-Z][A-Z\d_]+$/.exec(field(assignment, 'left') ?? '')?.[0];
}

function exportsOf(source: Source): Export[] {
  if (source.family !== 'tree' || READ_BY_FRAMEWORK.test(source.path)) return [];
  if (/\b(?:globals\(\)|sys\.modules\[__name__\]|fire\.Fire\(\))/.test(source.text)) return [];
  return source.root.children.flatMap((span) => {
    const name = nameDeclaredBy(source, span);
    return name && !CALLED_BY_FRAMEWORK.test(name) ? { name, span } : [];
  });
}

const UNPUBLISHED = /^package(?:-mode)? *= *false|Private ::/m;
const HAS_COMMANDS = /^\[(?:project|tool\.poetry)\.scripts\]|console_scripts/m;

function isInLibrary(path: string, projectFile: ProjectFile): boolean | undefined {
  const manifest = filesAbove(path, ['pyproject.toml', 'setup.cfg', 'setup.py'], projectFile).find(
    ({ name, text }) =>
      name === 'setup.py' || /^\[(?:project|tool\.poetry|build-system|metadata)\]/m.test(text),
  );
  if (!manifest) return undefined;
  if (UNPUBLISHED.test(manifest.text)) return false;
  if (!HAS_COMMANDS.test(manifest.text)) return true;
  // A package with a command is a library too if its top module offers names.
  const top = filesAbove(path, ['__init__.py'], projectFile).at(-1);
  return /^from (?!__future__|importlib)\S+ import (?!__version__)/m.test(top?.text ?? '');
}

export const CROSS_FILE: CrossFile = {
  // A string in triple quotes that follows a colon is taken for a docstring.
  comment: /#.*|r?"{3}(?<=:\s+r?"{3})[^]*?"{3}|'{3}(?<=:\s+'{3})[^]*?'{3}/,
  literal: new RegExp(
    `[rbfuRBF]{0,2}(?:${unionOf('', /"""[^]*?"""|'''[^]*?'''/, DOUBLE_QUOTED, SINGLE_QUOTED).source})`,
  ),
  keywords: `and as assert async await break class continue def del elif else except False finally for from if import in
    is lambda None not or pass raise return self True try while with yield`,
  functionHead: /(?:async )?def (\w+)/,
  method: /\b(?:self|cls)\./,
  exportsOf,
  isInLibrary,
  entryPoint: /^if __name__ ==/m,
  takesWhole: (text, module) =>
    new RegExp(String.raw`\b(?:getattr|getmembers|vars|dir)\(\s*(?:\w+\.)*${module}\b`).test(text),
};
