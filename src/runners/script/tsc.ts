import { join } from 'node:path';
import { createFilesMatcher } from 'get-tsconfig';
import { folderOf } from '../../core/paths.ts';
import { displayIn, found, none, pathArgument, type Search } from '../command.ts';
import type { ProjectLayout } from '../layout.ts';
import { tsconfigsAbove, type Tsconfig } from './configs.ts';
import { installedTool } from './installed.ts';

function checks(layout: ProjectLayout, tsconfig: Tsconfig, path: string): boolean {
  const options = tsconfig.config.compilerOptions ?? {};
  if (options.noCheck || (options.skipLibCheck && /\.d\.[cm]?ts$/.test(path))) return false;
  if (/\.[cm]?jsx?$/.test(path) && !options.checkJs && !layout.text(path).includes('@ts-check')) return false;
  const allowJs = options.allowJs ?? options.checkJs ?? tsconfig.file.endsWith('jsconfig.json');
  const config = { ...tsconfig.config, compilerOptions: { ...options, allowJs } };
  return createFilesMatcher({ path: tsconfig.path, config })(layout.absolute(path)) !== undefined;
}

export function findTsc(layout: ProjectLayout, path: string): Search {
  if (layout.text(path).includes('@ts-nocheck')) return none('it switches type checking off');
  const config = tsconfigsAbove(layout, folderOf(path)).find((candidate) =>
    checks(layout, candidate, path),
  )?.file;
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
