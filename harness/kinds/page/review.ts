// Finds the mistakes of a question that show once its tests have run on the reference's page.
import { quote } from '../../course/wording.js';
import type { Place, Problem } from '../../model/problem.js';
import { differencesOf } from './compare.js';
import { OBSTACLE_WORDS } from './describe.js';
import { isFatal } from './run-case.js';
import { stepText } from './steps.js';
import type { Obstacle, PageCase, PageQuestion, PlannedPageTest } from './types.js';

export function placeOf({ place, lines }: PageQuestion, field: string): Place {
  return { ...place, line: lines[field] };
}

/** The steps that could not be done. One of a random test counts only if no step on its element ever could. */
function blockedSteps({ kind, cases }: PlannedPageTest): { obstacle: Obstacle; message: string }[] {
  const all = cases.flatMap(({ input, expected }) =>
    input.steps.map((step, at) => ({ step, at, obstacle: expected[at + 1]?.obstacle })),
  );
  const usable = new Set(
    kind === 'random' ? all.flatMap(({ step, obstacle }) => (obstacle ? [] : step.target?.select)) : [],
  );
  return all.flatMap(({ step, at, obstacle }) => {
    if (!obstacle || obstacle === 'disabled' || usable.has(step.target?.select)) return [];
    const which = kind === 'random' ? `The step ${quote(stepText(step))}` : `Step ${at + 1}`;
    const cause = `${quote(step.target?.select)} ${OBSTACLE_WORDS[obstacle]}`;
    return {
      obstacle,
      message: `${which} cannot be done on the reference's page: ${cause}. Correct the step or the page.`,
    };
  });
}

export function reviewCases(
  question: PageQuestion,
  tests: PlannedPageTest[],
): { problems: Problem[]; warnings: Problem[] } {
  const { observe } = question;
  const cases = tests.flatMap((test) => test.cases);
  const states = cases.flatMap(({ expected }) => expected);
  const place = placeOf(question, 'observe');
  const blocked = tests.flatMap((test, at) =>
    blockedSteps(test).map((one) => ({ ...one, place: question.tests[at]?.place })),
  );
  const problems: Problem[] = blocked.filter(({ obstacle }) => isFatal(obstacle));
  const warnings: Problem[] = blocked.filter(({ obstacle }) => !isFatal(obstacle));

  for (const [at, { select }] of observe.entries()) {
    if (states.some(({ elements }) => elements[at]?.length)) continue;
    const message = `${quote(select)} matches nothing on the reference's page in any test. Correct it, or add a test in which it appears.`;
    problems.push({ place, message });
  }
  for (const [at, test] of tests.entries()) {
    if (test.kind !== 'random' || test.cases.some(({ input }) => input.steps.length > 0)) continue;
    const message =
      'This random test has no step to draw. Give the controls ids, use them in a fixed test, or write a "generator".';
    problems.push({ place: question.tests[at]?.place, message });
  }
  const changes = ({ expected: [first, ...later] }: PageCase): boolean =>
    later.some(({ elements }) => differencesOf(observe, first?.elements ?? [], elements).length > 0);
  if (cases.some(({ input }) => input.steps.length > 0) && !cases.some(changes))
    warnings.push({
      place,
      message: 'No step changes anything that "observe" names, so a page that does nothing would pass.',
    });
  const plain = ({ place, message }: Problem): Problem => ({ place, message });
  return { problems: problems.map(plain), warnings: warnings.map(plain) };
}
