import type { TestedPlan } from '../../model/plan.js';
import type { QuestionResult } from '../../model/results.js';
import type { SubmissionRun } from '../submission-run.js';
import { QuestionFault } from '../results.js';

/**
 * A test that needs a name which nobody asked for cannot be held against a student. They may lack the name, or use it
 * for something else. Where they may have been asked for it and have written it, the test counts.
 */
export function refuseUnfairFailure(candidate: SubmissionRun, question: TestedPlan, result: QuestionResult): void {
  if (!question.tests.some(({ unasked }) => unasked)) return;
  const isWritten = (name: string): boolean =>
    candidate.compiled.scope.some(([other, bindings]) => other === name && bindings.some(({ via }) => via === 'local'));
  const causes = result.tests
    .filter(({ outcome }) => outcome === 'failed')
    .map((failed) =>
      question.tests
        .filter(({ name }) => name === failed.name)
        .flatMap(({ unasked = [] }) => unasked)
        .find(({ name, mayBeAsked }) => !mayBeAsked || !isWritten(name)),
    );
  const cause = causes.find(Boolean);
  const isLostAnyway = question.allOrNothing && causes.includes(undefined);
  if (cause && !isLostAnyway)
    throw new QuestionFault(
      `A test needs the reference's \`${cause.name}\`, which students are not asked to write. Run "seedmark validate".`,
    );
}
