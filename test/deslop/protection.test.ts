import { expect, test } from 'vitest';
import { mustStay } from '../../src/deslop/comments/protection.ts';
import { parseSource } from '../../src/languages/parse.ts';

async function kept(path: string, text: string) {
  const source = await parseSource(path, text);
  if (source.family === 'unparsable') throw new Error(source.reason);
  return mustStay({ source, projectFile: () => undefined }).map(({ start, end }) => text.slice(start, end));
}

// The comments between « and » must stay, and no others.
test.each([
  ['a.ts', '// Reads the id.\n«// @ts-expect-error»\na();\n'],
  ['a.ts', '«/// <reference types="node" />»\n'],
  ['a.ts', '«// wellkept-ignore: kept on purpose»\na();\n'],
  ['a.ts', '«/** Resets. @internal */»\nexport function a() {}\n/** Resets. */\nexport function b() {}\n'],
  ['a.ts', '«/**\n * @example\n * a()\n */»\nfunction a() {}\n'],
  ['a.js', '«// Copyright 2024 Example Ltd»\n«// Use it as you like.»\n\n// Starts.\na();\n'],
  [
    'a.js',
    'a = «/* html */» `<p>`; «/* istanbul ignore next */»\nimport(«/* webpackChunkName: "b" */» "b");\n',
  ],
  ['a.js', '«/** @param {string} b */»\nfunction a(b) {}\n'],
  ['a.py', '«#!/usr/bin/env python3»\n«# -*- coding: utf-8 -*-»\n# Starts.\na()  «# noqa: E501»\n«# %%»\n'],
  ['a.py', '«# %% [markdown]»\n«# Load the data»\n\n«# Results»\ndef a():\n    # Starts.\n    b()\n'],
  ['a.py', '«# Load the data»\n\n«# In[1]:»\na()\n'],
  ['a.py', '«# COMMAND ----------»\n\n«# DBTITLE 1,Load»\na()\n'],
  ['a.py', '«# +»\na()\n«# -»\n'],
  ['a.py', '«#+ setup»\na()\n'],
  ['a.py', '"""Fits\r\n====\r\n"""\r\n«########################»\r\n«# Fit it»\r\n\r\na()\r\n'],
  ['a.py', '"""Fits lines."""\n########################\n# Helpers\n\na()\n# +--------+\n'],
  ['a.ts', '«// %%»\n«// Load the data»\na();\n'],
  ['a.sh', '«#%% Load»\na\n'],
  ['a.py', '«# /// script»\n«# dependencies = []»\n«# ///»\n'],
  ['a.go', 'package a\n\n«// int twice(int);»\nimport "C"\n\n// B is b.\n«//go:noinline»\nfunc B() {}\n'],
  ['a.go', 'package a\n\nfunc Example() {\n\t«// Output:»\n\t«// total»\n}\n'],
  [
    'a.go',
    'package a\n\n«// +kubebuilder:object:root=true»\ntype A struct {\n\t«// Name is the name.»\n\tName string\n}\n',
  ],
  [
    'a.rs',
    '«/// Adds.»\n«/// ```»\n«/// a();»\n«/// ```»\nfn a() {\n    «// SAFETY: checked»\n    b();\n}\n',
  ],
  [
    'a.rs',
    '#[derive(Subcommand)]\nenum A {\n    «/// Builds.»\n    Build,\n}\n#[derive(Debug)]\nenum B {\n    /// Builds.\n    Build,\n}\n',
  ],
  ['a.rs', 'a! {\n    «/// Builds.»\n    Build\n}\n'],
  ['A.java', 'class A {\n  «// spotless:off»\n  «// b \\u000a int c;»\n  // Starts.\n}\n'],
  ['a.c', '«/* clang-format off */»\nint a; «// NOLINT»\n'],
  ['a.cs', 'class A {\n  «/// <inheritdoc />»\n  void B() {}\n  «// ReSharper disable All»\n}\n'],
  ['a.rb', '«# frozen_string_literal: true»\n\n«#: (Integer) -> void»\ndef a(b); end «# :nodoc:»\n'],
  ['a.php', '<?php\n«/** @var User $a */»\n$a = b();\n«/** @return list<int> */»\nfunction c(): array {}\n'],
  ['a.sh', '«# shellcheck disable=SC2086»\na $b\n# Starts.\nc\n'],
  ['a.sh', '«# Starts the server.»\nusage() { sed -n 1p "$0"; }\n'],
])('%s: %j', async (path, marked) => {
  const expected = Array.from(marked.matchAll(/«([^»]*)»/g), ([, comment]) => comment);
  expect(await kept(path, marked.replace(/[«»]/g, ''))).toEqual(expected);
});
