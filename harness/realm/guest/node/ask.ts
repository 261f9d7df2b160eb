import type { World } from '../world.js';

/** Prints a question and the line that answers it, as a terminal shows them. */
export function ask(world: World, question: unknown): string {
  world.print(String(question ?? ''));
  const answer = world.readLine() ?? world.endOfInput();
  world.echo(answer);
  return answer;
}

/** The same for a `prompt`, where an empty line means the fallback. */
export function prompted(world: World, question: unknown, fallback: unknown): string | null {
  world.print(String(question ?? ''));
  const answer = world.readLine();
  if (answer === null) return world.noAnswer();
  world.echo(answer);
  return answer || String(fallback ?? '');
}
