import type { LanguageCases } from '../cases.ts';

export default [
  {
    path: 'a.go',
    cleaned: [
      'package a\n\nfunc run(user User) {\n«\t// Save the user\n»\tsaveUser(user)\n}\n',
      'package a\n\nfunc Run(n int) {\n\tv := n + 1\n«\t// Save the user\n»\tsaveUser(new(1), new(v), new(f(v)), new([]int{1}), new([]int), new(*T), new(map[K]struct{}))\n}\n',
    ],
    protected: ['«//go:build linux»\n\n// Package a starts.\npackage a\n'],
    hazards: [
      ['package a\n\nfunc b() {\n\treturn\n\tc()\n}\n', 'package a\n\nfunc b() {\n\treturn c()\n}\n'],
    ],
    broken: 'package a\n\nfunc b( {\n',
  },
] satisfies LanguageCases[];
