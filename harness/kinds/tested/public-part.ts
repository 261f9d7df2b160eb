// The parts of a plan that students may hold.
import type { Plan, PlannedQuestion, TestedPlan } from '../../model/plan.js';
import { type CompiledModule, type Facade, snippetPath } from '../../model/program.js';
import { sourcesIn } from './snippets.js';

function onlyExamplesOf(question: TestedPlan): TestedPlan {
  const tests = question.tests.filter(({ example }) => example).map((test) => ({ ...test, display: 'show' as const }));
  const sources = tests.flatMap(({ cases }) => cases.flatMap(({ input }) => sourcesIn(input.call)));
  const used = new Set(sources.map(({ kind, source }) => snippetPath(kind, source))).add(
    snippetPath('setup', question.setup ?? ''),
  );
  const snippets = question.snippets.filter(({ module }) => used.has(module.path));
  const testsLeftOut = (question.testsLeftOut ?? 0) + question.tests.length - tests.length;
  const calls = tests.flatMap(({ cases }) => cases.map(({ input }) => input.call));
  const suites = question.suites.filter(({ file }) =>
    calls.some((call) => call.kind === 'suite' && call.file === file),
  );
  return { ...question, tests, snippets, suites, testsLeftOut };
}

/** The plan that precheck runs. */
export function onlyExamples(plan: Plan): Plan {
  const questions = plan.questions.map((question) => {
    if (question.kind === 'tested') return onlyExamplesOf(question);
    return question.kind === 'student-tests' ? { ...question, targets: undefined } : question;
  });
  return { ...plan, questions, warnings: [] };
}

function withoutSecrets(question: PlannedQuestion): PlannedQuestion {
  if (question.kind !== 'tested') return { ...question, digest: '' };
  const tests = question.tests.map(({ recipe: _, ...test }) => ({
    ...test,
    cases: test.cases.map(({ input, expected }) => ({ input, expected, tape: [] })),
  }));
  return { ...question, digest: '', tests, loan: undefined, view: question.view?.isSecret ? undefined : question.view };
}

/** A compiled suite lists every export of the solution's files, and a generator may be one of them. */
function withNamedExports(question: PlannedQuestion, named: Set<string | undefined>): PlannedQuestion {
  if (question.kind !== 'tested') return question;
  const isShown = ([exported, name]: Facade[number]): boolean => named.has(name) || ['', 'default'].includes(exported);
  const cut = ({ suite, ...module }: CompiledModule): CompiledModule => ({
    ...module,
    suite: suite && { ...suite, facades: suite.facades.map(([specifier, all]) => [specifier, all.filter(isShown)]) },
  });
  return { ...question, suites: question.suites.map((suite) => ({ ...suite, modules: suite.modules.map(cut) })) };
}

/** The plan that a kit holds: the examples, with no reference code and no names but those that its questions use. */
export function forKit(plan: Plan): Plan {
  const { reference: _, ...examples } = onlyExamples(plan);
  const questions = examples.questions.map(withoutSecrets);
  const needs = questions.flatMap((question) => (question.kind === 'tested' ? question.need : []));
  const named = new Set(
    needs.flatMap(({ subject, helpers, uses, rules }) => [
      subject?.name,
      ...[...helpers, ...uses].map(({ name }) => name),
      ...(rules?.forbid ?? []),
    ]),
  );
  const surfaces = questions.flatMap((question) => (question.kind === 'student-tests' ? question.surfaces : []));
  for (const [, { name }] of surfaces.flatMap(({ exports }) => exports)) named.add(name);
  return {
    ...examples,
    questions: questions.map((question) => withNamedExports(question, named)),
    solutionNames: plan.solutionNames.filter(({ name }) => named.has(name)),
  };
}
