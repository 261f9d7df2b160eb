// A kit has no reference. Precheck must never fail what `grade` would pass, so it leaves some verdicts undecided.
import type { StaticAnalysis } from '../../compile/static-analysis.js';
import type { Observation, Outcome } from '../../model/observation.js';
import type { TestedPlan } from '../../model/plan.js';
import type { QuestionResult } from '../../model/results.js';
import type { TestRun } from './run-tests.js';

function lastOutcome({ outcome, moments = [], second }: Observation): Outcome {
  const crash = [...moments.map((moment) => moment.outcome), outcome].findLast(({ kind }) => kind !== 'returned');
  return crash ?? (second ? lastOutcome(second) : outcome);
}

/** Whether a crash or limit happened in code that `uses` would not replace. */
function isOwnCrash({ need }: TestedPlan, { ownLines = [] }: StaticAnalysis, got: Observation): boolean {
  const outcome = lastOutcome(got);
  const isOverridden = (name: string | undefined): boolean => need.uses.some((used) => used.name === name);
  if (outcome.kind === 'missing') return !isOverridden(outcome.name);
  if (outcome.kind === 'threw' && isOverridden(/^(\S+) is not defined$/.exec(outcome.error.message)?.[1])) return false;
  const place = outcome.kind === 'threw' ? outcome.error.place : 'place' in outcome ? outcome.place : undefined;
  const line = place?.line ?? 0;
  return ownLines.some(({ file, first, last }) => file === place?.file && first <= line && line <= last);
}

/** Leaves undecided the failures that the reference's `uses`, or a `view` that the kit does not hold, might turn into passes. */
export function leaveToMarking(question: TestedPlan, analysis: StaticAnalysis, runs: TestRun[]): TestRun[] {
  const lacksOverride = question.need.uses.length > 0 && !question.loan;
  const lacksView = question.comparison.view !== undefined && !question.view;
  if (!lacksOverride && !lacksView) return runs;
  return runs.map((run) => {
    const { test, decidingCase } = run;
    if (decidingCase?.verdict.kind !== 'failed') return run;
    const { status, report } = decidingCase.verdict;
    const isOpen = status === 'wrong' || (lacksOverride && !isOwnCrash(question, analysis, decidingCase.caseRun.got));
    return isOpen ? { test, decidingCase: { ...decidingCase, verdict: { kind: 'undecided', report } } } : run;
  });
}

/** The result of a question that is blocked only by code that `uses` replaces. */
export function waitsForMarking({ need }: TestedPlan, result: QuestionResult): QuestionResult {
  const names = need.uses.map(({ name }) => `\`${name}\``).join(', ');
  const message = `${result.message} At marking, this question is also tried with the reference's ${names}.`;
  return { ...result, status: 'not-marked', mark: null, message, decidedAtMarking: true };
}
