import type { JSONPath } from 'jsonc-parser';
import { shellWord } from '../core/text.ts';
import { DEPENDENCY_EXECUTABLE, type Invocation } from './invocation.ts';
import { JsonFile } from './json-file.ts';
import type { Content, Setup, Step } from './step.ts';

const PATH = '.claude/settings.json';
const MATCHERS = { PreToolUse: 'Bash', PostToolUse: 'Write|Edit|MultiEdit' };
const OUR_COMMAND = /^(wellkept|node .*\/dist\/wellkept\.cjs['"]?) hook$/;
const TIMEOUT_SECONDS = 30;

/** Where our hook is, and what to remove with it: its whole group, unless the user has added to that. */
function findHook(file: JsonFile, event: string): { hook: JSONPath; owned: JSONPath } | undefined {
  const groups = file.get(['hooks', event]);
  for (const [index, group] of (Array.isArray(groups) ? groups : []).entries()) {
    const { hooks } = Object(group) as Record<string, unknown>;
    if (!Array.isArray(hooks)) continue;
    const at = hooks.findIndex((hook) => OUR_COMMAND.test(String(Object(hook).command)));
    const hook = ['hooks', event, index, 'hooks', at];
    if (at !== -1) return { hook, owned: hooks.length === 1 ? ['hooks', event, index] : hook };
  }
  return undefined;
}

/** One string for a shell: a host that ignores `args` would get a usage error, which it takes for a denial. */
function hookCommand({ kind, words }: Invocation): string {
  // A hook runs after every edit, and npx would take ten times as long as the hook itself.
  if (kind === 'dependency') return `node "$CLAUDE_PROJECT_DIR/${DEPENDENCY_EXECUTABLE}" hook`;
  return [...words, 'hook'].map(shellWord).join(' ');
}

export function claudeHooksStep({ invocation, remove }: Setup): Step {
  const command = hookCommand(invocation);
  const edit = (content: Content): Content => {
    const file = new JsonFile(PATH, content);
    const untouched = file.text;
    for (const [event, matcher] of Object.entries(MATCHERS)) {
      const found = findHook(file, event);
      if (found && remove) file.remove(found.owned);
      else if (found) file.replace([...found.hook, 'command'], command);
      else if (!remove) {
        const hook = { type: 'command', command, timeout: TIMEOUT_SECONDS };
        file.add(['hooks', event, 0], { matcher, hooks: [hook] });
      }
    }
    return file.text === untouched ? content : file.text;
  };
  return { path: PATH, edit };
}
