import { nameOf } from '../../core/paths.ts';
import { nameList } from './sentence.ts';

/** Formats that exist for one purpose. `$1` is what the pattern captures of the path. */
const FORMATS: [pattern: RegExp, role: string][] = [
  [/([^/`]+\.(?:[cm]?js|css|ts))\.map$/, 'Source map of `$1`'],
  [/([^/`]+)[.-](?:min|bundle)\.(?:[cm]?js|css)$/, 'Minified build of `$1`'],
  [/(?:^|\/)dist\/.*\.(?:[cm]?js|css|ts)$/, 'Build output'],
  [/([^/`]+?)\.(?:sublime-syntax|tmLanguage(?:\.json)?)$/, 'Syntax highlighting rules for `$1`'],
  [/([^/`]+)\.tmTheme$/, 'The `$1` colour theme'],
  [
    /(?:^|\/)(?:[\w-]*completions?\/(?!.*\.(?:[jt]sx?|py|rs|go|md)$)|[\w.-]*completions?\.(?:bash|zsh|fish|ps1|nu)$)/,
    'Shell completions',
  ],
  [
    /(?:^|\/)(?:locales?|i18n|lang|translations)\/([a-z]{2}(?:[-_][A-Za-z]{2,4})?)(?:\/.*)?\.(?:po|json|ya?ml|ftl|arb|properties)$/,
    'Messages in the locale `$1`',
  ],
  [
    /(?:^|\/)migrat(?:e|ions)\/(?:.*\/)?V?\d[\d_-]*([^/`.]+)(?:\/migration)?(?:\.up)?\.(?:sql|py|rb|[jt]s|exs|php)$/,
    'Database migration `$1`',
  ],
  [/(?:^|\/)README[._-]([a-z]{2}(?:[-_][A-Za-z]{2,4})?)\.(?:md|rst)$/, 'The README in the language `$1`'],
  [/([^/`]+)\.stories\.\w+$/, 'Storybook stories for `$1`'],
  [/([^/`]+)\.module\.s?css$/, 'Styles of the `$1` component'],
  [/([^/`]+)\.(?:crt|cer)$/, 'Certificate for `$1`'],
  [/([^/`]+)\.(?:service|timer|socket)$/, 'systemd unit for `$1`'],
];

function manualPage(text: string): string | undefined {
  const name = /^\.SH "?NAME"?\n(?:\.\w+.*\n|\n)*(.+)/m.exec(text)?.[1];
  return name && `Manual page: ${name.replace(/\\f[A-Z]|\\/g, '')}`;
}

function patch(text: string): string | undefined {
  const subject = /^Subject: (?:\[.*?\] )?(.+)/m.exec(text)?.[1];
  const targets = Array.from(text.matchAll(/^\+\+\+ "?([^\t\n"]+)/gm), ([, path = '']) => nameOf(path));
  const names = nameList(targets, 3);
  return names && `Patch to ${names}${subject ? `: ${subject}` : ''}`;
}

/** Only a first row of plain names is taken for a heading, since any other is data. */
function table(text: string): string | undefined {
  const columns = text.split('\n', 1).flatMap((row) => row.replaceAll('"', '').split(/[\t,;] ?/));
  const isHeading =
    columns.length > 1 && columns.every((column) => /^[A-Za-z][A-Za-z_ -]{0,30}\d?$/.test(column));
  return isHeading ? `Table with the columns ${nameList(columns)}` : undefined;
}

/** A page that Sphinx or mkdocstrings fills from the code. */
function generatedReference(text: string): string | undefined {
  const directives = text.matchAll(/^(?:\.\. auto(?:module|class|function)::|:::) ([\w.]+)$/gm);
  const names = nameList(
    Array.from(directives, ([, name = '']) => name).filter((name) => name.includes('.')),
    3,
  );
  return names && `API reference of ${names}`;
}

const SHELL_WORDS = new Set(
  `if then else elif fi for do done while until case esac in function return exit set unset export local readonly declare
  shift trap eval exec source echo printf read cd pushd popd test true false break continue cat rm cp mv ln ls mkdir chmod
  touch sed awk grep sleep wait command which type sudo env time tee sort head tail cut tr xargs find shopt date`.split(
    /\s+/,
  ),
);

/** The programs that a shell script starts, each with its subcommand. */
function shellScript(text: string): string | undefined {
  const code = text.replace(/<<-? ?['"]?(\w+)[^]*?\n\s*\1\b|\\\n|#.*|"[^"]*"|'[^']*'/g, ' "" ');
  const calls = code.matchAll(
    /^[ \t]*(?:exec |sudo )?(?:\$\{\w+\})?([a-z][a-z\d-]*)( [a-z][a-z-]+(?=\s))?(?=\s)(?! *[(=|])/gm,
  );
  const isOwn = (name: string): boolean =>
    code.includes(`${name}()`) || code.includes(`${name} ()`) || code.includes(`function ${name}`);
  const programs = Array.from(calls).filter(([, name = '']) => !SHELL_WORDS.has(name) && !isOwn(name));
  const names = nameList(
    programs.map(([, name = '', subcommand = '']) => name + subcommand),
    4,
  );
  return names && `Shell script that runs ${names}`;
}

/** What a file's format says of its purpose, in English. */
export function formatRole(path: string, text: string): string | undefined {
  if (/\.(?:patch|diff)$/.test(path)) return patch(text);
  if (/\.[1-9](?:\.in)?$/.test(path)) return manualPage(text);
  if (/\.[ct]sv$/.test(path)) return table(text);
  for (const [pattern, role] of FORMATS) {
    const match = pattern.exec(path);
    if (match) return role.replace('$1', () => match[1] ?? '');
  }
  if (/\.(?:rst|md)$/.test(path)) return generatedReference(text);
  return /^#!.*\b(?:ba|z|da)?sh\b/.test(text) ? shellScript(text) : undefined;
}
