import picomatch from 'picomatch';
import type { Topic } from './topics.ts';

export interface Setting {
  topic: Topic;
  /** In the terms of the topic's `claim`. */
  value: string;
  /** As the file spells it: `semi: false`. */
  source: string;
  /** The file leaves it at the tool's default. */
  isDefault?: boolean;
}

/** A formatter, linter or compiler whose settings may decide what a rule says. */
export interface Tool {
  name: string;
  /** The names of its settings files, each with its table in a file that several tools share. */
  files: [name: RegExp, table?: string][];
  /** Of the files that it covers. By default, all. */
  extensions?: string[];
  read(text: string, extension: string): Setting[];
}

/** A key, its topic, what each of its values means (by default, itself), and its default. */
type Key = [key: string, topic: Topic, meanings?: Record<string, string>, byDefault?: string];

/** Every value of a key in JSON, YAML, TOML, INI or a script. Of a list, the first item. */
function valuesOf(text: string, key: string): string[] {
  const pattern = new RegExp(
    String.raw`(?<![\w-])${key}["']?\s*[:=]\s*(?:\[\s*|\{\s*"?level"?\s*[:=]\s*)?["']?([\w-]+)`,
    'g',
  );
  return [...new Set(Array.from(text.matchAll(pattern), ([, value = '']) => value))];
}

// The file takes settings from elsewhere, or has others for some files.
const INHERITS =
  /\bextends?\b|\.\.\.\w|require\(|^\s*["'][^"']*["']\s*$|export \{|export default \w+;?\s*$(?<!\bconfig;?\s*)/;

/** A key with several values has exceptions, so it settles nothing. */
function readKeys(text: string, keys: readonly Key[]): Setting[] {
  return keys.flatMap(([key, topic, meanings, byDefault]) => {
    const values = valuesOf(text, key);
    const isDefault = values.length === 0;
    const [raw] = isDefault && !INHERITS.test(text) ? [byDefault] : values;
    const value = raw && (meanings ? meanings[raw] : raw);
    return value && values.length <= 1 ? { topic, value, source: `${key}: ${raw}`, isDefault } : [];
  });
}

function keysOf(...keys: Key[]): Tool['read'] {
  return (text) => readKeys(text, keys);
}

// A warning fails nothing, so it does not count.
const FAILS = { error: 'yes', 2: 'yes', deny: 'yes', forbid: 'yes' };
const ON = { true: 'yes', True: 'yes' };
const TABS = { true: 'tabs', false: 'spaces' };
const STYLE = { tab: 'tabs', space: 'spaces' };
const SCRIPTS = ['js', 'jsx', 'mjs', 'cjs', 'ts', 'tsx', 'mts', 'cts', 'vue', 'svelte'];

const ESLINT_RULES: Key[] = [
  ['no-explicit-any', 'no-any', FAILS],
  ['no-console', 'no-console', FAILS],
  ['no-var', 'no-var', FAILS],
  ['no-debugger', 'no-debugger', FAILS],
  ['prefer-const', 'prefer-const', FAILS],
  ['eqeqeq', 'strict-equality', FAILS],
  ['no-unused-vars', 'no-unused', FAILS],
  ['no-non-null-assertion', 'no-non-null', FAILS],
  ['consistent-type-imports', 'type-imports', FAILS],
  ['no-default-export', 'no-default-export', FAILS],
  ['explicit-function-return-type', 'return-types', FAILS],
  ['import/order', 'sorted-imports', FAILS],
  ['simple-import-sort/imports', 'sorted-imports', FAILS],
  ['curly', 'braces', FAILS],
];

// https://typescript-eslint.io/users/configs#recommended
const IN_PRESETS = new Set(['no-explicit-any', 'no-unused-vars', 'no-var', 'prefer-const']);

/** ESLint's layout rules hold their choice in an option: `quotes: ['error', 'single']`. */
function readEslint(text: string): Setting[] {
  const options = text
    .replace(/\[\s*["']?(?:error|2)["']?\s*,\s*(?:\{\s*"?code"?\s*:)?/g, '')
    .replace(/:\s*\[?\s*["'](?:off|warn|error)["']/g, ': null');
  const layout = readKeys(options, [
    ['quotes', 'quotes', { single: 'single', double: 'double' }],
    ['semi', 'semicolons', { always: 'yes', never: 'no' }],
    ['max-len', 'line-length'],
  ]);
  const [preset] = /\btseslint\.configs\.(?:recommended|strict)\w*/.exec(text) ?? [];
  const presets = ESLINT_RULES.filter(([rule]) => preset && IN_PRESETS.has(rule) && !text.includes(rule)).map(
    ([, topic]) => ({ topic, value: 'yes', source: preset ?? '' }),
  );
  return [...presets, ...readKeys(text, ESLINT_RULES), ...layout.filter(({ value }) => value !== 'null')];
}

const RUFF_RULES: [code: string, topic: Topic][] = [
  ['F401', 'no-unused'],
  ['F403', 'no-wildcard-import'],
  ['E722', 'no-bare-except'],
  ['T201', 'no-print'],
  ['I001', 'sorted-imports'],
  ['B006', 'no-mutable-default'],
];

function readRuff(text: string): Setting[] {
  const codesIn = (key: RegExp): string[] =>
    [...text.matchAll(key)].flatMap(([list]) => list.match(/\b[A-Z]+\d*\b/g) ?? []);
  const selected = codesIn(/select"?\s*[:=]\s*\[[^\]]*/g);
  const ignored = codesIn(/(?<!select"?\s*)[:=]\s*\[[^\]]*/g);
  const covers = (prefix: string, code: string): boolean =>
    prefix === 'ALL' || (code.startsWith(prefix) && /^\d*$/.test(code.slice(prefix.length)));
  const rules = RUFF_RULES.flatMap(([code, topic]) => {
    const prefix = selected.find((each) => covers(each, code));
    return prefix && !ignored.some((each) => covers(each, code))
      ? { topic, value: 'yes', source: `select: ${prefix}` }
      : [];
  });
  // With a second limit for the linter, a rule may state either.
  const limit: Key[] = text.includes('max-line-length') ? [] : [['line-length', 'line-length']];
  return [
    ...rules,
    ...readKeys(text, [
      ...limit,
      ['quote-style', 'quotes', { single: 'single', double: 'double' }],
      ['indent-style', 'indent', STYLE],
      ['indent-width', 'indent-width'],
    ]),
  ];
}

/** Later sections win. */
function readEditorConfig(text: string, extension: string): Setting[] {
  const keys: Key[] = [
    ['indent_style', 'indent', STYLE],
    ['indent_size', 'indent-width'],
    ['max_line_length', 'line-length'],
  ];
  const settings = text.split(/^\s*\[/m).flatMap((section) => {
    const [, glob] = /^(.{1,200})\]\s*\n/.exec(section) ?? [];
    const applies = glob && picomatch.isMatch(`file.${extension}`, glob.replace(/\{(\w+)\}/, '$1'));
    return applies ? readKeys(section, keys) : [];
  });
  return [...new Map(settings.map((setting) => [setting.topic, setting])).values()].filter(
    ({ topic, value }) => topic === 'indent' || /^\d+$/.test(value),
  );
}

/** Where two tools decide one topic for the same files, the earlier one counts. */
export const TOOLS: Tool[] = [
  {
    name: 'Biome',
    files: [[/^biome\.jsonc?$/]],
    extensions: SCRIPTS,
    read: keysOf(
      ['indentStyle', 'indent', STYLE],
      ['indentWidth', 'indent-width'],
      ['lineWidth', 'line-length'],
      ['quoteStyle', 'quotes'],
      ['semicolons', 'semicolons', { always: 'yes', asNeeded: 'no' }],
      ['trailingCommas', 'trailing-commas', { all: 'yes', es5: 'yes', none: 'no' }],
      ['noExplicitAny', 'no-any', FAILS],
      ['noConsole', 'no-console', FAILS],
      ['noVar', 'no-var', FAILS],
      ['useConst', 'prefer-const', FAILS],
      ['noUnusedImports', 'no-unused', FAILS],
      ['useImportType', 'type-imports', FAILS],
    ),
  },
  {
    name: 'Prettier',
    files: [[/^(?:\.prettierrc(?:\.\w+)?|prettier\.config\.\w+)$/], [/^package\.json$/, 'prettier']],
    extensions: SCRIPTS,
    // https://prettier.io/docs/options
    read: (text) =>
      readKeys(text.replace(/\boverrides\b["']?\s*:(?:\s*\[(?:[^[\]]|\[[^[\]]*\])*\]|(?:\n[ -].*)+)/, ''), [
        ['useTabs', 'indent', TABS, 'false'],
        ['tabWidth', 'indent-width', undefined, '2'],
        ['printWidth', 'line-length', undefined, '80'],
        ['singleQuote', 'quotes', { true: 'single', false: 'double' }, 'false'],
        ['semi', 'semicolons', { true: 'yes', false: 'no' }, 'true'],
        ['trailingComma', 'trailing-commas', { all: 'yes', es5: 'yes', none: 'no' }, 'all'],
      ]),
  },
  {
    name: 'ESLint',
    files: [[/^(?:\.eslintrc(?:\.\w+)?|eslint\.config\.\w+)$/], [/^package\.json$/, 'eslintConfig']],
    extensions: SCRIPTS,
    read: readEslint,
  },
  { name: 'Oxlint', files: [[/^\.oxlintrc\.json$/]], extensions: SCRIPTS, read: readEslint },
  {
    name: 'tsc',
    files: [[/^tsconfig(?:\.base|\.app)?\.json$/]],
    extensions: SCRIPTS,
    read: keysOf(
      ['strict', 'strict-types', { true: 'yes', false: 'no' }],
      ['noUnusedLocals', 'no-unused', ON],
    ),
  },
  {
    name: 'Black',
    files: [[/^pyproject\.toml$/, 'tool.black']],
    extensions: ['py'],
    read: keysOf(
      ['line-length', 'line-length', undefined, '88'],
      ['skip-string-normalization', 'quotes', { false: 'double' }, 'false'],
    ),
  },
  {
    name: 'Ruff',
    files: [[/^\.?ruff\.toml$/], [/^pyproject\.toml$/, 'tool.ruff']],
    extensions: ['py'],
    read: readRuff,
  },
  {
    name: 'Flake8',
    files: [[/^(?:\.flake8|setup\.cfg|tox\.ini)$/]],
    extensions: ['py'],
    read: keysOf(['max-line-length', 'line-length']),
  },
  {
    name: 'mypy',
    files: [[/^\.?mypy\.ini$/], [/^pyproject\.toml$/, 'tool.mypy']],
    extensions: ['py'],
    read: keysOf(['disallow_untyped_defs', 'type-hints', ON], ['strict', 'type-hints', ON]),
  },
  {
    name: 'rustfmt',
    files: [[/^\.?rustfmt\.toml$/]],
    extensions: ['rs'],
    read: keysOf(
      ['max_width', 'line-length', undefined, '100'],
      ['hard_tabs', 'indent', TABS, 'false'],
      ['tab_spaces', 'indent-width', undefined, '4'],
    ),
  },
  {
    name: 'Cargo',
    files: [
      [/^Cargo\.toml$/, 'lints'],
      [/^Cargo\.toml$/, 'workspace.lints'],
    ],
    extensions: ['rs'],
    read: keysOf(['unwrap_used', 'no-unwrap', FAILS], ['unsafe_code', 'no-unsafe', FAILS]),
  },
  {
    name: 'clang-format',
    files: [[/^\.clang-format$/]],
    extensions: ['c', 'h', 'cc', 'cpp', 'hpp'],
    read: keysOf(
      ['ColumnLimit', 'line-length'],
      ['IndentWidth', 'indent-width'],
      ['UseTab', 'indent', { Never: 'spaces', Always: 'tabs' }],
    ),
  },
  { name: 'EditorConfig', files: [[/^\.editorconfig$/]], read: readEditorConfig },
];
