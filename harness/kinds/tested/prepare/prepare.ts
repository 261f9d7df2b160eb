// Turns a question's tests into cases, each with what the reference did on it.
import { caseSeed } from '../../../cases/seeds.js';
import { brokenReference, isUsable, settleComparison } from '../../../judge/reference-checks.js';
import type { PlannedCase, PlannedTest, RunConfig, TestedPlan, Warning } from '../../../model/plan.js';
import { InputError, type Problem } from '../../../model/problem.js';
import type { FixedTest, Test, TestedQuestion } from '../../../model/spec.js';
import { drawingSteps, outputKbFor, REFERENCE_LIMITS } from '../../budgets.js';
import type { PrepareContext, Prepared } from '../../kind.js';
import { inReferenceFolder, QuestionFault } from '../../results.js';
import { displayIn, testNames } from '../../test-list.js';
import { drawWithoutDropped } from '../dropped-cases.js';
import { passesInSequence } from '../leaked-state.js';
import { describeFailure, type LiveReference } from '../live-reference.js';
import { unknownNames } from '../mentions.js';
import { withFirstSamples } from '../odds.js';
import { referenceFor, snippetsFor, toolsFor } from '../question-run.js';
import { testedQuestions } from '../questions.js';
import type { Runner } from '../runner.js';
import { reviewNames } from './review-names.js';
import { reviewRules } from './review-rules.js';
import { checkPins, review } from './review.js';
import { compileWrittenCode, requirementsOf, runConfigOf, sourcesOf } from './run-config.js';
import { observeSuites, withTypeChecks } from './suites.js';

type Cases = Pick<PlannedTest, 'cases' | 'recipe'>;

function refuse(problems: Problem[]): void {
  if (problems.length > 0) throw new InputError(problems);
}

async function observeFixed(
  question: TestedQuestion,
  reference: LiveReference,
  seed: string,
): Promise<Map<Test, PlannedCase>> {
  const tests = question.tests.filter((test) => test.kind === 'fixed');
  const inputs = tests.map((test) => {
    const { call, stdin, files } = test;
    return { call, stdin, files, seed: test.seed ?? caseSeed(seed, question.id, question.tests.indexOf(test), 0) };
  });
  const observed = await reference.observe(inputs, { endsAtLimit: true });
  refuse(
    observed.flatMap((expected, index) => {
      const message = brokenReference(expected);
      return message === undefined ? [] : { place: tests[index]?.place, message };
    }),
  );
  // A limit in a second call ends the batch but does not break its test, so the remaining tests are run now.
  while (observed.length < inputs.length) observed.push(...(await reference.observe(inputs.slice(observed.length))));
  return new Map(
    tests.map((test, index) => [test, { input: inputs[index], expected: observed[index], tape: [] } as PlannedCase]),
  );
}

async function drawRandom(
  question: TestedQuestion,
  { assignment, compiledReference, sources, runtime }: PrepareContext,
  { config, reference, fixed }: { config: RunConfig; reference: LiveReference; fixed: PlannedCase[] },
): Promise<{ drawn: Map<Test, Cases>; warnings: Warning[] }> {
  const { subject } = config.need;
  // Even where a schema gives a constructor's arguments, the calls that follow are inferred.
  const isInferred = (test: Test): boolean =>
    test.kind === 'random' &&
    (test.source.kind === 'inferred' || (test.source.kind === 'schema' && question.subject?.kind === 'class'));
  const infers = subject && question.tests.some(isInferred);
  const task = { files: sources, settings: compiledReference.settings };
  const [signature] = infers ? await runtime.pools.compiler.run('readSignatures', { ...task, wanted: [subject] }) : [];
  const drawn = new Map<Test, Cases>();
  const [warnings, problems]: [Warning[], Problem[]] = [[], []];
  for (const [entry, test] of question.tests.entries()) {
    if (test.kind !== 'random') continue;
    try {
      const drawing = {
        seed: assignment.seed,
        question,
        entry,
        signature: signature ?? undefined,
        fixed,
        usable: isUsable,
      };
      const { cases, recipe, warnings: messages } = await drawWithoutDropped(drawing, reference);
      drawn.set(test, { cases, recipe });
      warnings.push(...messages.map((message) => ({ place: test.place, message })));
    } catch (error) {
      if (error instanceof QuestionFault) problems.push({ place: test.place, message: error.message });
      else if (error instanceof InputError) problems.push(...error.problems);
      else throw error;
    }
  }
  refuse(problems);
  return { drawn, warnings };
}

function plannedTests(question: TestedQuestion, casesOf: (test: Test) => Cases): PlannedTest[] {
  // The tests of a suite have names of their own, and are not counted.
  const numbered: Test[] = question.tests.filter(({ kind }) => kind !== 'suite');
  const names = testNames(numbered);
  return question.tests.flatMap((test): PlannedTest[] => {
    const { name, weight, example, kind, display } = test;
    const { cases: found, recipe } = casesOf(test);
    const cases = found.map(({ input, expected: { branches: _, ...expected }, tape }) => ({ input, expected, tape }));
    if (kind === 'suite') {
      const nameOf = ({ input: { call } }: PlannedCase): string => (call.kind === 'suite' ? call.name : '');
      return cases.map((one) => ({
        name: nameOf(one),
        isNamed: true,
        kind,
        example,
        weight: weight / cases.length,
        display,
        cases: [one],
      }));
    }
    return [
      {
        name: names[numbered.indexOf(test)]!,
        isNamed: name !== undefined,
        kind: kind === 'fixed' && example ? 'example' : kind,
        example,
        weight,
        display: displayIn(question, test),
        cases,
        recipe,
      },
    ];
  });
}

async function planTests(question: TestedQuestion, context: PrepareContext): Promise<Prepared<TestedPlan>> {
  const { assignment, referenceIndex, runtime } = context;
  const { id, prompt, marks, allOrNothing, chance, compare, limits } = question;
  const snippets = snippetsFor(runtime, []);
  refuse([
    ...unknownNames(question, referenceIndex, context.assignment),
    ...(await compileWrittenCode(question, snippets)),
  ]);

  const config = { ...(await runConfigOf(question, context)), notesSharing: compare.fresh };
  const options = {
    callsTwice: !chance,
    comparesOutput: compare.prints !== false,
    outputKb: config.limits.outputKb,
  };
  const reference = referenceFor(runtime, config, snippets, {
    ...options,
    steps: limits.steps ?? REFERENCE_LIMITS.steps,
  });
  const tracing = (steps: number): LiveReference =>
    referenceFor(runtime, config, snippets, { ...options, steps, recordsBranches: true });
  const fixed = await observeFixed(question, tracing(limits.steps ?? REFERENCE_LIMITS.steps), assignment.seed);
  const drawing = tracing(
    drawingSteps(
      config,
      [...fixed.values()].map(({ expected }) => expected),
    ),
  );
  const { drawn, warnings } = await drawRandom(question, context, {
    config,
    reference: drawing,
    fixed: [...fixed.values()],
  });

  const suites = await observeSuites(question, context, reference);

  const tests = plannedTests(
    question,
    (test) => drawn.get(test) ?? suites.found.get(test) ?? { cases: [fixed.get(test) as PlannedCase] },
  );
  const typed = await withTypeChecks(config.suites, tests, context);
  const cases = tests.flatMap((test) => test.cases);
  const seen = { question, reference, cases, comparison: settleComparison(compare, cases) };
  const pins = await Promise.all(
    [...fixed].map(([test, { expected }]) => checkPins(test as FixedTest, expected, seen)),
  );
  const reviewed = await review(seen);
  refuse([...pins.flat(), ...reviewed.problems]);

  const used = snippets.of(
    sourcesOf(
      question,
      cases.map(({ input }) => input.call),
    ),
  );
  const planned: TestedPlan = {
    kind: 'tested',
    ...{ id, prompt, marks, digest: '', allOrNothing, comparison: seen.comparison },
    ...config,
    need: requirementsOf(question, context, [
      ...config.need.helpers.map(({ name }) => name),
      ...used.flatMap(({ freeNames }) => freeNames),
    ]),
    snippets: used,
    suites: typed.suites,
    limits: { ...config.limits, outputKb: limits.outputKb ?? outputKbFor(cases.map(({ expected }) => expected)) },
    chance: chance ? { inputs: cases.length } : undefined,
    tests,
  };
  const crashes = reference.runner.skipped().flatMap(({ module, line, outcome }) => {
    const message = `This statement fails when the reference is loaded, and is left out: ${describeFailure(outcome)}.`;
    return outcome.kind === 'threw'
      ? inReferenceFolder(assignment, { place: { file: module.path, line }, message })
      : [];
  });
  return {
    planned: await (chance
      ? withFirstSamples(planned, runtime)
      : withStateCheck(planned, question, context, reference.runner)),
    warnings: [...crashes, ...warnings, ...suites.warnings, ...typed.warnings, ...reviewed.warnings],
  };
}

export async function prepareTested(question: TestedQuestion, context: PrepareContext): Promise<Prepared<TestedPlan>> {
  const prepared = await reviewNames(question, context, await planTests(question, context));
  return reviewRules(question, context, prepared);
}

function classOf({ subject }: TestedQuestion): string | undefined {
  return subject?.kind === 'class' ? subject.name : undefined;
}

/** Whether one of the question's fixed tests makes a second instance of its class. */
function makesSecondInstance(question: TestedQuestion): boolean {
  return question.tests.some((test) => {
    if (test.kind !== 'fixed') return false;
    const made = sourcesOf(question, [test.call])
      .flatMap(({ source }) => [...source.matchAll(/\bnew\s+([\p{L}\d_$]+)/gu)])
      .filter(([, name]) => name === classOf(question));
    return made.length + (test.call.kind === 'class' ? 1 : 0) >= 2;
  });
}

/** Where another question tests the class with two instances, shared state costs that mark, and not every mark of the class. */
function isLeftToAnother(question: TestedQuestion, all: TestedQuestion[]): boolean {
  const name = classOf(question);
  if (name === undefined || makesSecondInstance(question)) return false;
  return all.some((other) => classOf(other) === name && makesSecondInstance(other));
}

/** Decides whether the question fails code that carries state from one call or instance to another. */
async function withStateCheck(
  planned: TestedPlan,
  question: TestedQuestion,
  { assignment, runtime }: PrepareContext,
  reference: Runner,
): Promise<TestedPlan> {
  if (isLeftToAnother(question, testedQuestions(assignment))) return planned;
  const isStateless = await passesInSequence({ ...toolsFor(runtime, planned), question: planned, student: reference });
  return { ...planned, isStateless };
}
