// How a question's tests are named and shown, whatever its kind.
import type { Display } from '../model/spec.js';

interface WrittenTest {
  name?: string;
  kind: string;
  example: boolean;
  display: Display;
}

/** Each test's own name, or else one such as "Example 1" or "Hidden test 3". */
export function testNames(tests: WrittenTest[]): string[] {
  const counts = new Map<string, number>();
  return tests.map(({ name, kind, example, display }) => {
    const title = kind === 'random' ? 'Random test' : example ? 'Example' : display === 'show' ? 'Test' : 'Hidden test';
    counts.set(title, (counts.get(title) ?? 0) + 1);
    return name ?? `${title} ${counts.get(title)}`;
  });
}

/** The `display` of a test that does not set one. */
export function usualDisplay({ example, random }: { example?: boolean; random?: object }): Display {
  return example || random ? 'show' : 'hide';
}

/** A question's `"counterexample": false` hides all of its random tests. */
export function displayIn(question: { counterexample: boolean }, { kind, display }: WrittenTest): Display {
  return kind === 'random' && !question.counterexample ? 'hide' : display;
}

export function isShown({ display }: { display: Display }, passed: boolean): boolean {
  return display === 'show' || display === (passed ? 'hide-if-fail' : 'hide-if-succeed');
}
