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

/** What a file's format says of its purpose, in English. */
export function formatRole(path: string, text: string): string | undefined {
  if (/\.(?:patch|diff)$/.test(path)) return patch(text);
  if (/\.[1-9](?:\.in)?$/.test(path)) return manualPage(text);
  for (const [pattern, role] of FORMATS) {
    const match = pattern.exec(path);
    if (match) return role.replace('$1', () => match[1] ?? '');
  }
  return undefined;
}
