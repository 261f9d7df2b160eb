import type { Host } from '../protocol.js';

let host: Host;

export function connect(given: Host): void {
  host = given;
}

/** Every call to the process goes through here. An error of the process must not reach a student's code, so it is copied. */
export function askHost<Result>(question: (host: Host) => Result): Result {
  let problem: string;
  try {
    return question(host);
  } catch (error) {
    problem = `${(error as Error).message}`;
  }
  throw new Error(problem);
}
