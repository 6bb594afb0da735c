import type { LanguageCases } from '../cases.ts';

export default [
  {
    path: 'a.yml',
    cleaned: [
      'steps:\n«  # Install dependencies\n»  - name: Install dependencies\n    run: |\n      # Install dependencies\n      install dependencies\n\n«  # Run the tests\n»  - name: Run tests\n    run: npm test\n',
    ],
    protected: [
      '«# yaml-language-server: $schema=a.json»\nsteps:\n  - uses: a/b@0123456789abcdef0123456789abcdef01234567 «# main»\n  - uses: a/c@0123456 «# v4.1.0»\n  # Starts.\n  - run: | «# shell»\n      a\n',
      '«# Serves over TLS»\n«# tls: true»\nport: 80\n«# -- The replicas»\nreplicas: 1\n«# {{ banner }}»\nname: a\n',
      '«#cloud-config»\nusers: []\n',
      'run:\n  - unix-tools  «# [not win]»\n',
    ],
    hazards: [
      ['a: |\n  b\n  # c\n', 'a: |\n  b\n'],
      ['a: |+\n  b\n# c\n\nd: 1\n', 'a: |+\n  b\n\nd: 1\n'],
      ['a: |\n  b\n# c\n  # d\ne: 1\n', 'a: |\n  b\n  # d\ne: 1\n'],
      ['a:\n  b: 1\n  c: 2\n', 'a:\n  b: 1\nc: 2\n'],
      ['a: b#c\n', 'a: b\n'],
    ],
    broken: 'a: [b\nc: 1\n',
  },
] satisfies LanguageCases[];
