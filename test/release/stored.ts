import { execFileSync } from 'node:child_process';
import { writeInto } from './surface.ts';

export const SUMMARIES = {
  'CLAUDE.md': 'Tells agents how prices are kept',
  'src/total.js': 'Adds up a basket, in cents',
  'src/größe [1].js': 'Converts `S`, `M` and `L` to centimetres',
};

const SETTINGS = {
  '.wellkept.json': `{
  // Comments and trailing commas are allowed.
  "$schema": "./node_modules/wellkept/settings.schema.json",
  "rules": { "include": ["GUIDE.md"], "exclude": ["old/"], "only": ["unwrap", "split"], "minWords": 6 },
  "deslop": {
    "exclude": ["old/"],
    "rules": { "section-banner": "off", "obscured-control-flow": "review", "unrelated-reformat": "on" },
    "test": "exit 0",
    "testTimeoutSeconds": 60,
  },
  "hooks": { "feedback": true },
}
`,
  '.filetree.json':
    '{"manifest_path": "docs/MAP.md", "exclude": ["old/"], "include": ["*.svg"], "language": "English", "commit_guard": true}\n',
};

export const SLOP =
  '// ===== Totals =====\n\nexport function total(items) {\n  const result = items.length * 2;\n  return result;\n}\n';

/** The repository in which a release writes its files. Its commit has the same id every time, as a journal records it. */
export function prepareShop(root: string) {
  const date = '2026-01-01T00:00:00Z';
  const env = { ...process.env, GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date };
  const git = (...args) => execFileSync('git', args, { cwd: root, env, stdio: 'pipe' });
  git('init', '--initial-branch=main', '--template=');
  writeInto(root, {
    ...SETTINGS,
    'CLAUDE.md': '- Keep prices in cents.\n- Round once.\n',
    'GUIDE.md': '- Prices are kept\n  in whole cents.\n',
    'old/CLAUDE.md': '- Prices were kept\n  in dollars.\n',
    'logo.svg': '<svg/>\n',
    'src/größe [1].js': 'export const sizes = { S: 90, M: 100, L: 110 };\n',
  });
  git('add', '--all');
  git('commit', '-m', 'Open the shop');
  writeInto(root, { 'src/total.js': SLOP });
  git('add', '--all');
}
