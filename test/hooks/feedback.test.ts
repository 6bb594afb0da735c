import { expect, test } from 'vitest';
import { createRepository } from '../support/project.ts';

const ON = { '.wellkept.json': '{"hooks": {"feedback": true}}' };
const SLOP = 'export function total(items) {\n  // Return the items length\n  return items.length;\n}\n';
const SILENT = { status: 0, stdout: '' };

function afterTool(project, path, input) {
  const event = {
    hook_event_name: 'PostToolUse',
    cwd: project.root,
    tool_input: { file_path: project.path(path), ...input },
  };
  return project.run(['hook'], { input: JSON.stringify(event) });
}

test('names the slop in a new file, and changes nothing', () => {
  const project = createRepository(ON).write({ 'src/total.js': SLOP });
  expect(afterTool(project, 'src/total.js', { content: SLOP }).json.hookSpecificOutput).toEqual({
    hookEventName: 'PostToolUse',
    additionalContext: expect.stringContaining('src/total.js:2'),
  });
  expect(project.read('src/total.js')).toBe(SLOP);
});

test('speaks only of what was just written', () => {
  const project = createRepository({ ...ON, 'old.js': SLOP });
  const more = 'export const rate = 2;\n';
  project.write({ 'old.js': SLOP + more, 'kept.js': SLOP + more });
  expect(afterTool(project, 'old.js', { content: SLOP + more })).toMatchObject(SILENT);
  expect(afterTool(project, 'kept.js', { new_string: more })).toMatchObject(SILENT);
  expect(afterTool(project, 'kept.js', { edits: [{ new_string: SLOP }] }).stdout).toContain('kept.js:2');
});

test.each([undefined, '{"hooks": {"feedback": false}}', '{"hooks": {"feedback": '])(
  'is silent with the settings %s',
  (settings) => {
    const project = createRepository(settings ? { '.wellkept.json': settings } : {}).write({ 'a.js': SLOP });
    expect(afterTool(project, 'a.js', { content: SLOP })).toMatchObject(SILENT);
  },
);

const PATCH = `*** Begin Patch\n*** Add File: a.js\n${SLOP.replace(/^(?=.)/gm, '+')}*** End Patch\n`;

test.each([
  ['Codex', { tool_name: 'apply_patch', tool_input: { command: PATCH } }],
  ['Gemini', { hook_event_name: 'AfterTool', tool_input: { file_path: 'a.js', content: SLOP } }],
  ['Copilot', { tool_input: { path: 'a.js', file_text: SLOP }, tool_result: {} }],
  ['OpenCode', { tool_input: { filePath: 'a.js', newString: SLOP } }],
])('reads an edit as %s reports it', (_, fields) => {
  const project = createRepository(ON).write({ 'a.js': SLOP });
  const input = JSON.stringify({ hook_event_name: 'PostToolUse', cwd: project.root, ...fields });
  expect(project.run(['hook'], { input }).json.hookSpecificOutput.additionalContext).toContain('a.js:2');
});
