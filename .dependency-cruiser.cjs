const JOBS = ['instructions', 'filetree', 'deslop'];
const READERS = ['languages', 'code', 'syntax', 'conventions', 'core'];
const BELOW_JOBS = ['questions', 'proofs', 'runners', 'model', 'workspace', 'git', ...READERS];

const MAY_IMPORT = {
  core: [],
  git: ['core'],
  code: ['syntax', 'conventions', 'core'],
  conventions: ['core'],
  model: ['questions', 'conventions', 'core'],
  syntax: ['conventions', 'core'],
  languages: READERS,
  workspace: ['git', 'core'],
  runners: READERS,
  proofs: ['runners', 'workspace', 'git', ...READERS],
  questions: ['workspace', 'git', 'conventions', 'core'],
  ...Object.fromEntries(JOBS.map((job) => [job, BELOW_JOBS])),
  check: [...JOBS, 'git', 'workspace', 'core'],
  install: [...JOBS, 'git', 'workspace', 'conventions', 'core'],
  init: [...JOBS, 'install', 'git', 'workspace', 'core'],
  hooks: [...JOBS, 'check', 'git', 'workspace', ...READERS],
  mcp: [...JOBS, 'check', 'questions', 'core'],
  cli: [...JOBS, 'check', 'init', 'install', 'hooks', 'mcp', 'questions', 'model', 'workspace', 'core'],
};

// A language's proof runs its compiler, so it is built from the parts of `proofs/` and `runners/`.
const LANGUAGE_PROOFS = '^src/languages/(language\\.ts|[^/]+/proof)';

function layerRule(name, from, allowed) {
  return { name, severity: 'error', from, to: { path: '^src/', pathNot: `^src/(${allowed.join('|')})/` } };
}

module.exports = {
  forbidden: [
    ...Object.entries(MAY_IMPORT).map(([layer, allowed]) =>
      layerRule(`${layer}-imports`, { path: `^src/${layer}/`, pathNot: LANGUAGE_PROOFS }, [
        layer,
        ...allowed,
      ]),
    ),
    layerRule('language-proof-imports', { path: LANGUAGE_PROOFS }, ['proofs', 'runners', ...READERS]),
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
      to: { circular: true },
    },
  ],
  options: { includeOnly: '^src/', exclude: '\\.cases\\.ts$', tsPreCompilationDeps: true },
};
