import { readdirSync, readFileSync } from 'node:fs';
import { parseDocument } from 'yaml';
import { sha256 } from '../core/hash.ts';
import { packageFile } from '../core/package.ts';
import { shellWord } from '../core/text.ts';
import type { Content, Setup, Step } from './step.ts';

const SEAL = /\n<!-- Written by `wellkept install`, which leaves it alone once it is edited: \w+ -->\n$/;

function sealed(text: string): string {
  return `${text}\n<!-- Written by \`wellkept install\`, which leaves it alone once it is edited: ${sha256(text).slice(0, 12)} -->\n`;
}

/** Git may have checked the file out with other line endings. */
function withLineFeeds(text: string): string {
  return text.replaceAll('\r\n', '\n');
}

function render(name: string, command: string, isClaude: boolean): string {
  const source = withLineFeeds(readFileSync(packageFile('skills', name, 'SKILL.md'), 'utf8'));
  const [, head = '', body = ''] = /^---\n(.*?)\n---\n(.*)$/s.exec(source) ?? [];
  const withCommand = (text: string): string => text.replace(/(?<=^ *|[`(])wellkept(?= )/gm, () => command);
  const frontmatter = parseDocument(head);
  frontmatter.set('allowed-tools', withCommand(String(frontmatter.get('allowed-tools'))));
  if (!isClaude) {
    // The first is no part of the Agent Skills format, and the second names Claude Code's tools.
    for (const key of ['argument-hint', 'allowed-tools']) frontmatter.delete(key);
  }
  return sealed(`---\n${frontmatter.toString({ lineWidth: 0 })}---\n${withCommand(body)}`);
}

export function skillSteps(folder: string, { invocation, remove, note }: Setup): Step[] {
  const command = invocation.words.map(shellWord).join(' ');
  return readdirSync(packageFile('skills')).map((name) => {
    const path = `${folder}/${name}/SKILL.md`;
    const edit = (content: Content): Content => {
      const present = content && withLineFeeds(content);
      if (present !== undefined && present !== sealed(present.replace(SEAL, ''))) {
        note(`${path} holds your own text, so it was left as it is.`);
        return content;
      }
      const wanted = remove ? undefined : render(name, command, folder.startsWith('.claude/'));
      return wanted === present ? content : wanted;
    };
    return { path, edit };
  });
}
