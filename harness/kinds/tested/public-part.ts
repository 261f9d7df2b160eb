// The part of a tested question that students may hold.
import type { TestedPlan } from '../../model/plan.js';
import { type CompiledModule, type Facade, snippetPath } from '../../model/program.js';
import type { Assignment, TestedQuestion } from '../../model/spec.js';
import type { KitContext, PublicPart } from '../kind.js';
import { instructionsFor } from './describe.js';
import { publicCode } from './public-code.js';
import { casesOf } from './question-run.js';
import { testedQuestions } from './questions.js';
import { sourcesIn } from './snippets.js';

export function onlyExamples(question: TestedPlan): TestedPlan {
  const tests = question.tests.filter(({ example }) => example).map((test) => ({ ...test, display: 'show' as const }));
  const sources = tests.flatMap(({ cases }) => cases.flatMap(({ input }) => sourcesIn(input.call)));
  const used = new Set(sources.map(({ kind, source }) => snippetPath(kind, source))).add(
    snippetPath('setup', question.setup ?? ''),
  );
  const snippets = question.snippets.filter(({ module }) => used.has(module.path));
  const testsLeftOut = (question.testsLeftOut ?? 0) + question.tests.length - tests.length;
  const leftOut = casesOf(question).length - casesOf({ tests }).length;
  const casesLeftOut = question.testsLeftOut ? question.casesLeftOut : leftOut;
  const calls = tests.flatMap(({ cases }) => cases.map(({ input }) => input.call));
  const suites = question.suites.filter(({ file }) =>
    calls.some((call) => call.kind === 'suite' && call.file === file),
  );
  return { ...question, tests, snippets, suites, testsLeftOut, casesLeftOut };
}

function withoutSecrets(question: TestedPlan): TestedPlan {
  const tests = question.tests.map(({ recipe: _, ...test }) => ({
    ...test,
    cases: test.cases.map(({ input, expected }) => ({ input, expected, tape: [] })),
  }));
  return { ...question, tests, loan: undefined, view: question.view?.isSecret ? undefined : question.view };
}

/** A compiled suite lists every export of the solution's files, and a generator may be one of them. */
function withNamedExports(question: TestedPlan, named: Set<string>): TestedPlan {
  const isShown = ([exported, name]: Facade[number]): boolean => named.has(name) || ['', 'default'].includes(exported);
  const cut = ({ suite, ...module }: CompiledModule): CompiledModule => ({
    ...module,
    suite: suite && { ...suite, facades: suite.facades.map(([specifier, all]) => [specifier, all.filter(isShown)]) },
  });
  return { ...question, suites: question.suites.map((suite) => ({ ...suite, modules: suite.modules.map(cut) })) };
}

/**
 * A case's seed is a hash of the assignment's seed, so a student could check guesses against it. It stays only where the
 * instructor or a generator may have chosen it, or where the question requires the same draws as the reference.
 */
function withPublicSeeds(planned: TestedPlan, { tests, chance }: TestedQuestion): TestedPlan {
  const written = tests.flatMap((test) => (test.kind === 'fixed' ? (test.seed ?? []) : []));
  if (written.length > 0 && !chance) return planned;
  const publicTests = planned.tests.map((test) => ({
    ...test,
    cases: test.cases.map((one, index) =>
      test.kind === 'random' || written.includes(one.input.seed)
        ? one
        : { ...one, input: { ...one.input, seed: index } },
    ),
  }));
  return { ...planned, tests: publicTests };
}

function noticesOn({ seed, name }: Assignment, tested: TestedPlan[]): string[] {
  const bare = tested.filter(({ tests }) => !tests.some(({ example }) => example)).map(({ id }) => id);
  const isGuessable = seed === name && tested.some(({ tests }) => tests.some(({ kind }) => kind === 'random'));
  return [
    ...(bare.length > 0
      ? [`Students have no example to run for ${bare.join(', ')}. Set "example": true on a test.`]
      : []),
    ...(isGuessable
      ? [
          `The random tests' seed is the assignment's name, which students know. To keep it secret, set "seed" in questions/${name}/assignment.json.`,
        ]
      : []),
  ];
}

export async function publicPart(whole: TestedPlan[], context: KitContext): Promise<PublicPart<TestedPlan>> {
  const { assignment, askedNames } = context;
  const { questions, files, notices } = await publicCode(whole.map(onlyExamples), context);
  const names = whole.flatMap(({ need }) => need.rules?.forbid ?? []);
  const named = new Set([...askedNames, ...names]);
  const specs = new Map(testedQuestions(assignment).map((spec) => [spec.id, spec]));
  return {
    questions: questions
      .map((question) => withPublicSeeds(withNamedExports(withoutSecrets(question), named), specs.get(question.id)!))
      .map((planned) => ({ planned, instructions: instructionsFor(planned) })),
    files,
    names,
    notices: [...notices, ...noticesOn(assignment, whole)],
  };
}
