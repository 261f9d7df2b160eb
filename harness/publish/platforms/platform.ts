import { InputError } from '../../model/problem.js';
import type { Api, ApiRequest, RetryOptions } from './api.js';

export type Environment = Partial<Record<string, string>>;

/** A destination says where a comment goes. Without a request or a commit, it goes to the latest one. */
export interface Destination {
  repository: string;
  /** The number of a pull request or a merge request. */
  request?: number;
  commit?: string;
}

/** The fields of a comment that we read, in either platform's spelling. */
export interface PostedComment {
  id: number;
  body?: string;
  html_url?: string;
  user?: { login?: string } | null;
  author?: { id?: number } | null;
}

/** The comments at one destination. */
export interface Thread {
  listPath: string;
  createPath: () => Promise<string>;
  update: (id: number) => ApiRequest;
}

export interface PlatformClient {
  api: Api;
  thread: (destination: Destination) => Promise<Thread>;
  /** Whether the token's owner wrote the comment. */
  isOurs: (comment: PostedComment) => Promise<boolean>;
  isPublic: (repository: string) => Promise<boolean>;
}

/** This describes a platform, from the environment's variables. Nothing is sent before `connect`. */
export interface Platform {
  name: string;
  commentBytes: number;
  /** The hosts on which a roster's repositories may lie. */
  hosts: string[];
  repositoryForm: RegExp;
  /** The job's own pull request or commit. */
  here: (request: number | undefined) => Destination;
  /** The repository's path, where `here` gives only its number. */
  path?: string;
  /** The folder of the job's checkout. */
  checkout?: string;
  /** The job runs for a fork, and so its token may only read. */
  isFork?: boolean;
  connect: (retry: RetryOptions) => Promise<PlatformClient>;
}

export function describeDestination({ repository, request, commit }: Destination): string {
  if (request !== undefined) return `${repository}#${request}`;
  return commit === undefined ? repository : `${repository}@${commit.slice(0, 7)}`;
}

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
