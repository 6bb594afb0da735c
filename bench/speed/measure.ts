import { spawnSync } from 'node:child_process';
import { devNull } from 'node:os';
import { fileURLToPath } from 'node:url';

export const inPackage = (path: string): string => fileURLToPath(new URL(`../../${path}`, import.meta.url));

// Extra certificates double the start of every Node process, which would flatter each ratio.
const ENV = {
  ...process.env,
  NODE_EXTRA_CA_CERTS: undefined,
  NODE_OPTIONS: undefined,
  GIT_CONFIG_GLOBAL: devNull,
  GIT_CONFIG_NOSYSTEM: '1',
};

export interface Command {
  argv: string[];
  cwd?: string;
  input?: string;
  /** Runs before each timing, and is no part of it. */
  before?(): unknown;
}

export const BARE_NODE: Command = { argv: [process.execPath, '-e', '0'] };

export function wellkept(cwd: string, ...args: string[]): Command {
  return { argv: [process.execPath, inPackage('dist/wellkept.cjs'), ...args], cwd };
}

export function execute({ argv: [program = '', ...args], cwd, input }: Command): {
  stdout: string;
  stderr: string;
} {
  const result = spawnSync(program, args, { cwd, input, env: ENV, encoding: 'utf8', maxBuffer: Infinity });
  // A check that finds something exits 1. Anything else would time a failure.
  if (result.status !== 0 && result.status !== 1) {
    throw new Error(
      `${args.join(' ')} exited with ${result.status}:\n${result.stdout.slice(-500)}${result.stderr}`,
    );
  }
  return result;
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? NaN;
}

/** Median wall milliseconds. The commands take turns, so that noise hits all alike; the first round only warms up. */
export function timeTogether<Commands extends Command[]>(
  rounds: number,
  ...commands: Commands
): { [At in keyof Commands]: number } {
  const times = commands.map((): number[] => []);
  for (let round = 0; round <= rounds; round++) {
    commands.forEach((command, at) => {
      command.before?.();
      const start = performance.now();
      execute(command);
      if (round > 0) times[at]?.push(performance.now() - start);
    });
  }
  return times.map(median) as { [At in keyof Commands]: number };
}

const REPORT_PEAK = `data:text/javascript,process.on('exit',()=>console.error('peak',process.resourceUsage().maxRSS))`;

/** The peak resident memory of the Node process, in megabytes. */
export function peakMegabytes({ argv: [node = '', ...args], cwd }: Command): number {
  const { stderr } = execute({ argv: [node, '--import', REPORT_PEAK, ...args], cwd });
  return Number(/peak (\d+)\s*$/.exec(stderr)?.[1]) / 1024;
}
