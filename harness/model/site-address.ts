import { InputError } from './problem.js';

/** The site does not know the token. */
export class TokenError extends InputError {}

export function siteOrigin(address: string): string {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (url && /^https?:$/.test(url.protocol)) return url.origin;
  throw new InputError("--to takes the site's address, such as https://marks.example.edu.");
}
