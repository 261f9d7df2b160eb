import type { RealmRuntime } from '../runtime.js';

/** Prints a question and the line that answers it, as a terminal shows them. */
export function ask(runtime: RealmRuntime, question: unknown): string {
  runtime.print(String(question ?? ''));
  const answer = runtime.readLine() ?? runtime.endOfInput();
  runtime.echo(answer);
  return answer;
}

/** The same for a `prompt`, where an empty line means the fallback. */
export function prompted(runtime: RealmRuntime, question: unknown, fallback: unknown): string | null {
  runtime.print(String(question ?? ''));
  const answer = runtime.readLine();
  if (answer === null) return runtime.noAnswer();
  runtime.echo(answer);
  return answer || String(fallback ?? '');
}
