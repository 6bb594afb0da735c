import type { JSONPath } from 'jsonc-parser';
import { shellWord } from '../core/text.ts';
import { DEPENDENCY_EXECUTABLE, type Invocation } from './invocation.ts';
import { JsonFile } from './json-file.ts';
import type { Content, Setup, Step } from './step.ts';

/** How one host's settings list their hooks. */
export interface HookSettings {
  path: string;
  /** For each event, the tools that it is limited to, or "" for all. */
  events: Record<string, string>;
  /** Grouped hooks stand in `{matcher, hooks: [...]}`. Flat ones stand alone, in a file that has a `version`. */
  layout: 'grouped' | 'flat';
  /** What the host wants beside the command. */
  fields: object;
  /** The repository's root, as the hook's shell can name it. */
  root: string;
  /** Makes the exit status 0 in each shell that the host uses. Copilot denies a tool call whose hook fails. */
  neverFail: '; exit 0' | ' || exit 0';
}

const OUR_COMMAND = /^(wellkept|node .*\/dist\/wellkept\.cjs['"]?) hook((;| \|\|) exit 0)?$/;

const isOurs = (hook: unknown): boolean => OUR_COMMAND.test(String(Object(hook).command));

/** Where our hook is, and what goes with it: its whole group, unless the user has added to that. */
function findHook(
  file: JsonFile,
  event: string,
): { hook: JSONPath; owned: JSONPath; isShared: boolean } | undefined {
  const entries = file.get(['hooks', event]);
  for (const [index, entry] of (Array.isArray(entries) ? entries : []).entries()) {
    const place = ['hooks', event, index];
    if (isOurs(entry)) return { hook: place, owned: place, isShared: false };
    const { hooks } = Object(entry) as Record<string, unknown>;
    if (!Array.isArray(hooks) || !hooks.some(isOurs)) continue;
    const hook = [...place, 'hooks', hooks.findIndex(isOurs)];
    const isShared = hooks.length > 1;
    return { hook, owned: isShared ? hook : place, isShared };
  }
  return undefined;
}

/** One string for a shell: a host that ignores `args` would get a usage error, which it takes for a denial. */
function hookCommand({ kind, words }: Invocation, { root, neverFail }: HookSettings): string {
  // A hook runs after every edit, and npx would take ten times as long as the hook itself.
  const program =
    kind === 'dependency' ? `node "${root}/${DEPENDENCY_EXECUTABLE}"` : words.map(shellWord).join(' ');
  return `${program} hook${neverFail}`;
}

export function hooksStep(settings: HookSettings, { invocation, remove }: Setup): Step {
  const { path, events, layout, fields } = settings;
  const command = hookCommand(invocation, settings);
  const edit = (content: Content): Content => {
    const file = new JsonFile(path, content);
    const untouched = file.text;
    for (const [event, matcher] of Object.entries(events).toReversed()) {
      const found = findHook(file, event);
      if (found && remove) file.remove(found.owned);
      else if (found) {
        file.replace([...found.hook, 'command'], command);
        if (matcher && !found.isShared) file.replace([...found.owned, 'matcher'], matcher);
      } else if (!remove) {
        const hook = { type: 'command', command, ...fields };
        file.add(['hooks', event, 0], {
          ...(matcher && { matcher }),
          ...(layout === 'flat' ? hook : { hooks: [hook] }),
        });
      }
    }
    if (file.text === untouched) return content;
    if (layout === 'flat' && !file.get(['hooks'])) file.remove(['version']);
    else if (layout === 'flat' && !file.get(['version'])) file.add(['version'], 1);
    return file.text;
  };
  return { path, edit };
}
