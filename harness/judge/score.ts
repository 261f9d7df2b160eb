/** Computes a question's mark from its tests' verdicts. The mark is not rounded. */
export function score(
  question: { marks: number; allOrNothing: boolean },
  tests: { weight: number; passed: boolean }[],
): number {
  if (tests.every(({ passed }) => passed)) return question.marks;
  if (question.allOrNothing) return 0;
  const weigh = (some: typeof tests): number => some.reduce((sum, { weight }) => sum + weight, 0);
  return (question.marks * weigh(tests.filter(({ passed }) => passed))) / (weigh(tests) || 1);
}
