import { InputError } from '../../model/problem.js';

export type Environment = Partial<Record<string, string>>;

export function required(env: Environment, name: string, wayOut: string): string {
  const value = env[name]?.trim();
  if (!value) throw new InputError(`The variable ${name} is empty or not set. ${wayOut}`);
  return value;
}

/** The error never quotes the token, whereas fetch's own error about a bad header would. */
export function tokenIn(env: Environment, name: string, wayOut: string): string {
  const token = required(env, name, wayOut);
  if (/^[!-~]+$/.test(token)) return token;
  throw new InputError(`${name} holds a blank or another character that no token has. Copy the token again.`);
}

/** Checks an API's address, and returns it without a trailing slash. */
export function checkedAddress(text: string, name: string): string {
  const url = URL.parse(text);
  if (url && /^https?:$/.test(url.protocol) && !url.username && !url.password) {
    return url.origin + url.pathname.replace(/\/+$/, '');
  }
  throw new InputError(`${name} must be an address that starts with https://, with no user name or password in it.`);
}

/** Returns the host names of the platform's API and of its site. */
export function hostsOf(api: string | undefined, site: string): string[] {
  return [api, site].flatMap((address) => URL.parse(address ?? '')?.hostname.replace(/^api\./, '') ?? []);
}
