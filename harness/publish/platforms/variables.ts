import { InputError } from '../../model/problem.js';
import type { Environment } from './platform.js';

export function required(env: Environment, name: string, wayOut: string): string {
  const value = env[name]?.trim();
  if (!value) throw new InputError(`The variable ${name} is empty or not set. ${wayOut}`);
  return value;
}

/** The message never quotes the value, as fetch's own complaint about a header would. */
export function tokenIn(env: Environment, name: string, wayOut: string): string {
  const token = required(env, name, wayOut);
  if (/^[!-~]+$/.test(token)) return token;
  throw new InputError(`${name} holds a blank or another character that no token has. Copy the token again.`);
}

/** An API's address, without a closing slash. */
export function checkedAddress(text: string, name: string): string {
  const url = URL.parse(text);
  if (url && /^https?:$/.test(url.protocol) && !url.username && !url.password) {
    return url.origin + url.pathname.replace(/\/+$/, '');
  }
  throw new InputError(`${name} must be an address that starts with https://, with no user name or password in it.`);
}

/** The hosts of the platform's pages: that of its API, and that of its site. */
export function hostsOf(api: string | undefined, site: string): string[] {
  return [api, site].flatMap((address) => URL.parse(address ?? '')?.hostname.replace(/^api\./, '') ?? []);
}
