import type { CaseReport, QuestionResult, TestResult } from '../model/results.js';

type Tested = Pick<QuestionResult, 'tests' | 'counterexample'>;

export function caseKey({ call, stdin, files, got }: CaseReport): string {
  return JSON.stringify([call, stdin, files, got]);
}

/** Returns a question's tests. Its counterexample is put first if none of them shows that case. */
export function shownTests({ tests, counterexample }: Tested): TestResult[] {
  if (!counterexample) return tests;
  const key = caseKey(counterexample);
  if (tests.some(({ report }) => report && caseKey(report) === key)) return tests;
  return [
    { name: 'A failing case', kind: 'random', outcome: 'failed', hidden: false, report: counterexample },
    ...tests,
  ];
}

/** Removes each message or hint that an earlier test or the question has already given. */
export function withoutRepeats(tests: TestResult[], questionMessage: string | undefined): TestResult[] {
  const said = new Set([questionMessage]);
  const once = (words: string | undefined): string | undefined => {
    if (said.has(words)) return undefined;
    said.add(words);
    return words;
  };
  return tests.map((test) => {
    if (!test.report) return test;
    const message = once(test.report.message);
    const place = message === undefined ? undefined : test.report.place;
    return { ...test, report: { ...test.report, message, place, hint: once(test.report.hint) } };
  });
}

/** A report that cannot fold a trace away shows one for each question: the counterexample's, or else the first. */
export function withOneTrace(tests: TestResult[], { counterexample }: Pick<Tested, 'counterexample'>): TestResult[] {
  const kept = mainTrace(tests, counterexample);
  return tests.map((test) =>
    test === kept || !test.report ? test : { ...test, report: { ...test.report, trace: undefined } },
  );
}

export function mainTrace<Test extends Pick<TestResult, 'report'>>(
  tests: Test[],
  counterexample?: CaseReport,
): Test | undefined {
  const traced = tests.filter(({ report }) => report?.trace);
  return (
    traced.find(({ report }) => report && counterexample && caseKey(report) === caseKey(counterexample)) ?? traced[0]
  );
}
