// Compiles a type question's tests with the reference's type, which gives what is expected of each.
import type { ObservedQuestion, TypeObservation } from '../../compile/types/observe-type-tests.js';
import type { TypeTestSource } from '../../compile/types/type-test-source.js';
import { nearest } from '../../model/nearest.js';
import type { Wanted } from '../../model/needs.js';
import type { Warning } from '../../model/plan.js';
import { InputError, type Problem } from '../../model/problem.js';
import type { PrepareContext, Prepared } from '../kind.js';
import { inReferenceFolder } from '../results.js';
import { testNames } from '../test-list.js';
import { isTooDeep, REFERENCE_CPU_MS } from './limits.js';
import type { Finished, PlannedTypeTest, TypePlan, TypeQuestion, TypeTest } from './types.js';

/** The compiler's errors for a name or a module that it cannot find. */
const NOT_FOUND = new Set([2304, 2305, 2307, 2503, 2552, 2583, 2584, 2724]);
const FAILED_ASSERTION = /^Unused '@ts-expect-error'|^Type 'false' does not satisfy the constraint 'true'/;

function refuse(problems: Problem[]): void {
  if (problems.length > 0) throw new InputError(problems);
}

function subjectOf({ name, place, lines }: TypeQuestion, { assignment, referenceIndex }: PrepareContext): Wanted {
  const subject = referenceIndex.wantedType(name);
  if (subject.home !== undefined) return subject;
  const close = nearest(name, referenceIndex.declaredTypes);
  const cure = close
    ? `Did you mean \`${close}\`?`
    : 'Declare it at the top level of a .ts file that is not "support".';
  const message = `"type" names \`${name}\`, but reference/${assignment.name} has no type alias or interface of that name. ${cure}`;
  throw new InputError([{ place: { ...place, line: lines.type }, message }]);
}

async function sourcesOf(
  question: TypeQuestion,
  subject: Wanted,
  { sources: files, compiledReference: { settings }, referenceIndex, runtime }: PrepareContext,
): Promise<{ sources: TypeTestSource[]; typeArguments: number }> {
  const { tests, setup, place, lines } = question;
  const task = { files, settings, tests: tests.map(({ kind, text }) => ({ kind, text })), setup, subject };
  const read = await runtime.pools.compiler.run('readTypeTests', { ...task, asked: referenceIndex.askedNames });
  if (read.setupError)
    refuse([{ place: { ...place, line: lines.setup }, message: `"setup" has a syntax error: ${read.setupError}` }]);
  refuse(
    read.sources.flatMap((source, index) =>
      'syntaxError' in source
        ? { place: tests[index]?.place, message: `This test has a syntax error: ${source.syntaxError}` }
        : [],
    ),
  );
  return { sources: read.sources as TypeTestSource[], typeArguments: read.typeArguments };
}

/** Why a test cannot tell a right type from a wrong one, if it cannot. */
function whyUnusable({ kind, text }: TypeTest, seen: TypeObservation): string | undefined {
  if (seen.kind === 'skipped') return undefined;
  if (!('errors' in seen) || seen.errors.some(isTooDeep))
    return "The reference's type is too much for the compiler on this test. Make the test smaller.";
  const error = seen.errors.find(({ statement, code }) => kind === 'type' || statement < 0 || NOT_FOUND.has(code));
  if (!error) return undefined;
  if (error.statement < 0) return `A declaration that this test uses has a type error: ${error.message}`;
  if (NOT_FOUND.has(error.code))
    return `${error.message} Declare it in "setup", or write a string's type with its quotes, as in "'abc'".`;
  return `\`${text}\` does not compile with the reference: ${error.message} If it should not, test that with "code".`;
}

function plannedTests(question: TypeQuestion, sources: TypeTestSource[], seen: Finished[]): PlannedTypeTest[] {
  const names = testNames(question.tests);
  return question.tests.map(({ name, weight, example, display }, index) => {
    const observed = seen[index]!;
    // The compiler's messages may quote the reference, and a kit holds what is expected.
    const errors = observed.errors.map((error) => ({ ...error, message: '' }));
    return {
      name: names[index]!,
      isNamed: name !== undefined,
      kind: example ? 'example' : 'fixed',
      ...{ example, weight, display, cases: [] },
      source: sources[index]!,
      expected: { ...observed, errors },
    };
  });
}

/** A test must fail to compile where it does with the reference. If that is a failed assertion, only wrong types pass. */
function failedAssertions({ tests }: TypeQuestion, seen: Finished[]): Warning[] {
  return tests.flatMap(({ place }, index) => {
    const error = seen[index]?.errors.find(({ message }) => FAILED_ASSERTION.test(message));
    if (!error) return [];
    const message = `Line ${error.line} of this test asserts something that is not true of the reference, so a right type could fail. Mend the test or the reference. ${error.message}`;
    return { place, message, isSerious: true };
  });
}

/** Code that compiles shows only that a type is wide enough. */
function tooWideWarnings({ tests, setup, place }: TypeQuestion, seen: Finished[]): Problem[] {
  const checksItself = /@ts-expect-error|\bextends\b|(Expect|Assert|Equal|Same)\w*</.test(
    setup + tests.map(({ text }) => text).join(),
  );
  if (checksItself || seen.some(({ kind, errors }) => kind === 'type' || errors.length > 0)) return [];
  const message =
    'Every test of this question compiles, so a type that is far too wide may pass. Add a test with "args", or code that must not compile.';
  return [{ place, message }];
}

export async function prepareType(question: TypeQuestion, context: PrepareContext): Promise<Prepared<TypePlan>> {
  const { id, prompt, marks, allOrNothing, tests } = question;
  const { settings, typeErrors } = context.compiledReference;
  const subject = subjectOf(question, context);
  const { sources, typeArguments } = await sourcesOf(question, subject, context);
  const observe = async (checksErrors: boolean): Promise<ObservedQuestion> => {
    const questions = [{ subject, tests: sources, checksErrors }];
    const task = { files: context.sources, settings, starter: [], questions, limitMs: REFERENCE_CPU_MS };
    return (await context.runtime.pools.compiler.run('observeTypeTests', task))[0]!;
  };
  const strict = await observe(true);
  const { obstacle, unknownName } = strict.analysis;
  if (unknownName) {
    const message = `${unknownName.message} The compiler treats it as \`any\`, so right answers to "${id}" would fail. Declare or import it.`;
    refuse([inReferenceFolder(context.assignment, { ...unknownName, message })]);
  }
  // Where the reference itself silences an error, as with `@ts-ignore`, a student's type may need to do the same.
  const checksErrors = typeErrors === 'fail' && !obstacle;
  const { observations } = obstacle ? await observe(false) : strict;
  refuse(
    tests.flatMap((test, index) => {
      const message = whyUnusable(test, observations[index]!);
      return message === undefined ? [] : { place: test.place, message };
    }),
  );

  const seen = observations as Finished[];
  return {
    planned: {
      ...{ kind: 'type', id, prompt, marks, allOrNothing, checksErrors },
      subject: { ...subject, typeArguments },
      tests: plannedTests(question, sources, seen),
    },
    warnings: [...failedAssertions(question, seen), ...tooWideWarnings(question, seen)],
  };
}
