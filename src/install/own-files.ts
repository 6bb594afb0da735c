// Whole files that `install` copies into a repository. Each ends in a seal, which shows whether a user has edited it.
import { readdirSync, readFileSync } from 'node:fs';
import { parseDocument } from 'yaml';
import { sha256 } from '../core/hash.ts';
import { packageFile } from '../core/package.ts';
import { shellWord } from '../core/text.ts';
import { DEPENDENCY_EXECUTABLE } from './invocation.ts';
import type { Content, Setup, Step } from './step.ts';

const SEAL_WORDS = 'Written by `wellkept install`, which leaves it alone once it is edited:';
const SEAL = new RegExp(`\\n(<!--|//) ${SEAL_WORDS} \\w+( -->)?\\n$`);

function sealed(path: string, text: string): string {
  const seal = `${SEAL_WORDS} ${sha256(text).slice(0, 12)}`;
  return `${text}\n${path.endsWith('.md') ? `<!-- ${seal} -->` : `// ${seal}`}\n`;
}

/** Git may have checked the file out with other line endings. */
function withLineFeeds(text: string): string {
  return text.replaceAll('\r\n', '\n');
}

function readPackaged(...path: string[]): string {
  return withLineFeeds(readFileSync(packageFile(...path), 'utf8'));
}

function ownFileStep(path: string, render: () => string, { remove, note }: Setup): Step {
  const edit = (content: Content): Content => {
    const present = content && withLineFeeds(content);
    if (present !== undefined && present !== sealed(path, present.replace(SEAL, ''))) {
      note(`${path} holds your own text, so it was left as it is.`);
      return content;
    }
    const wanted = remove ? undefined : sealed(path, render());
    return wanted === present ? content : wanted;
  };
  return { path, edit };
}

function renderSkill(name: string, command: string, isClaude: boolean): string {
  const [, head = '', body = ''] =
    /^---\n(.*?)\n---\n(.*)$/s.exec(readPackaged('skills', name, 'SKILL.md')) ?? [];
  const withCommand = (text: string): string => text.replace(/(?<=^ *|[`(])wellkept(?= )/gm, () => command);
  const frontmatter = parseDocument(head);
  frontmatter.set('allowed-tools', withCommand(String(frontmatter.get('allowed-tools'))));
  if (!isClaude) {
    // The first is no part of the Agent Skills format, and the second names Claude Code's tools.
    for (const key of ['argument-hint', 'allowed-tools']) frontmatter.delete(key);
  }
  return `---\n${frontmatter.toString({ lineWidth: 0 })}---\n${withCommand(body)}`;
}

export function skillSteps(folder: string, setup: Setup): Step[] {
  const command = setup.invocation.words.map(shellWord).join(' ');
  return readdirSync(packageFile('skills')).map((name) =>
    ownFileStep(
      `${folder}/${name}/SKILL.md`,
      () => renderSkill(name, command, folder.startsWith('.claude/')),
      setup,
    ),
  );
}

export function openCodePluginStep(setup: Setup): Step {
  const { kind, words } = setup.invocation;
  const command = JSON.stringify(kind === 'dependency' ? ['node', DEPENDENCY_EXECUTABLE] : words);
  const render = (): string => readPackaged('hooks', 'opencode.js').replace("['wellkept']", () => command);
  return ownFileStep('.opencode/plugins/wellkept.js', render, setup);
}
