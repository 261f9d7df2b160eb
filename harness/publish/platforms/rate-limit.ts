import type { Reply } from './api.js';

/** How long a rate limit asks us to wait, after so many earlier waits. Undefined where the reply is no rate limit. */
export function rateLimitSeconds({ status, headers, data }: Reply, earlier: number): number | undefined {
  if (status !== 403 && status !== 429) return undefined;
  const after = headers['retry-after'];
  const isSpent = String(headers['x-ratelimit-remaining'] ?? headers['ratelimit-remaining']) === '0';
  const reset = Number(headers['x-ratelimit-reset'] ?? headers['ratelimit-reset']);
  // Times are on the server's clock, which ours may not match.
  const now = (Date.parse(String(headers.date)) || Date.now()) / 1000;
  const asked = [Number(after), Date.parse(String(after)) / 1000 - now, isSpent ? reset - now : NaN];
  const seconds = asked.find(Number.isFinite);
  if (seconds !== undefined) return Math.max(1, Math.ceil(seconds));
  return status === 429 || /rate limit|abuse/i.test(JSON.stringify(data ?? '')) ? 60 * 2 ** earlier : undefined;
}
