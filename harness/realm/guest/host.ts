import type { Host } from '../protocol.js';

let host: Host;

export function connect(given: Host): void {
  host = given;
}

/** The only way to the process. What it throws is an object of the process, and must not reach a student's code. */
export function askHost<Result>(question: (host: Host) => Result): Result {
  let problem: string;
  try {
    return question(host);
  } catch (error) {
    problem = `${(error as Error).message}`;
  }
  throw new Error(problem);
}
