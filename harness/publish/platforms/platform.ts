import type { Api, ApiRequest, RetryOptions } from './api.js';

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
  /** Where a new comment is sent, if that is not `listPath`. */
  createPath?: () => Promise<string>;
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
