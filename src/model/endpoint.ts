import { WellkeptError } from '../core/errors.ts';

export interface ModelOptions {
  /** PROVIDER/NAME, such as "anthropic/claude-haiku-5-5". */
  model: string;
  /** In place of the provider's address and its variable. */
  baseUrl?: string;
  /** The environment variable that holds the key, in place of the provider's usual one. */
  apiKeyEnv?: string;
  /** What one request and its reply may hold together. */
  contextTokens?: number;
  /** The spending cap: tokens sent plus tokens received, over the judge's whole life. */
  maxTokens?: number;
  /** Requests at a time. */
  concurrency?: number;
  /** The time limit for one request. */
  timeoutSeconds?: number;
}

type Environment = Record<string, string | undefined>;

interface Provider {
  wire: 'anthropic' | 'openai' | 'ollama' | 'compatible';
  address?: string;
  addressVariable?: string;
  /** Set for a provider that always needs a key. */
  keyVariable?: string;
  contextTokens: number;
  concurrency: number;
}

const HOSTED = { contextTokens: 32_000, concurrency: 4 };
// Ollama silently cuts a prompt to its context, which is 4k on most machines.
const LOCAL = { wire: 'compatible', contextTokens: 4096, concurrency: 1 } as const;

const PROVIDERS = new Map<string, Provider>(
  Object.entries({
    anthropic: {
      ...HOSTED,
      wire: 'anthropic',
      address: 'https://api.anthropic.com',
      addressVariable: 'ANTHROPIC_BASE_URL',
      keyVariable: 'ANTHROPIC_API_KEY',
    },
    openai: {
      ...HOSTED,
      wire: 'openai',
      address: 'https://api.openai.com',
      addressVariable: 'OPENAI_BASE_URL',
      keyVariable: 'OPENAI_API_KEY',
    },
    ollama: { ...LOCAL, wire: 'ollama', address: 'http://127.0.0.1:11434', addressVariable: 'OLLAMA_HOST' },
    'llama.cpp': { ...LOCAL, address: 'http://127.0.0.1:8080' },
    'openai-compatible': { ...LOCAL, addressVariable: 'OPENAI_BASE_URL' },
  } as const),
);

export interface Endpoint extends Pick<Provider, 'wire' | 'contextTokens' | 'concurrency'> {
  /** The model's name as the server knows it. */
  name: string;
  /** With the API version and no final slash. Safe to print. */
  baseUrl: string;
  /** Goes with every request, as Azure's `?api-version=` must. Never printed, since it may hold a secret. */
  query: string;
  proxies: { httpProxy: string; httpsProxy: string; noProxy: string } | undefined;
  key: { variable: string; value: string } | undefined;
}

/** OLLAMA_HOST may be a bare host, a host and a port, or only `:PORT`. */
function ollamaAddress(host: string): string {
  if (host.includes('://')) return host;
  if (host.startsWith(':')) return `http://127.0.0.1${host}`;
  return `http://${host}${/:\d+/.test(host.replace(/^\[.*\]/, '')) ? '' : ':11434'}`;
}

function addressOf(provider: Provider, options: ModelOptions, env: Environment): URL {
  const variable = provider.addressVariable ?? '';
  const fromVariable = env[variable]?.trim();
  const address =
    options.baseUrl ??
    (fromVariable && variable === 'OLLAMA_HOST'
      ? ollamaAddress(fromVariable)
      : fromVariable || provider.address);
  if (address === undefined) {
    throw new WellkeptError(`${options.model} has no address.`, `Pass --base-url, or set ${variable}.`);
  }
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (url && /^https?:$/.test(url.protocol) && !(url.username || url.password)) return url;
  // The address is not repeated, since it may hold a password.
  throw new WellkeptError(
    `${options.baseUrl === undefined ? variable : '--base-url'} is not a plain http or https address.`,
    'Give one such as http://127.0.0.1:8080/v1, with no user name or password.',
  );
}

function baseUrlOf(url: URL, wire: Provider['wire']): string {
  const path = url.pathname.replace(/(\/chat\/completions)?\/*$/, '');
  const lacksVersion = wire === 'anthropic' ? !path.endsWith('/v1') : path === '';
  return `${url.origin}${path}${lacksVersion ? '/v1' : ''}`;
}

/** A proxy cannot reach this machine's own addresses, so a local server is always asked directly. */
function proxiesFor(url: URL, env: Environment): Endpoint['proxies'] {
  const read = (name: string): string => env[name.toLowerCase()] || env[name] || '';
  const variable = url.protocol === 'https:' && read('HTTPS_PROXY') ? 'HTTPS_PROXY' : 'HTTP_PROXY';
  const given = read(variable);
  if (!given || /^(localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1\])$/.test(url.hostname)) return undefined;
  const proxy = given.includes('://') ? given : `http://${given}`;
  if (!/^https?:/.test(proxy) || !URL.canParse(proxy)) {
    throw new WellkeptError(`${variable} is not an http or https address.`, 'Correct it, or unset it.');
  }
  return { httpProxy: proxy, httpsProxy: proxy, noProxy: read('NO_PROXY') };
}

function refuseForeignAddress(variable: string, url: URL): void {
  const hosted = [...PROVIDERS.values()].filter(({ keyVariable }) => keyVariable);
  const keyOwner = hosted.find(({ keyVariable }) => keyVariable === variable);
  const hostOwner = hosted.find(({ address = '' }) => new URL(address).hostname === url.hostname);
  if (!keyOwner || !hostOwner || keyOwner === hostOwner) return;
  throw new WellkeptError(
    `The key in ${variable} is not for ${url.hostname}.`,
    'Name the provider that this address belongs to, or correct the address.',
  );
}

function keyOf(provider: Provider, options: ModelOptions, env: Environment): Endpoint['key'] {
  const variable = options.apiKeyEnv ?? provider.keyVariable;
  if (variable === undefined) return undefined;
  const value = env[variable]?.trim();
  if (!value && variable !== provider.keyVariable) {
    // The name is not repeated, since it may be the key itself.
    throw new WellkeptError(
      '--api-key-env names no variable that is set.',
      "Export the key, and pass the variable's name.",
    );
  }
  if (!value) {
    throw new WellkeptError(
      `${options.model} needs a key, and ${variable} is not set.`,
      `Set ${variable}. For a server that takes no key, use --model openai-compatible/NAME.`,
    );
  }
  if (!/^[!-~]+$/.test(value)) {
    throw new WellkeptError(`${variable} holds characters that no key has.`, 'Copy the key again.');
  }
  return { variable, value };
}

/** Where requests go and with which key. Both come from the options or the environment, never from a file. */
export function resolveEndpoint(options: ModelOptions, env: Environment): Endpoint {
  const [, providerName = '', name] = /^([^/]+)\/(.+)$/.exec(options.model) ?? [];
  const provider = PROVIDERS.get(providerName);
  if (!provider || !name) {
    throw new WellkeptError(
      `"${options.model}" does not name a known provider and a model.`,
      `Use PROVIDER/NAME, where PROVIDER is one of: ${[...PROVIDERS.keys()].join(', ')}.`,
    );
  }
  const url = addressOf(provider, options, env);
  const key = keyOf(provider, options, env);
  if (key) refuseForeignAddress(key.variable, url);
  return {
    wire: provider.wire,
    name,
    baseUrl: baseUrlOf(url, provider.wire),
    query: url.search,
    proxies: proxiesFor(url, env),
    key,
    contextTokens: options.contextTokens ?? provider.contextTokens,
    concurrency: options.concurrency ?? provider.concurrency,
  };
}

// A shorter key is a placeholder such as "dummy", which honest text may hold too.
const SHORTEST_REAL_KEY = 8;

/** Servers echo keys. Everything that one says passes through here before it is shown or stored. */
export function withoutKey({ key }: Endpoint, text: string): string {
  return key && key.value.length >= SHORTEST_REAL_KEY ? text.replaceAll(key.value, '[key]') : text;
}
