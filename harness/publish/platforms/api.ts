// Both platforms use this REST client. It handles pagination, redirects, rate limits and retries.
import { setTimeout as sleep } from 'node:timers/promises';
import { plainLine } from '../../model/plain-text.js';
import { messageOf, SystemError } from '../../model/problem.js';
import { counted, cutText } from '../../model/show.js';

const TIMEOUT_MS = 30_000;
const SECONDS_AFTER_FAULTS = [1, 2, 4];
const LONGEST_BACKOFF_SECONDS = 960;
const MOST_REDIRECTS = 5;
const MOST_PAGES = 500;

export interface ApiRequest {
  /** The default is GET. */
  method?: 'POST' | 'PATCH' | 'PUT';
  /** A path below the API's address, or a whole address. */
  url: string;
  body?: object;
}

export interface ApiResponse {
  /** The status is 0 if no response came. */
  status: number;
  headers: Partial<Record<string, string | number>>;
  data: unknown;
}

/** Sends one request with the token, and follows no redirect. It rejects only where no answer came. */
export type Transport = (request: ApiRequest, signal: AbortSignal) => Promise<ApiResponse>;

export interface RetryOptions {
  /** How many seconds one request may wait for rate limits. */
  maxWait: number;
  onNotice: (text: string) => void;
}

interface ApiConfig extends RetryOptions {
  name: string;
  address: string;
  token: string;
  transport: Transport;
  /** Gives the way out of a refusal, where one is known. */
  advice: (status: number, request: ApiRequest) => string | undefined;
}

/** The platform refused one request. Others may still succeed, unlike after any other SystemError. */
export class RefusedRequest extends SystemError {
  constructor(
    message: string,
    readonly status: number,
  ) {
    super(message);
  }
}

const isFault = ({ status }: ApiResponse): boolean => status === 0 || status === 408 || status >= 500;

export class Api {
  readonly #config: ApiConfig;

  constructor(config: ApiConfig) {
    this.#config = config;
  }

  /** A failed request may still have been carried out. It is not sent again if `findResult` finds its result. */
  async send<Data>(request: ApiRequest, findResult?: () => Promise<Data | undefined>): Promise<Data> {
    return (await this.#sendWithRetries(request, findResult)).data as Data;
  }

  /** Returns undefined if the platform refuses the request. */
  async sendUnlessRefused<Data>(request: ApiRequest): Promise<Data | undefined> {
    try {
      return await this.send<Data>(request);
    } catch (error) {
      if (error instanceof RefusedRequest) return undefined;
      throw error;
    }
  }

  /** Yields the items of a list, and fetches its pages as they are needed. */
  async *list<Item>(path: string): AsyncGenerator<Item> {
    const { name, address } = this.#config;
    const first = `${path}?per_page=100`;
    let url: string | undefined = first;
    for (let page = 0; url !== undefined; page++) {
      if (page === MOST_PAGES) throw new SystemError(`${name} lists more than ${MOST_PAGES} pages for ${path}.`);
      const { data, headers } = await this.#sendWithRetries({ url });
      if (!Array.isArray(data)) throw new SystemError(`${address} sent no list for ${path}. Is that ${name}'s API?`);
      yield* data as Item[];
      // Behind a proxy, GitLab's links may name another host, so its page numbers are used instead.
      const number = Number(headers['x-next-page']);
      url = number > 0 ? `${first}&page=${number}` : /<([^>]+)>;\s*rel="next"/.exec(String(headers.link))?.[1];
    }
  }

  async #sendWithRetries(request: ApiRequest, findResult?: () => Promise<unknown>): Promise<ApiResponse> {
    const { name, maxWait, onNotice, advice } = this.#config;
    const spent = { faults: 0, limits: 0, seconds: 0 };
    for (;;) {
      const response = await this.#follow(request);
      if (response.status >= 200 && response.status < 300) return response;
      const what = this.#describe(request, response);
      const seconds = rateLimitSeconds(response, spent.limits);
      if (seconds !== undefined) {
        spent.seconds += seconds;
        spent.limits++;
        if (spent.seconds > maxWait) {
          const wayOut = 'Run this again then, which posts nothing twice, or raise --max-wait.';
          throw new SystemError(`${name}'s rate limit holds for ${counted(seconds, 'more second')}. ${wayOut}`);
        }
        onNotice(`Waiting ${counted(seconds, 'second')} for ${name}'s rate limit.`);
        await sleep(seconds * 1000);
      } else if (isFault(response)) {
        const pause = SECONDS_AFTER_FAULTS.at(spent.faults++);
        if (pause === undefined) throw new SystemError(`${what} Run this again later, which posts nothing twice.`);
        await sleep(pause * 1000);
        const data = await findResult?.();
        if (data) return { ...response, data };
      } else {
        const message = `${what} ${advice(response.status, request) ?? ''}`.trimEnd();
        throw response.status === 401 ? new SystemError(message) : new RefusedRequest(message, response.status);
      }
    }
  }

  /** A repository that was renamed answers with a redirect. The token goes only to the API's own origin. */
  async #follow(request: ApiRequest): Promise<ApiResponse> {
    const { name, address, transport } = this.#config;
    let url = URL.parse(request.url.startsWith('/') ? address + request.url : request.url);
    for (let redirects = 0; ; redirects++) {
      if (url?.origin !== new URL(address).origin) {
        const wayOut = "The token was not sent there. Check the API's address.";
        throw new SystemError(`${name} at ${address} led on to ${url?.origin ?? 'no valid address'}. ${wayOut}`);
      }
      const response = await transport({ ...request, url: url.href }, AbortSignal.timeout(TIMEOUT_MS)).catch(
        (error: Error): ApiResponse => ({ status: 0, headers: {}, data: { message: messageOf(error.cause ?? error) } }),
      );
      const { location } = response.headers;
      if (![301, 302, 307, 308].includes(response.status) || !location || redirects === MOST_REDIRECTS) return response;
      url = URL.parse(String(location), url.href);
    }
  }

  #describe({ method, url }: ApiRequest, { status, data }: ApiResponse): string {
    const { name, address, token } = this.#config;
    const reason = plainLine(cutText(reasonIn(data).replaceAll(token, '***'), 300));
    if (status === 0) return `${name} did not answer at ${address} (${reason}).`;
    return `${name} answered ${status} (${reason}) to ${method ?? 'GET'} ${url.replace(address, '').replace(/\?.*/, '')}.`;
  }
}

/** GitHub's `message` may be only "Validation Failed". The cause is then in `errors`. */
function reasonIn(data: unknown): string {
  const { message, error, errors = [] } = (data ?? {}) as { message?: unknown; error?: unknown; errors?: unknown };
  const details = [errors].flat().map((each) => (each as { message?: unknown } | null)?.message ?? each);
  const parts = [message ?? error, ...details].filter(Boolean);
  return parts.map((part) => (typeof part === 'string' ? part : JSON.stringify(part))).join(': ') || 'no reason given';
}

/** Returns the seconds to wait after `earlier` waits, or undefined if the response is not a rate limit. */
function rateLimitSeconds({ status, headers, data }: ApiResponse, earlier: number): number | undefined {
  const saysSo = /rate limit|abuse|submitted too quickly/i.test(JSON.stringify(data ?? ''));
  if (status !== 403 && status !== 429 && !(status === 422 && saysSo)) return undefined;
  const after = headers['retry-after'];
  const isSpent = String(headers['x-ratelimit-remaining'] ?? headers['ratelimit-remaining']) === '0';
  const reset = Number(headers['x-ratelimit-reset'] ?? headers['ratelimit-reset']);
  // Times are on the server's clock, which ours may not match.
  const now = (Date.parse(String(headers.date)) || Date.now()) / 1000;
  const asked = [Number(after), Date.parse(String(after)) / 1000 - now, isSpent ? reset - now : NaN];
  const seconds = asked.find(Number.isFinite);
  if (seconds !== undefined) return Math.max(1, Math.ceil(seconds));
  return status === 429 || saysSo ? Math.min(60 * 2 ** earlier, LONGEST_BACKOFF_SECONDS) : undefined;
}
