// Marks one student's page questions, in a browser context that no other student's page enters.
import { score } from '../../judge/score.js';
import type { CaseReport, QuestionResult, TestResult } from '../../model/results.js';
import type { Explained } from '../kind.js';
import type { SubmissionRun } from '../plan-runtime.js';
import { faultResult, QuestionFault, settledResult } from '../results.js';
import { isShown } from '../test-list.js';
import { TabKeeper } from './browser/tab-keeper.js';
import { differencesOf } from './compare.js';
import { describeFailure, describePass, statusOf } from './describe.js';
import { type CaseFailure, findFailure, type ObservedPage, recordCase, stepsFrom } from './run-case.js';
import { shrinkSteps } from './shrink-steps.js';
import { referenceSite, studentFiles, studentSite } from './site.js';
import type { PageCase, PagePlan, PlannedPageTest, SiteFile, Step } from './types.js';

interface TestRun {
  test: PlannedPageTest;
  outcome: 'passed' | 'failed' | 'skipped';
  failure?: CaseFailure;
}

/** After this many tests of a question have passed a limit, the others are not run. Each costs seconds. */
const MOST_STOPS = 5;

/** The tabs of one submission. */
class Tabs {
  readonly student: TabKeeper;
  readonly reference: TabKeeper;
  private hasRunHiddenTest = false;

  constructor({ runtime: { pools }, signal }: SubmissionRun) {
    this.student = new TabKeeper(pools, signal);
    this.reference = new TabKeeper(pools, signal);
  }

  noteHiddenTest(): void {
    this.hasRunHiddenTest = true;
  }

  /** A page could keep something of a hidden test and show it later. So what is reported comes from a new context. */
  async forgetHiddenTests(): Promise<void> {
    if (this.hasRunHiddenTest) await this.student.close();
    this.hasRunHiddenTest = false;
  }

  async close(): Promise<void> {
    await Promise.all([this.student.close(), this.reference.close()]);
  }
}

class QuestionMarker {
  constructor(
    private readonly question: PagePlan,
    private readonly page: ObservedPage,
    private readonly reference: ObservedPage | undefined,
    private readonly tabs: Tabs,
  ) {}

  async mark(): Promise<QuestionResult> {
    const { tests, allOrNothing } = this.question;
    const runs: TestRun[] = [];
    for (const test of tests) {
      const stops = runs.filter(({ failure }) => failure?.kind === 'stopped').length;
      const isSkipped = stops >= (allOrNothing ? 1 : MOST_STOPS);
      const failure = isSkipped ? undefined : await this.firstFailure(test);
      runs.push({ test, failure, outcome: isSkipped ? 'skipped' : failure ? 'failed' : 'passed' });
    }
    return this.resultOf(runs);
  }

  /** A failure counts only if it happens again in a run that waits longer after each step. */
  async failureOf(test: PlannedPageTest, planned: PageCase): Promise<CaseFailure | undefined> {
    const { tabs, page } = this;
    const { optional } = test;
    if (test.display !== 'show') tabs.noteHiddenTest();
    const failure = await findFailure(tabs.student, page, planned, { optional });
    if (failure?.kind !== 'differs') return failure;
    if (isShown(test, false)) await tabs.forgetHiddenTests();
    return findFailure(tabs.student, page, planned, { optional, isPatient: true });
  }

  private async firstFailure(test: PlannedPageTest): Promise<CaseFailure | undefined> {
    for (const planned of test.cases) {
      const failure = await this.failureOf(test, planned);
      if (failure) return test.kind === 'random' && failure.kind === 'differs' ? this.shrink(test, failure) : failure;
    }
    return undefined;
  }

  private async shrink({ optional }: PlannedPageTest, failure: CaseFailure): Promise<CaseFailure> {
    const { reference, tabs } = this;
    if (!reference) return failure;
    const { seed } = failure.planned.input;
    let isStopped = false;
    const attempt = async (steps: Step[]): Promise<CaseFailure | undefined> => {
      if (isStopped) return undefined;
      const planned = await tabs.reference.use((tab) => recordCase(tab, reference, seed, stepsFrom(steps)));
      const found = await findFailure(tabs.student, this.page, planned, { optional });
      isStopped = found?.kind === 'stopped';
      return found && statusOf(found) === statusOf(failure) ? found : undefined;
    };
    return shrinkSteps(failure, ({ planned }) => planned.input.steps, attempt);
  }

  /** Does the failing steps on both pages once more. That also shows whether the reference still does as it did. */
  private async screenshotsOf({ test, failure }: TestRun): Promise<CaseReport['screenshots']> {
    const { question, reference, tabs } = this;
    if (!reference || failure?.kind !== 'differs') return undefined;
    const { planned, differences, blocked } = failure;
    const select = differences[0]?.observed.select ?? blocked?.step.target?.select ?? 'body';
    const { seed, steps } = planned.input;
    const replay = (keeper: TabKeeper, page: ObservedPage): Promise<{ last: PageCase; image: string }> =>
      keeper.use(async (tab) => ({
        last: await recordCase(tab, page, seed, stepsFrom(steps)),
        image: await tab.screenshot(select),
      }));
    if (isShown(test, false)) await tabs.forgetHiddenTests();
    const [expected, got] = await Promise.all([
      replay(tabs.reference, reference),
      // The mark does not depend on this picture.
      replay(tabs.student, this.page).catch(() => undefined),
    ]);
    const finalState = ({ expected: states }: PageCase): PageCase['expected'][number]['elements'] =>
      states.at(-1)!.elements;
    if (differencesOf(question.observe, finalState(planned), finalState(expected.last)).length > 0)
      throw new QuestionFault(
        "The reference's page no longer shows what it did when the question was prepared. Try --no-cache.",
      );
    return got && { expected: expected.image, got: got.image };
  }

  private testResult({ test, outcome, failure }: TestRun): TestResult {
    const { name, kind, cases } = test;
    const hidden = !isShown(test, outcome === 'passed');
    const isPassShown = outcome === 'passed' && !hidden && kind !== 'random';
    const pass = isPassShown ? describePass(this.question, cases[0]!) : undefined;
    return { name, kind, outcome, hidden, report: failure ? describeFailure(this.question, failure) : pass };
  }

  private async resultOf(runs: TestRun[]): Promise<QuestionResult> {
    const { question } = this;
    const all = runs.map((run) => ({ ...run, result: this.testResult(run) }));
    const failed = all.filter(({ failure }) => failure);
    const stepCount = ({ failure }: TestRun): number => failure?.planned.input.steps.length ?? 0;
    const [shortest] = failed.filter(({ result }) => !result.hidden).sort((a, b) => stepCount(a) - stepCount(b));
    const counterexample = shortest?.result.report;
    // Screenshots are large, so one test of a question has them. A hidden test's stay in its own report.
    const pictured = shortest ?? failed[0];
    if (pictured)
      pictured.result.report = { ...pictured.result.report!, screenshots: await this.screenshotsOf(pictured) };
    return {
      ...settledResult(question, pictured?.failure ? statusOf(pictured.failure) : 'correct'),
      mark: score(
        question,
        runs.map(({ test, outcome }) => ({ weight: test.weight, passed: outcome === 'passed' })),
      ),
      counterexample,
      tests: all
        .filter(({ test, result }) => test.isNamed || !result.hidden || result.outcome === 'failed')
        .map(({ result }) => result),
      passed: runs.filter(({ outcome }) => outcome === 'passed').length,
      unrepeatable: runs.some(({ failure }) => failure?.kind === 'stopped') || undefined,
    };
  }
}

/** Gives a marker, or the result of a question whose page cannot be tried. */
function markerFor(
  question: PagePlan,
  files: SiteFile[],
  submission: SubmissionRun,
  tabs: Tabs,
): QuestionMarker | QuestionResult {
  const site = studentSite(question.page, files);
  if (!site)
    return settledResult(question, 'missing', { message: `There is no \`${question.page}\` among your files.` });
  const typeError = submission.compiled.diagnostics.find(({ kind }) => kind === 'type');
  if (typeError && submission.runtime.compiledReference.typeErrors === 'fail')
    return settledResult(question, 'compile-error', { ...typeError, message: `Type error: ${typeError.message}` });
  const { page, observe } = question;
  const reference = referenceSite(page, submission.runtime.compiledReference);
  return new QuestionMarker(question, { site, observe }, reference && { site: reference, observe }, tabs);
}

export async function markPages(questions: PagePlan[], submission: SubmissionRun): Promise<QuestionResult[]> {
  const files = await studentFiles(submission);
  const tabs = new Tabs(submission);
  const results: QuestionResult[] = [];
  for (const question of questions) {
    const marker = markerFor(question, files, submission, tabs);
    results.push(
      marker instanceof QuestionMarker
        ? await marker.mark().catch((error: unknown) => faultResult(question, error))
        : marker,
    );
  }
  await tabs.close();
  return results;
}

export async function explainPage(question: PagePlan, submission: SubmissionRun): Promise<Explained> {
  const tabs = new Tabs(submission);
  const marker = markerFor(question, await studentFiles(submission), submission, tabs);
  if (!(marker instanceof QuestionMarker)) return { result: marker, cases: [] };
  try {
    const explained: Explained = { result: await marker.mark(), cases: [] };
    for (const test of question.tests) {
      for (const planned of test.cases) {
        const failure = await marker.failureOf(test, planned);
        const report = failure ? describeFailure(question, failure) : describePass(question, planned);
        explained.cases.push({ test: test.name, passed: !failure, report });
        if (failure?.kind === 'stopped') break;
      }
    }
    return explained;
  } finally {
    await tabs.close();
  }
}
