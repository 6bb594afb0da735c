import { folderOf, nameOf } from '../../core/paths.ts';
import type { Drift } from '../drift/model.ts';
import { kindOf } from '../files/kinds.ts';
import type { SummaryLanguage } from './language/resolve.ts';
import type { NextManifest } from './next-manifest.ts';
import { nameList } from './sentence.ts';

/** In any other language the line is only the name. */
const TEST_DATA: Record<string, string> = {
  en: 'Test data',
  zh: '测试数据',
  'zh-Hant': '測試資料',
  ja: 'テストデータ',
  ko: '테스트 데이터',
  de: 'Testdaten',
  es: 'Datos de prueba',
  fr: 'Données de test',
  pt: 'Dados de teste',
  ru: 'Тестовые данные',
};
const RULE_LINE = new RegExp(
  `^(?:${Object.values(TEST_DATA).join('|')}|Expected test output)(?:(?: for|:) \`[^\`]+\`)?$`,
);

const EXPECTED_OUTPUT =
  /\.(?:snap|golden|ambr|snapshot|expected|std(?:out|err))$|\.(?:approved|verified)\.|(?:^|\/)(?:_*snapshots_*|goldens?|expected|baselines)\//;
const PLAIN_FOLDER =
  /^_*(?:tests?|testing|testsuite|specs?|e2e|(?:test[_-]?)?(?:data|fixtures|files|resources)|snapshots|goldens?|expected|examples|samples|src|source|inputs?|outputs?)_*$/;

export function hasLineByRule(path: string): boolean {
  return kindOf(path) === 'test data';
}

/** What the data belongs to: the test that a snapshot is named after, or the nearest folder with a telling name. */
function ownerOf(path: string): string | undefined {
  const test = /^(.+\.\w+)\.snap$/.exec(nameOf(path))?.[1];
  return (
    test ??
    folderOf(path)
      .split('/')
      .findLast((name) => name !== '' && !PLAIN_FOLDER.test(name))
  );
}

function lineByRule(path: string, { code }: SummaryLanguage): string {
  const owner = nameList([ownerOf(path) ?? '']);
  const label = TEST_DATA[code] ?? TEST_DATA[code.split('-')[0] ?? ''];
  if (!label) return owner ?? nameList([nameOf(path)]) ?? '…';
  if (label !== TEST_DATA.en) return owner ? `${label}: ${owner}` : label;
  return `${EXPECTED_OUTPUT.test(path) ? 'Expected test output' : label}${owner ? ` for ${owner}` : ''}`;
}

/** Gives test data its line, which is no draft, since nobody needs to review it. A reviewed summary stays. */
export function enterByRule(
  { added, renamed, listed, stored, view }: Drift,
  next: NextManifest,
  language: SummaryLanguage,
): void {
  const moved = renamed.filter(({ entry }) => hasLineByRule(entry.path) && RULE_LINE.test(entry.summary));
  const wasMoved = new Set(moved.map(({ file }) => file));
  // A commit rewrites no line that its own files do not call for.
  const drafts =
    view.source === 'worktree' ? listed.filter(({ path }) => stored.entries.get(path)?.draft) : [];
  for (const file of [...added, ...drafts, ...wasMoved]) {
    const isAnswered = !wasMoved.has(file) && next.entries.get(file.path)?.draft === false;
    if (hasLineByRule(file.path) && !isAnswered) next.replace(file, lineByRule(file.path, language));
  }
  for (const file of wasMoved) {
    if (!hasLineByRule(file.path)) next.set(file, nameList([nameOf(file.path)]) ?? '…', { draft: true });
  }
}
