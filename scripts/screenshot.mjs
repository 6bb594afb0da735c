// Draws the README's picture from what deslop really prints in the demo repository. Run it after a build.
import { spawnSync } from 'node:child_process';
import { rmSync, writeFileSync } from 'node:fs';
import { createDemoRepository, EXECUTABLE } from './demo-repository.mjs';

const STYLES = {
  1: 'font-weight="bold"',
  2: 'fill="#8b949e"',
  31: 'fill="#ff7b72"',
  32: 'fill="#7ee787"',
  33: 'fill="#e3b341"',
};
const ESCAPE = '\x1b[';
const CELL = { width: 7.8, height: 18 };
const MARGIN = 16;

function spansOf(line) {
  return `${ESCAPE}0m${line}`
    .split(ESCAPE)
    .slice(1)
    .map((part) => ({ style: STYLES[parseInt(part)], text: part.slice(part.indexOf('m') + 1) }));
}

function markup({ style, text }) {
  const escaped = text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
  return style ? `<tspan ${style}>${escaped}</tspan>` : escaped;
}

const { root, env } = createDemoRepository();
const { stdout } = spawnSync(process.execPath, [EXECUTABLE, 'deslop'], {
  cwd: root,
  env: { ...env, FORCE_COLOR: '1', NO_COLOR: '' },
  encoding: 'utf8',
});
rmSync(root, { recursive: true });

const lines = ['$ wellkept deslop', ...stdout.trimEnd().split('\n')].map(spansOf);
const columns = Math.max(...lines.map((spans) => spans.map(({ text }) => text).join('').length));
const size = `width="${Math.ceil(columns * CELL.width) + 2 * MARGIN}" height="${lines.length * CELL.height + 2 * MARGIN}"`;
const rows = lines.map(
  (spans, row) =>
    `<text x="${MARGIN}" y="${MARGIN + 13 + row * CELL.height}" xml:space="preserve">${spans.map(markup).join('')}</text>`,
);
writeFileSync(
  new URL('../docs/deslop.svg', import.meta.url),
  `<svg xmlns="http://www.w3.org/2000/svg" ${size} font-family="Menlo, Consolas, 'DejaVu Sans Mono', monospace" font-size="13" fill="#e6edf3">
<rect ${size} rx="8" fill="#0d1117"/>
${rows.join('\n')}
</svg>
`,
);
