import { execFileSync, spawn } from 'node:child_process';
import { createServer } from 'node:http';
import { basename, dirname, join } from 'node:path';
import { expect, inject, onTestFinished, test } from 'vitest';
import { Project } from '../support/project.ts';
import { bareEnvironment, claude, converse, QUIET_CLAUDE } from './agents.ts';
import { followDeslop, jsonIn } from './skills.ts';
import { CLEAN, SLOP, succeed, untidyRepository } from './support.ts';

const TOOL = 'mcp__plugin_wellkept_wellkept__filetree_find';

/** Serves the project's repository over HTTP on loopback, as a hosting site would. */
async function serveSource() {
  const server = createServer((request, response) => {
    const { pathname, search } = new URL(request.url, 'http://localhost');
    const backend = spawn('git', ['http-backend'], {
      env: {
        PATH: process.env.PATH,
        GIT_PROJECT_ROOT: dirname(inject('source')),
        GIT_HTTP_EXPORT_ALL: '1',
        PATH_INFO: pathname.replace('wellkept.git', basename(inject('source'))),
        QUERY_STRING: search.slice(1),
        REQUEST_METHOD: request.method,
        CONTENT_TYPE: request.headers['content-type'] ?? '',
      },
    });
    request.pipe(backend.stdin);
    response.socket.write('HTTP/1.0 200 OK\r\n');
    backend.stdout.pipe(response.socket);
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => void server.close());
  return `http://127.0.0.1:${server.address().port}/wellkept.git`;
}

/** With no network, npm installs the plugin's packages from the cache that `npm ci` filled. */
function homeWithPackageCache() {
  const setting = (name) => `${name}=${execFileSync('npm', ['config', 'get', name], { encoding: 'utf8' })}`;
  return new Project().write({ '.npmrc': `${setting('cache')}${setting('registry')}offline=true\n` });
}

const runClaude = (cwd, home, ...args) =>
  succeed(cwd, ['claude', ...args], { ...bareEnvironment(home), ...QUIET_CLAUDE });

test.each(['plugin.json', 'marketplace.json'])('%s is valid, strictly', async (manifest) => {
  const args = ['plugin', 'validate', '--strict', join('.claude-plugin', manifest)];
  expect(await runClaude(inject('installed').root, new Project(), ...args)).toContain('Validation passed');
});

test('the plugin works after the two commands that install it from a git URL', async () => {
  const project = untidyRepository().write({ '.wellkept.json': '{"hooks": {"stop": true}}' });
  const home = homeWithPackageCache();
  await runClaude(project.root, home, 'plugin', 'marketplace', 'add', await serveSource());
  await runClaude(project.root, home, 'plugin', 'install', 'wellkept@wellkept');

  const args = ['--allowedTools', 'Write', TOOL];
  await converse(claude, project, { prompt: '/wellkept:deslop staged', home, args }, function* ({ all }) {
    yield* followDeslop(claude, all, 'staged');
    expect(jsonIn((yield [TOOL, { query: 'total' }]).result).results[0].path).toBe('total.py');
    yield claude.write(project.path('new.py'), SLOP);
    expect((yield undefined).all).toMatch(/this turn changed[^]*new\.py:2/);
  });
  expect(project.git('show', ':total.py')).toBe(CLEAN);
});
