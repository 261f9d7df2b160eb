// What a page that a platform has opened knows of its session. It uses no cookie, since a frame may have none.
import type { LtiStep } from '../../lti/api.js';
import { withStorage } from '../storage.js';

const TOKEN_KEY = 'seedmark-token';

/** It is null on the site's own page. */
export const ltiStep = JSON.parse(document.body.dataset.lti ?? 'null') as LtiStep | null;

export const OPEN_AGAIN = 'Open Seedmark again from your course. Your saved work is safe.';

/** The stored token serves only a page that is loaded again. A new launch may be someone else's. */
let token =
  ltiStep?.step === 'app' ? withStorage('sessionStorage', (storage) => storage.getItem(TOKEN_KEY)) : undefined;

export function keepToken(given: string): void {
  token = given;
  withStorage('sessionStorage', (storage) => storage.setItem(TOKEN_KEY, given));
}

/** Any site may put these pages in a frame. The header is sent even without a token, so the cookie never counts here. */
export function launchHeaders(): Record<string, string> {
  return ltiStep ? { Authorization: `Bearer ${token ?? 'none'}` } : {};
}
