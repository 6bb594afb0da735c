import type { LanguageCases } from '../cases.ts';

export default [
  {
    path: 'a.toml',
    cleaned: ['[package]\nname = "a"\n\n«# The dev dependencies\n»[dev-dependencies]\nb = "1"\n'],
    protected: [
      '«#:schema a.json»\n[features]\n«## Serves over TLS»\ntls = []\n# Starts.\na = []\n«# Off for now»\n«# port = 80»\n',
      '[dependencies]\n«# Serde»\nserde = "1"\nserde_json = "1"\n',
      '«# ===== Node group role for auto mode =====»\nrole = 1\npath = 2\n',
    ],
    hazards: [['a = """\n# b\n"""\n', 'a = """\n"""\n']],
    broken: 'a = [\n',
  },
] satisfies LanguageCases[];
