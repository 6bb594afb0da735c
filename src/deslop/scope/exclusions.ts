import { GENERATED_ATTRIBUTE, isOn, VENDORED_ATTRIBUTE } from '../../conventions/attributes.ts';
import {
  hasGeneratedHeader,
  isGeneratedPath,
  isMinifiedPath,
  isMinifiedText,
} from '../../conventions/generated.ts';
import { isTestData } from '../../conventions/tests.ts';
import { hasReleaseBanner, isVendoredPath } from '../../conventions/vendored.ts';
import { anyOf } from '../../core/patterns.ts';
import { languageAt } from '../../languages/registry.ts';

const BY_PATH: [test: (path: string) => boolean, reason: string][] = [
  [isVendoredPath, 'vendored'],
  [isMinifiedPath, 'minified'],
  [isGeneratedPath, 'generated'],
  [isTestData, 'test data'],
];

/** Lock files, test snapshots, pictures, patches and legal texts. */
const NO_TEXT_TO_JUDGE = anyOf(
  /\.(?:lock|lockb|sum|snap|map|svg|png|jpe?g|gif|ico|webp|pdf|patch|diff)$/,
  /(?:^|\/)(?:package-lock|npm-shrinkwrap|packages\.lock)\.json$/,
  /(?:^|\/)(?:licen[sc]e|copying|notice)(?:[.-][^/]*)?$/,
);

export const ATTRIBUTES = [GENERATED_ATTRIBUTE, VENDORED_ATTRIBUTE, 'filter', 'working-tree-encoding'];

export function reasonFromPath(path: string, anyLanguage = false): string | undefined {
  if (!path.isWellFormed()) return 'its name is not UTF-8';
  const reason = BY_PATH.find(([test]) => test(path))?.[1];
  if (reason || languageAt(path)) return reason;
  return anyLanguage && !NO_TEXT_TO_JUDGE.test(path) ? undefined : 'unsupported language';
}

export function reasonFromAttributes(attributes: Record<string, string> = {}): string | undefined {
  if (isOn(attributes[GENERATED_ATTRIBUTE])) return 'generated (linguist-generated)';
  if (isOn(attributes[VENDORED_ATTRIBUTE])) return 'vendored (linguist-vendored)';
  if (isOn(attributes.filter)) return 'a git filter rewrites it';
  return isOn(attributes['working-tree-encoding']) ? 'git re-encodes it (working-tree-encoding)' : undefined;
}

export function reasonFromText(text: string): string | undefined {
  if (hasGeneratedHeader(text)) return 'generated';
  if (hasReleaseBanner(text)) return 'vendored';
  return isMinifiedText(text) ? 'minified' : undefined;
}
