import { progress, type RunContext } from '../../core/context.ts';
import type { SkippedFile } from '../../core/diagnostics.ts';
import { nameOf } from '../../core/paths.ts';
import { gitignoreMatcher, type PathMatcher } from '../../core/patterns.ts';
import type { FiletreeConfig } from '../config.ts';
import type { OwnFiles } from '../manifest/store.ts';
import { readContents, WITHHELD, type FileContent } from './content.ts';
import type { View, ViewFile } from './view.ts';

const ASSET =
  /\.(?:png|jpe?g|gif|webp|ico|svg|bmp|woff2?|ttf|otf|eot|mp[34]|wav|ogg|webm|zip|tar|gz|bz2|7z|pdf|psd|ai|wasm)$/i;

const LOCK_FILES = new Set(
  `package-lock.json npm-shrinkwrap.json yarn.lock pnpm-lock.yaml bun.lock bun.lockb deno.lock Cargo.lock
  poetry.lock Pipfile.lock uv.lock pdm.lock pixi.lock go.sum go.work.sum Gemfile.lock composer.lock flake.lock
  mix.lock pubspec.lock Podfile.lock Package.resolved packages.lock.json gradle.lockfile`.split(/\s+/),
);

const UNFINISHED_WRITE = /\.wellkept-\d+\.tmp$/;

export interface ListingRules {
  /** Never listed, even with an entry. */
  excludes: PathMatcher;
  /** Listed whatever its name or content. */
  includes: PathMatcher;
}

export async function listingRules(config: FiletreeConfig, ownFiles: OwnFiles): Promise<ListingRules> {
  const own = ownFiles.flatMap(({ path, realPath }) => [path, realPath]);
  const [excluded, includes] = await Promise.all([
    gitignoreMatcher(config.exclude),
    gitignoreMatcher(config.include),
  ]);
  return { excludes: (path) => own.includes(path) || excluded(path), includes };
}

export function isLockFile(path: string): boolean {
  return LOCK_FILES.has(nameOf(path));
}

export function isSkippedByName(path: string): boolean {
  return ASSET.test(path) || isLockFile(path) || UNFINISHED_WRITE.test(path);
}

/** Why content keeps a file out of the manifest, if it does. */
export function reasonToSkip({ kind }: FileContent): string | undefined {
  return kind === 'secret' || kind === 'binary' || kind === 'large' ? WITHHELD[kind] : undefined;
}

/** Sorts files with no entry into those that need one and those that their content keeps out. */
export async function screenNewFiles(
  view: View,
  files: readonly ViewFile[],
  { includes }: ListingRules,
  context: RunContext,
): Promise<{ wanted: ViewFile[]; skipped: SkippedFile[] }> {
  const wanted: ViewFile[] = [];
  const doubtful: ViewFile[] = [];
  for (const file of files) {
    if (includes(file.path)) wanted.push(file);
    else if (!isSkippedByName(file.path)) doubtful.push(file);
  }
  const skipped: SkippedFile[] = [];
  let done = 0;
  for await (const [file, content] of readContents(view, doubtful, { sniff: true })) {
    const reason = reasonToSkip(content);
    if (reason) skipped.push({ path: file.path, reason });
    else wanted.push(file);
    progress(context, 'new files checked', ++done, doubtful.length);
  }
  return { wanted, skipped };
}
