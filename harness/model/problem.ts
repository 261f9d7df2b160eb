/** A place in a user's file. Paths use `/`; lines count from 1. */
export interface Place {
  file: string;
  line?: number;
}

/** Something wrong with what a user gave us. The message names the cause and the way out. */
export interface Problem {
  place?: Place;
  message: string;
}

export function describePlace(place: Place): string {
  return place.line === undefined ? place.file : `${place.file}:${place.line}`;
}

export function describeProblem({ place, message }: Problem): string {
  return place ? `${describePlace(place)}  ${message}` : message;
}

/** A wrong call, or a broken question, roster or archive. The command exits with 2. */
export class InputError extends Error {
  override readonly name = 'InputError';
  readonly problems: Problem[];

  constructor(problems: Problem[] | string) {
    const list = typeof problems === 'string' ? [{ message: problems }] : problems;
    super(list.map(describeProblem).join('\n'));
    this.problems = list;
  }
}

/** A fault of Seedmark's own, of the machine, or of a platform that refused. The command exits with 3. */
export class SystemError extends Error {
  override readonly name = 'SystemError';
}

/** Gives undefined in place of an InputError. Any other error is passed on. */
export function unlessBadInput<Read>(reading: Promise<Read>): Promise<Read | undefined> {
  return reading.catch((error: unknown) => (error instanceof InputError ? undefined : Promise.reject(error)));
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The problems without repeats. Two are the same if they have the same place and message. */
export function distinctProblems<Found extends Problem>(problems: Found[]): Found[] {
  return [...new Map(problems.map((problem) => [describeProblem(problem), problem])).values()];
}
