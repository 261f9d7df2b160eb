import { LruMap } from '../model/lru-map.js';
import { SITE_LIMITS } from './limits.js';
import { refusal } from './refusal.js';

/** Gives each person a bucket of requests, which fills at a steady rate. A large request takes more than one. */
export class RateLimit {
  private readonly buckets = new LruMap<string, { left: number; at: number }>(10_000);

  /** Refuses the request if the person's bucket does not hold enough. */
  take(person: string, bytes = 0, now = performance.now()): void {
    const { requestBurst, requestsPerSecond, bytesPerRequest, answerBytes } = SITE_LIMITS;
    const { left, at } = this.buckets.get(person) ?? { left: requestBurst, at: now };
    const available = Math.min(requestBurst, left + ((now - at) / 1000) * requestsPerSecond);
    // A body that is over its limit is never read, and gets a refusal that says so.
    const cost = 1 + Math.min(bytes, answerBytes) / bytesPerRequest;
    if (available < cost)
      throw refusal(429, 'You are sending too much too quickly. Wait a few seconds. This cost you no attempt.');
    this.buckets.set(person, { left: available - cost, at: now });
  }
}
