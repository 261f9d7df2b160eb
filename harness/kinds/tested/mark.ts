// Decides the mark of a tested question. Read it from the top: each function calls those below it.
import type { TestedPlan } from '../../model/plan.js';
import { type QuestionResult, roundedMark } from '../../model/results.js';
import type { Explained } from '../kind.js';
import type { SubmissionRun } from '../plan-runtime.js';
import { faultResult, QuestionFault } from '../results.js';
import { shrinkAndConfirm } from './counterexample.js';
import { withFeedback } from './feedback/with-feedback.js';
import { drawsAllAlike } from './odds.js';
import { answerTo, overriddenRun, type StudentAnswer } from './question-run.js';
import { withRandomFailures } from './random-failures.js';
import { brokenRecursion } from './required-recursion.js';
import { mustProveRecursion, overrideCouldHelp } from './reruns.js';
import { blamingSkipped, markFor, reportOn, testedResult } from './result.js';
import { lightGroups, runAhead } from './run-ahead.js';
import { hasPassed, judgeEveryCase, runTests, type TestedCode } from './run-tests.js';
import { checkSuites } from './typed-suites.js';
import { leaveToMarking, waitsForMarking } from './undecided.js';
import { blockedResult, missingResult, resultWithoutRunning } from './without-running.js';

/** A question's result, with the code that it rests on if any was run. */
interface Decision extends Partial<TestedCode> {
  result: QuestionResult;
}

const HIDDEN_LEAK =
  'Each call gives the right answer on its own, but a wrong one after other calls. Look for a variable outside the function, or a static field, that keeps its value from one call to the next.';

export async function markTested(questions: TestedPlan[], submission: SubmissionRun): Promise<QuestionResult[]> {
  const decisions = new Map<StudentAnswer, Decision>();
  const checked = await checkSuites(questions, submission);
  for (const group of lightGroups(questions)) {
    const answers = group.map((question) => answerTo(question, submission, checked));
    await runAhead(submission.sandbox, answers);
    for (const answer of answers) decisions.set(answer, await markAnswer(answer));
  }
  // Traces are made last, so that nothing which their runs do to the sandbox can change a mark.
  const results: QuestionResult[] = [];
  for (const [answer, decision] of decisions) results.push(await finalResult(answer, decision));
  return results;
}

async function finalResult(answer: StudentAnswer, { result, questionRun, tests }: Decision): Promise<QuestionResult> {
  return questionRun && tests && result.status !== 'correct'
    ? withFeedback(answer, result, { questionRun, tests })
    : result;
}

/** Marks one question, and then runs and reports every one of its cases. */
export async function explainTested(question: TestedPlan, submission: SubmissionRun): Promise<Explained> {
  const answer = answerTo(question, submission, await checkSuites([question], submission));
  const decision = await markAnswer(answer);
  const { result, questionRun } = decision;
  const cases: Explained['cases'] = [];
  if (!questionRun) return { result, cases };
  for (const test of question.tests) {
    for (const judged of await judgeEveryCase(questionRun, test))
      cases.push({ test: test.name, passed: judged.verdict.kind === 'passed', report: reportOn(question, judged) });
  }
  // Leaked state fails no case that is run on its own, so its report is taken from the result.
  for (const { name, report } of result.tests) {
    const isListed = cases.some(({ test, passed }) => test === name && !passed);
    if (report?.afterEarlierCall && !isListed) cases.push({ test: name, passed: false, report });
  }
  return { result: await finalResult(answer, decision), cases };
}

/** Any error here is a fault of the question or of Seedmark, so it gives `not-marked` and never a zero. */
async function markAnswer(answer: StudentAnswer): Promise<Decision> {
  try {
    const { result, ...tested } = await checkRecursion(answer, await decide(answer));
    refuseUnfairFailure(answer, result);
    if (result.status !== 'correct') result.place ??= answer.analysis.place;
    const suiteStalled = answer.question.suites.some(({ file }) => answer.own.checkedSuites?.get(file)?.isStalled);
    if (answer.submission.compiled.stalled || suiteStalled) result.unrepeatable = true;
    return { ...tested, result: { ...result, ...roundedMark(result.mark, result.maxMark) } };
  } catch (error) {
    return { result: faultResult(answer.question, error) };
  }
}

async function decide(answer: StudentAnswer): Promise<Decision> {
  const result = resultWithoutRunning(answer);
  if (result) return { result };
  if (await overrideSavesSampling(answer)) return decideWithOverride(answer);
  const own = await testOwnCode(answer);
  return own?.tests.every(hasPassed) ? shrinkAndReport(answer, own) : decideFailure(answer, own);
}

/** The reference's helpers draw random numbers as the reference does, which often saves thousands of samples. */
async function overrideSavesSampling(answer: StudentAnswer): Promise<boolean> {
  if (!answer.question.chance || !overrideCouldHelp(answer) || answer.analysis.absent) return false;
  return !(await drawsAllAlike(answer.own)) && drawsAllAlike(await overriddenRun(answer));
}

/** Runs the tests on the code as the student wrote it. It gives undefined if that code cannot be run or judged. */
async function testOwnCode({ question, analysis, own }: StudentAnswer): Promise<TestedCode | undefined> {
  if (blockedResult(question, analysis.obstacles)) return undefined;
  try {
    return { questionRun: own, tests: await runTests(own) };
  } catch (error) {
    // A checker need not cope with the answers of a stub, or of another question's function.
    if ((analysis.isStub || analysis.isGuess) && error instanceof QuestionFault) return undefined;
    throw error;
  }
}

/** The student's own code did not pass. If the question has `uses`, the mistake may be in one of those functions. */
async function decideFailure(answer: StudentAnswer, own: TestedCode | undefined): Promise<Decision> {
  const { question, analysis } = answer;
  const missing = missingResult(answer, own?.tests);
  const isUnwritten = analysis.isStub || (analysis.absent && missing && !analysis.isGuess);
  const hasSecondChance = question.need.uses.length > 0 && !isUnwritten;
  if (hasSecondChance && overrideCouldHelp(answer)) return decideWithOverride(answer, own);
  if (own && !missing) return shrinkAndReport(answer, { ...own, tests: leaveToMarking(question, analysis, own.tests) });

  const blocked = blockedResult(question, analysis.obstacles);
  // A kit does not hold the reference's versions, so only marking can give the second chance.
  if (hasSecondChance && !question.loan) return { result: waitsForMarking(question, (blocked ?? missing)!) };
  return { result: (missing ?? blocked)! };
}

/** Runs the tests with the reference's versions of `uses`. If both runs fail, the one with the better mark counts. */
async function decideWithOverride(answer: StudentAnswer, own?: TestedCode): Promise<Decision> {
  const { question } = answer;
  const questionRun = await overriddenRun(answer);
  const tested = { questionRun, tests: await runTests(questionRun) };
  const swap = `the reference's ${question.need.uses.map(({ name }) => `\`${name}\``).join(', ')} in place of yours`;
  if (tested.tests.every(hasPassed))
    return shrinkAndReport(
      answer,
      tested,
      `This was marked with ${swap}, so that a mistake there cannot cost this mark too.`,
    );
  const missing = missingResult(answer, tested.tests);
  if (missing) return { result: missing };
  if (own && markFor(question, own.tests) > markFor(question, tested.tests)) return shrinkAndReport(answer, own);
  return shrinkAndReport(
    answer,
    tested,
    `This fails even with ${swap}, so the mistake is in this question's own code.`,
  );
}

/** Shrinks the failures to counterexamples, and puts the tests into the form of results.json. */
async function shrinkAndReport(
  { question, analysis }: StudentAnswer,
  tested: TestedCode,
  message?: string,
): Promise<Decision> {
  const { questionRun } = tested;
  const tests = await shrinkAndConfirm(questionRun, tested.tests);
  const skipped = questionRun.student.skipped();
  if (tests.some(({ isLeak, test }) => isLeak && test.display === 'hide')) message ??= HIDDEN_LEAK;
  const mistake = tests.every(hasPassed) ? undefined : analysis.layoutMistake;
  const result = await withRandomFailures(testedResult(question, tests, skipped), questionRun, tests);
  return { result: blamingSkipped({ ...result, message, ...mistake }, skipped, analysis), questionRun, tests };
}

async function checkRecursion(answer: StudentAnswer, decision: Decision): Promise<Decision> {
  const { result, questionRun } = decision;
  if (!questionRun || !mustProveRecursion(answer.question, result)) return decision;
  const broken = await brokenRecursion(answer, questionRun, result);
  return broken ? { result: broken } : decision;
}

/**
 * A test that needs a name which nobody asked for cannot be held against a student. They may lack the name, or use it
 * for something else. Where they may have been asked for it and have written it, the test counts.
 */
function refuseUnfairFailure({ submission, question }: StudentAnswer, result: QuestionResult): void {
  if (!question.tests.some(({ unasked }) => unasked)) return;
  const isWritten = (name: string): boolean =>
    submission.compiled.scope.some(
      ([other, bindings]) => other === name && bindings.some(({ via }) => via === 'local'),
    );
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
