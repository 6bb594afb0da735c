import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { createRepository, EXECUTABLE, Project } from './support/project.ts';

test('--version prints the version alone', () => {
  expect(new Project().run(['--version']).stdout).toMatch(/^\d+\.\d+\.\d+\n$/);
});

test('bad usage is exit 2, with one line of cause and one of remedy', () => {
  const { status, stderr } = new Project().run(['undo', '--frobnicate']);
  expect(status).toBe(2);
  expect(stderr).toBe("error: unknown option '--frobnicate'\nSee `wellkept undo --help`.\n");
});

test('--json prints one document on failure too', () => {
  const { status, json } = new Project().run(['undo', '--json']);
  expect(status).toBe(2);
  expect(json.error.remedy).toContain('git init');
});

test('a missing git is named', () => {
  const { status, stderr } = createRepository().run(['undo'], { env: { PATH: '' } });
  expect(status).toBe(2);
  expect(stderr).toContain('git was not found');
});

test.skipIf(process.platform === 'win32')('a deleted current folder is named', () => {
  const script = 'mkdir gone && cd gone && rmdir ../gone && exec "$@" check';
  const { status, stderr } = spawnSync('sh', ['-c', script, 'sh', process.execPath, EXECUTABLE], {
    cwd: new Project().root,
    encoding: 'utf8',
  });
  expect(status).toBe(2);
  expect(stderr).toContain('The current folder no longer exists.');
});

test('the executable carries a working parser for every language', () => {
  const sources = {
    'a.ts': 'let a: number;',
    'a.py': 'a = 1',
    'a.go': 'package a',
    'a.rs': 'fn a() {}',
    'A.java': 'class A {}',
    'a.cpp': 'int a;',
    'A.cs': 'class A {}',
    'a.rb': 'a = 1',
    'a.php': '<?php $a = 1;',
    'a.sh': 'a=1',
  };
  const { json, stderr } = createRepository().stage(sources).run(['deslop', '--check', '--json']);
  expect([json.files.length, json.skipped]).toEqual([10, []]);
  expect(stderr).not.toContain('warning');
});
