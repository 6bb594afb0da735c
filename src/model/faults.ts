import { APICallError } from '@ai-sdk/provider';
import { errorCode, WellkeptError } from '../core/errors.ts';
import { withoutKey, type Endpoint } from './endpoint.ts';

/** Why a request brought no reply, by what can be done about it. */
export type Fault =
  | { kind: 'setup'; error: WellkeptError }
  | { kind: 'passing'; reason: string; waitMs: number | undefined }
  | { kind: 'no-schema' | 'too-large' | 'garbled' | 'timeout' | 'lasting'; reason: string };

const LONGEST_QUOTE = 300;

function quote(endpoint: Endpoint, message: string): string {
  return withoutKey(endpoint, message).replace(/\s+/g, ' ').slice(0, LONGEST_QUOTE).toWellFormed();
}

function setup(cause: string, remedy: string): Fault {
  return { kind: 'setup', error: new WellkeptError(cause, remedy) };
}

/** The first error message in a body, whichever way the provider nests it. */
function messageIn(body = ''): string | undefined {
  return /"error".*?"message"\s*:\s*"((?:[^"\\]|\\.)*)"/s.exec(body)?.[1];
}

function requestedWaitMs(headers: Record<string, string>, body: string): number | undefined {
  const { 'retry-after-ms': milliseconds, 'retry-after': after } = headers;
  // The Gemini API puts the wait in the body.
  const seconds = after ?? /"retryDelay"\s*:\s*"([\d.]+)s"/.exec(body)?.[1];
  const waits = [Number(milliseconds), Number(seconds) * 1000, Date.parse(after ?? '') - Date.now()];
  const wait = waits.find(Number.isFinite);
  return wait === undefined ? undefined : Math.max(wait, 0);
}

function connectionFault(endpoint: Endpoint, error: APICallError): Fault {
  const detail = quote(endpoint, error.message.replace('Cannot connect to API: ', ''));
  const code = errorCode(error.cause) ?? '';
  if (/ECONNRESET|EPIPE|ETIMEDOUT|EAI_AGAIN|UND_ERR/.test(code)) {
    return { kind: 'passing', reason: `the connection failed (${detail})`, waitMs: undefined };
  }
  return setup(
    `Cannot reach ${endpoint.baseUrl}: ${detail || code}.`,
    'Check that the server runs and that the address is right.',
  );
}

// The server's own words are left out: they often hold a part of the key.
function keyFault({ baseUrl, key }: Endpoint, status: number): Fault {
  return key
    ? setup(
        `${baseUrl} refused the key in ${key.variable} (HTTP ${status}).`,
        `Set ${key.variable} to a key that may use this model.`,
      )
    : setup(
        `${baseUrl} wants a key (HTTP ${status}).`,
        'Name the variable that holds it with --api-key-env.',
      );
}

function statusFault(endpoint: Endpoint, error: APICallError, status: number): Fault {
  const { responseHeaders: headers = {}, responseBody: body = '' } = error;
  const reason = `the server answered HTTP ${status}: ${quote(endpoint, messageIn(body) ?? error.message)}`;
  if (status === 401 || status === 403) return keyFault(endpoint, status);
  if (status === 404 || status === 405 || (status >= 300 && status < 400)) {
    return setup(
      `Cannot use ${endpoint.name} at ${endpoint.baseUrl}: ${reason}`,
      "Check the model's name and the address. Redirects are not followed.",
    );
  }
  const waitMs = requestedWaitMs(headers, body);
  // "Billing" is no sign of it: the Gemini API says that of an ordinary rate limit.
  const isOutOfMoney = waitMs === undefined && /insufficient_quota|hard_limit|spend|credit/i.test(body);
  const isPassing = [408, 409, 429].includes(status) ? !isOutOfMoney : status >= 500;
  const advice = headers['x-should-retry'];
  if (advice === 'true' || (advice !== 'false' && isPassing)) return { kind: 'passing', reason, waitMs };
  if (status === 413 || (status === 400 && /context|too long/i.test(body)))
    return { kind: 'too-large', reason };
  if (/response_format|json_schema|output_config|output format|structured output/i.test(body)) {
    return { kind: 'no-schema', reason };
  }
  return { kind: 'lasting', reason };
}

export function describeFault(endpoint: Endpoint, error: unknown): Fault {
  if (APICallError.isInstance(error)) {
    const status = error.statusCode;
    if (status === undefined) return connectionFault(endpoint, error);
    if (status >= 300) return statusFault(endpoint, error, status);
    const message = messageIn(error.responseBody);
    if (message)
      return { kind: 'garbled', reason: `the server reported an error: ${quote(endpoint, message)}` };
  }
  return { kind: 'garbled', reason: "the server's reply was not in the provider's format" };
}
