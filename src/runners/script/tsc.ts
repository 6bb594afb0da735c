import { join } from 'node:path';
import picomatch from 'picomatch';
import { folderOf } from '../../core/paths.ts';
import { displayIn, found, none, pathArgument, type Search } from '../command.ts';
import { pathIn, type Layout } from '../layout.ts';
import { installedTool } from './installed.ts';
import { readTsconfig, tsconfigsAbove } from './tsconfig.ts';

/** In a tsconfig only `*` and `?` are special, and a pattern also covers all below it. */
function matchesAny(patterns: readonly string[], path: string): boolean {
  const globs = patterns.map((pattern) => pattern.replaceAll(/[()[\]{}!+@|]/g, '\\$&'));
  return picomatch.isMatch(
    path,
    globs.flatMap((glob) => [glob || '**', pathIn(glob, '**')]),
  );
}

function checks(layout: Layout, configPath: string, path: string): boolean {
  const { options, files, include, exclude = [] } = readTsconfig(layout, configPath);
  if (options.noCheck) return false;
  if (/\.[cm]?jsx?$/.test(path)) {
    const isLoaded = options.allowJs ?? options.checkJs ?? configPath.endsWith('jsconfig.json');
    if (!isLoaded || !(options.checkJs || layout.text(path).includes('@ts-check'))) return false;
  }
  if (options.skipLibCheck && /\.d\.[cm]?ts$/.test(path)) return false;
  if (files?.includes(path)) return true;
  return matchesAny(include ?? (files ? [] : [folderOf(configPath)]), path) && !matchesAny(exclude, path);
}

export function findTsc(layout: Layout, path: string): Search {
  if (layout.text(path).includes('@ts-nocheck')) return none('it switches type checking off');
  const config = tsconfigsAbove(layout, folderOf(path)).find((candidate) => checks(layout, candidate, path));
  if (config === undefined) return none('no tsconfig.json includes it');
  const tsc = installedTool(layout, folderOf(config), 'typescript', 'tsc');
  if (!tsc) return none('TypeScript is not installed in the project');

  const args = ['--project', pathArgument('', config), '--noEmit'];
  // An incremental project writes its build record even without emitting.
  const noRecord = (scratch: string): string[] => [
    '--incremental',
    '--tsBuildInfoFile',
    join(scratch, 'tsbuildinfo'),
  ];
  return found({
    display: displayIn('', ['npx', 'tsc', ...args]),
    launch: (scratch) => ({
      program: process.execPath,
      args: [
        tsc.script,
        ...args,
        '--emitDeclarationOnly',
        'false',
        ...(tsc.major >= 4 ? noRecord(scratch) : []),
      ],
      cwd: layout.root,
    }),
  });
}
