import type { World } from '../world.js';

/** Prints a question and the line that answers it, as a terminal shows them. */
export function ask(world: World, question: unknown): string {
  world.print(String(question ?? ''));
  const answer = world.readLine() ?? world.endOfInput();
  world.echo(answer);
  return answer;
}
