import type { Endpoint } from './endpoint.ts';

interface ErrorBody {
  error?: { code?: unknown };
  choices?: { error?: { code?: unknown } }[];
}

/** OpenRouter sends HTTP 200 before the model starts, so a later failure has its status in the body. */
async function withTrueStatus(response: Response): Promise<Response> {
  if (response.status !== 200) return response;
  const text = await response.text();
  const body = (await new Response(text).json().catch(() => undefined)) as ErrorBody | undefined;
  const code = Number((body?.error ?? body?.choices?.[0]?.error)?.code);
  return new Response(text, {
    status: code >= 400 && code < 600 ? code : 200,
    headers: [...response.headers],
  });
}

/** Node 20's own `fetch` ignores the proxy variables. */
async function fetchThrough(
  proxies: NonNullable<Endpoint['proxies']>,
  url: string,
  init: RequestInit,
): Promise<Response> {
  const { default: undici } = await import('undici');
  const options = { ...init, dispatcher: new undici.EnvHttpProxyAgent(proxies) };
  return undici.fetch(url, options as Parameters<typeof undici.fetch>[1]) as Promise<Response>;
}

export function fetchFrom({ query, proxies }: Endpoint): typeof fetch {
  return async (address, init) => {
    const url = `${String(address)}${query}`;
    // A redirect would carry the key and the questions to an address that the user never named.
    const options = { ...init, redirect: 'manual' } as const;
    return withTrueStatus(await (proxies ? fetchThrough(proxies, url, options) : fetch(url, options)));
  };
}
