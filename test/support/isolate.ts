import { devNull } from 'node:os';

// Tests see neither the developer's git settings, nor a surrounding hook, nor a model's key.
for (const name of Object.keys(process.env)) {
  if (/^(GIT_|PRE_COMMIT|ANTHROPIC_|OPENAI_|WELLKEPT_|FORCE_COLOR)/.test(name)) delete process.env[name];
}

Object.assign(process.env, {
  GIT_CONFIG_GLOBAL: devNull,
  GIT_CONFIG_NOSYSTEM: '1',
  GIT_AUTHOR_NAME: 'Test',
  GIT_AUTHOR_EMAIL: 'test@example.test',
  GIT_COMMITTER_NAME: 'Test',
  GIT_COMMITTER_EMAIL: 'test@example.test',
});

// Tests reach only loopback, and reading a certificate bundle doubles the start of each Node process.
delete process.env.NODE_EXTRA_CA_CERTS;
