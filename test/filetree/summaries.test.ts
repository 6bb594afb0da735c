import { describe, expect, test } from 'vitest';
import { lintFiletree, planFiletree, updateFiletree } from '../../src/filetree/index.ts';
import { compareLanguage } from '../../src/filetree/summaries/language/detect.ts';
import { draftSummary } from '../../src/filetree/summaries/draft.ts';
import { faultOfSummary } from '../../src/filetree/summaries/style.ts';
import { createRepository } from '../support/project.ts';
import {
  apply,
  draftedRepository,
  entriesOf,
  expectClean,
  reviewedRepository,
  reviewedText,
  SHOP,
  source,
  summariesOf,
} from './support.ts';

const ENGLISH = { code: 'en', name: 'English' };
const draft = (path, text, code = 'en') => draftSummary(path, { kind: 'text', text }, { code, name: code });

const APACHE = `// Copyright 2020 The Shop Authors
//
// Licensed under the Apache License, Version 2.0 (the "License");
// you may not use this file except in compliance with the License.
// You may obtain a copy of the License at
//
//     http://www.apache.org/licenses/LICENSE-2.0
//
// Unless required by applicable law or agreed to in writing, software
// distributed under the License is distributed on an "AS IS" BASIS.
`;

describe('drafts', () => {
  test.for([
    [
      'a.ts',
      '/**\n * @fileoverview Routes requests, e.g. to handlers. More.\n */\nimport a from "a";',
      'Routes requests, e.g. to handlers',
    ],
    [
      'a.js',
      '#!/usr/bin/env node\n/* eslint-disable */\n"use strict";\n// Prints the weekly sales report.\nconst fs = require("fs");',
      'Prints the weekly sales report',
    ],
    [
      'cart.ts',
      '/** How many fit. */\nexport const MOST = 3;\n\n/** Holds what a customer will buy. */\n@sealed\nexport class Cart {}',
      'Holds what a customer will buy',
    ],
    [
      'x.ts',
      '/** Charges a {@link Card} that was saved. */\nfunction charge() {}\nexport { charge as default };',
      'Charges a Card that was saved',
    ],
    [
      'a.py',
      '# -*- coding: utf-8 -*-\n"""Loads :class:`~Order` rows\nfrom the warehouse.\n\nDetails."""\n',
      'Loads Order rows from the warehouse',
    ],
    [
      'queue.py',
      'import os\n\nclass Queue(\n    Base,\n):\n    """Holds jobs until a worker is free."""\n',
      'Holds jobs until a worker is free',
    ],
    [
      'a.go',
      `${APACHE}\n//go:build linux\n\n// Package pay talks to the bank.\npackage pay\n`,
      'Package pay talks to the bank',
    ],
    ['b.go', `${APACHE}\npackage pay\n\nfunc Charge() {}\n`, '`Charge`'],
    [
      'b.c',
      '/*\n * This file is part of Shop.\n *\n * Shop is free software: you can redistribute it.\n */\nint charge(int cents) {\n}',
      '`charge`',
    ],
    [
      'c.c',
      '// SPDX-License-Identifier: MIT\n// Driver for the receipt printer.\n#include <a.h>',
      'Driver for the receipt printer',
    ],
    [
      'lib.rs',
      '#![deny(warnings)]\n//! Parses price lists from suppliers.\npub fn parse() {}',
      'Parses price lists from suppliers',
    ],
    [
      'Till.java',
      'package a;\n\n/** <p>Adds up a sale at the counter.</p> */\n@Service\npublic final class Till {}',
      'Adds up a sale at the counter',
    ],
    [
      'Till.cs',
      'namespace A {\n    /// <summary>\n    /// Adds up a sale at the counter.\n    /// </summary>\n    public class Till {}\n}',
      'Adds up a sale at the counter',
    ],
    [
      'till.rb',
      '# frozen_string_literal: true\n\n# Adds up a sale at the counter.\nclass Till\nend',
      'Adds up a sale at the counter',
    ],
    ['deploy', '#!/bin/sh\nset -e\n# Ships the site to production.\nrsync', 'Ships the site to production'],
    [
      'guide.md',
      '# Returns\n\n[![ci](a.svg)](b)\n\nHow to send **goods** [back](x.md). Then more.\n',
      'Returns: How to send goods back',
    ],
    [
      'guide.rst',
      '.. _top:\n\nReturns\n=======\n\nHow to send goods back.\n',
      'Returns: How to send goods back',
    ],
    [
      'SKILL.md',
      '---\ndescription: >\n  Files a refund\n  for an order.\n---\nBody.',
      'Files a refund for an order',
    ],
    [
      'package.json',
      '{"name": "shop", "description": "Storefront for small shops"}',
      'Storefront for small shops',
    ],
    ['Cargo.toml', '[package]\ndescription = "Storefront for small shops"\n', 'Storefront for small shops'],
    ['.gitignore', '# Logs of the build tools\n*.log', 'Paths that git ignores'],
    ['LICENSE', 'MIT License\n\nCopyright (c) 2020', 'Licence terms of the project'],
    ['cart.test.ts', 'describe("Cart totals", () => {});', 'Tests for Cart totals'],
    ['test_cart.py', 'def test_empty_total():\n    pass\n', 'Tests for `cart`: empty total'],
    [
      'pay/index.ts',
      'export * from "./card";\nexport { refund } from "./refund";',
      'Entry point of `pay`; re-exports `refund`, `./refund`, `./card`',
    ],
    ['buffer.ts', '// Buffer utility.\n\nexport const equal = () => {};', 'Buffer utility: `equal`'],
    ['bench/sort.ts', 'export const run = () => {};', 'Benchmark code for `sort`'],
    ['a.go', '// Forked from another project in 2015.\n\npackage a\n', '`a.go`'],
    ['a.py', '"""This module loads the price lists."""', 'Loads the price lists'],
    ['db.yml', 'host: a\npassword: hunter2\n', '`host`, `password`'],
    ['notes.txt', 'the password is hunter2', '`notes.txt`'],
  ])('%s', async ([path, text, expected]) => {
    expect(await draft(path, text)).toBe(expected);
  });

  test.for([
    `// ${'Long words go on '.repeat(40)}`,
    `// ${'很长的说明文字'.repeat(40)}`,
    '// Paints \x1b[31m it <!--draft--> red\u2028today',
    `// ${'x'.repeat(100_000)}`,
    `export const a = ${'('.repeat(200_000)}`,
    '/*'.repeat(100_000),
  ])('a draft of odd text %# would pass as an answer', async (text) => {
    expect(await faultOfSummary(await draft('a.ts', text), ENGLISH)).toBeUndefined();
  });

  test.for([
    ['zh', 'a.ts', '// 计算订单的 tax 和运费。其余。\nimport a from "a";', '计算订单的 tax 和运费'],
    ['zh', 'a.ts', source('tax'), '`tax`'],
    ['zh', 'a.test.ts', 'describe("totals", () => {});', '`a.test.ts`'],
    ['zh', '.gitignore', '*.log', '`.gitignore`'],
    ['de', 'a.ts', source('tax'), '`tax`'],
    [
      'de',
      'a.py',
      '"""Berechnet die Steuer für eine Bestellung."""',
      'Berechnet die Steuer für eine Bestellung',
    ],
    ['en', 'a.py', '"""计算订单的税费。"""\ndef tax(): pass', '`tax`'],
  ])('a manifest in %s gets no other wording for %s', async ([code, path, text, expected]) => {
    expect(await draft(path, text, code)).toBe(expected);
  });

  test('are no drift, fail a strict lint, and are reviewed by dropping the marker or by UNCHANGED', async () => {
    const project = await draftedRepository({ 'a.ts': source('one'), 'b.ts': source('two') });
    expect(project.read('FILETREE.md')).toContain('- `a.ts`: Works out the one of an order <!--draft-->\n');
    await expectClean(project);
    expect(await lintFiletree(project.context, { strict: true })).toMatchObject({
      ok: false,
      drafts: ['a.ts', 'b.ts'],
    });

    project.write({ 'FILETREE.md': project.read('FILETREE.md').replace(' <!--draft-->', '') });
    expect((await planFiletree(project.context)).drafts).toMatchObject([{ path: 'b.ts' }]);
    await apply(project, { 'b.ts': 'UNCHANGED' });
    await expectClean(project, { strict: true });
  });

  test('follow their file, but never replace reviewed text', async () => {
    const project = await draftedRepository({ 'a.ts': source('one'), 'b.ts': source('two') });
    await apply(project, { 'b.ts': 'UNCHANGED' });
    for (const name of ['second', 'third']) {
      await updateFiletree(project.write({ 'a.ts': source(name), 'b.ts': source(name) }).context);
    }
    expect(summariesOf(project)).toEqual({
      'a.ts': 'Works out the third of an order',
      'b.ts': 'Works out the two of an order',
    });
  });
});

describe('with no model, a change', () => {
  const tax = source('tax');
  test.for([
    ['to a few lines is settled', source('tax', '  return 1;\n'), false],
    ['of formatting is settled', tax.replaceAll(';\n ', ';').replaceAll(' = ', '='), false],
    ['that adds a private helper is settled', `${tax}function round() {}\n`, false],
    ['that adds a public name is a draft', `${tax}export function ship() {}\n`, true],
    ['of the header is a draft', tax.replace('Works out', 'Refunds'), true],
    [
      'of most of the text is a draft',
      tax.replace(/const taxStep(\d+) = taxInput/g, 'send(mail$1, to)'),
      true,
    ],
    [
      'that triples the file is a draft',
      tax + (source('one') + source('two')).replaceAll('export ', ''),
      true,
    ],
  ])('%s', async ([, text, isDraft]) => {
    const project = await reviewedRepository({ 'tax.ts': tax });
    const report = await updateFiletree(project.write({ 'tax.ts': text }).context);

    expect(report[isDraft ? 'doubted' : 'settled']).toEqual(['tax.ts']);
    expect(entriesOf(project)['tax.ts']).toMatchObject({ summary: reviewedText('tax.ts'), draft: isDraft });
  });

  test('to content that was never staged is settled too', async () => {
    const project = await reviewedRepository();
    for (const line of ['  one();\n', '  two();\n']) {
      const report = await updateFiletree(project.write({ 'src/tax.ts': source('tax', line) }).context);
      expect(report.settled).toEqual(['src/tax.ts']);
    }
  });
});

describe('the language', () => {
  const CHINESE =
    '# 规则\n\n提交之前请先运行 `npm test`，不要修改 src/generated/api_client.ts 里的 fetchUserProfile。\n\n```sh\n# run all of the tests and then build the project for the release\n```\n';
  const JAPANESE = 'このプロジェクトは小さな店のための道具です。\n';
  const GERMAN = 'Dieses Projekt hilft kleinen Läden, ihre Waren im Netz zu verkaufen.\n';
  const pinned = (language) => ({ '.filetree.json': JSON.stringify({ language }), 'CLAUDE.md': JAPANESE });
  const RUSSIAN_ENTRIES = {
    'a.ts': '',
    'FILETREE.md': '- `a.ts`: Считает налог для каждого заказа в магазине\n',
  };

  test.for([
    ['a tag in the settings', pinned('pt_br'), 'pt-BR'],
    ['an English name in the settings', pinned('Simplified Chinese'), 'zh'],
    ['a native name in the settings', pinned('Français'), 'fr'],
    ['an unknown name in the settings', pinned('Pirate'), 'und'],
    ['the rules, without their code', { 'AGENTS.md': CHINESE, 'README.md': GERMAN }, 'zh'],
    [
      'terse rules',
      { 'CLAUDE.md': '- Use pnpm\n- Run tests first\n- No default exports\n', 'README.md': GERMAN },
      'en',
    ],
    [
      'the README, when the rules have no prose',
      { 'CLAUDE.md': '@AGENTS.md\n', 'README.ja.md': JAPANESE, 'README.md': GERMAN },
      'de',
    ],
    ['a translated README', { 'README.ja.md': JAPANESE, ...RUSSIAN_ENTRIES }, 'ja'],
    ['the entries', RUSSIAN_ENTRIES, 'ru'],
    ['nothing', { 'a.ts': '// 计算订单的税费和运费' }, 'en'],
  ])('comes from %s', async ([, files, expected]) => {
    expect((await planFiletree(createRepository().write(files).context)).language).toBe(expected);
  });

  test.for([
    ['en', 'JWT auth middleware; parses token, injects user_id', false],
    ['en', 'Django CLI entrypoint', false],
    ['en', 'Redis-backed server-side session store', false],
    ['en', 'Japanese (日本語) translation of the README', false],
    ['en', 'Calcula el impuesto de cada pedido de la tienda', true],
    ['en', 'Считает налог', true],
    ['zh-CN', 'Express middleware 的 JWT 鉴权入口', false],
    ['zh', 'symlink → docs/README.md', false],
    ['zh', 'Works out the tax', true],
    ['zh', '注文の税金を計算する', true],
    ['ja', '計算订单的税费并且返回四舍五入后的结果', true],
    ['fr', 'Calcule la taxe de chaque commande', false],
    ['fr', 'Works out the tax of an order', true],
  ])('in a run in %s, "%s" is clearly wrong: %s', async ([code, line, expected]) => {
    expect((await compareLanguage(line, code)) === 'other').toBe(expected);
  });

  test('a changed file with a summary in another language is never unchanged', async () => {
    const project = await reviewedRepository({ ...SHOP, '.filetree.json': '{"exclude": [".*"]}' });
    project.write({
      '.filetree.json': '{"exclude": [".*"], "language": "zh"}',
      'src/tax.ts': source('tax', '  return 1;\n'),
    });

    expect((await planFiletree(project.context)).changed).toMatchObject([
      { wrong_language: true, language: 'zh' },
    ]);
    expect(await updateFiletree(project.context)).toMatchObject({
      settled: [],
      doubted: ['src/tax.ts'],
      total_drafts: 1,
    });
    expect((await apply(project, { 'src/tax.ts': 'UNCHANGED' })).rejected[0].reason).toContain(
      'not in Chinese',
    );
    await apply(project, { 'src/tax.ts': '计算订单的税费' });
    await expectClean(project, { strict: true });
  });
});
