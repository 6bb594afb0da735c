const JOBS = ['rules', 'filetree', 'deslop'];
const BELOW_JOBS = ['git', 'workspace', 'syntax', 'runners', 'model', 'core'];

const MAY_IMPORT = {
  core: [],
  git: ['core'],
  syntax: ['core'],
  model: ['core'],
  workspace: ['git', 'core'],
  runners: ['syntax', 'core'],
  ...Object.fromEntries(JOBS.map((job) => [job, BELOW_JOBS])),
  check: [...JOBS, 'git', 'workspace', 'core'],
  install: ['git', 'workspace', 'core'],
  hooks: [...JOBS, 'git', 'workspace', 'syntax', 'core'],
  mcp: [...JOBS, 'check', 'core'],
  cli: [...JOBS, 'check', 'install', 'hooks', 'mcp', 'model', 'workspace', 'core'],
};

module.exports = {
  forbidden: [
    ...Object.entries(MAY_IMPORT).map(([layer, allowed]) => ({
      name: `${layer}-imports`,
      severity: 'error',
      from: { path: `^src/${layer}/` },
      to: { path: '^src/', pathNot: `^src/(${[layer, ...allowed].join('|')})/` },
    })),
    {
      name: 'library-has-no-terminal',
      severity: 'error',
      from: { path: '^src/index' },
      to: { path: '^src/(cli|mcp)/' },
    },
    {
      name: 'unknown-layer',
      severity: 'error',
      from: { path: '^src/.+/', pathNot: `^src/(${Object.keys(MAY_IMPORT).join('|')})/` },
      to: {},
    },
    {
      name: 'no-cycles',
      severity: 'error',
      from: {},
      to: { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } },
    },
  ],
  options: { includeOnly: '^src/', tsPreCompilationDeps: true },
};
