// The instructor's code that the examples need in a kit: their suites, `setup` and `view`, without what is hidden.
import type { Keeping } from '../../compile/starter/tree-shaking.js';
import { sameObservation } from '../../judge/identical.js';
import { groupBy } from '../../model/group-by.js';
import type { Observation } from '../../model/observation.js';
import type { PlannedTest, TestedPlan } from '../../model/plan.js';
import { describePlace, InputError, type Place } from '../../model/problem.js';
import { lentPath } from '../../model/program.js';
import type { Assignment, TestedQuestion } from '../../model/spec.js';
import type { SourceFile } from '../../model/submission.js';
import { REFERENCE_LIMITS } from '../budgets.js';
import type { KitContext } from '../kind.js';
import type { PlanRuntime } from '../plan-runtime.js';
import { casesOf, referenceFor, snippetsFor } from './question-run.js';
import { placeOf, suitesOf, testedPlans } from './questions.js';
import { Snippets, sourcesIn } from './snippets.js';
import { readTypes } from './typed-suites.js';

interface CutContext extends KitContext {
  /** Collects a notice for each file that could not be split. */
  notices: string[];
}

/** Each of these keeps more code than the one before. The first with which the examples work is used. */
const KEEPINGS: Keeping[] = ['related', 'effects', 'everything'];

const ADVICE = 'Check it in the kit, and move what is secret into a declaration that only hidden tests use.';

const withTests = (question: TestedPlan, isWanted: (test: PlannedTest) => boolean): TestedPlan => ({
  ...question,
  tests: question.tests.filter(isWanted),
});

/** Whether the reference does the same on the cases of a question before and after its code was cut down. */
async function referenceAgrees(runtime: PlanRuntime, original: TestedPlan, cut: TestedPlan): Promise<boolean> {
  const observe = (question: TestedPlan): Promise<Observation[]> => {
    const comparesOutput = question.comparison.prints !== false;
    const options = { steps: REFERENCE_LIMITS.steps, callsTwice: false, comparesOutput };
    const reference = referenceFor(runtime, question, snippetsFor(runtime, question.snippets), options);
    return reference.observe(casesOf(question).map(({ input }) => input));
  };
  const [before, after] = [await observe(original), await observe(cut)];
  return before.every((observation, index) => after[index] && sameObservation(observation, after[index]));
}

function suiteNotices({ name }: Assignment, unsplit: Place[]): string[] {
  return [...groupBy(unsplit, ({ file }) => file)].map(([file, places]) => {
    const lines = [...new Set(places.flatMap(({ line }) => line ?? []))].sort((a, b) => a - b);
    const where = lines.length === 0 ? '' : ` at line${lines.length > 1 ? 's' : ''} ${lines.join(', ')}`;
    return `reference/${name}/${file} cannot be split${where}: the examples need code that may also hold values of hidden tests. ${ADVICE}`;
  });
}

async function cutSuites(
  context: CutContext,
  given: TestedPlan[],
): Promise<{ questions: TestedPlan[]; files: SourceFile[] }> {
  const { assignment, plan: whole, runtime } = context;
  const { compiler } = runtime.pools;
  const { settings, solutionFiles } = whole;
  const suites = suitesOf(assignment);
  if (!suites.some(({ example }) => example)) return { questions: given, files: [] };
  const { surfaces } = await context.indexReference();
  const onlySuites = (question: TestedPlan): TestedPlan => withTests(question, ({ kind }) => kind === 'suite');

  for (const keeping of KEEPINGS) {
    const task = { files: assignment.reference, settings, solutionFiles, suites, keeping };
    const { files, unsplit } = await compiler.run('publicSuites', task);
    const sources = [...files, ...assignment.reference.filter(({ path }) => solutionFiles.includes(path))];
    const questions: TestedPlan[] = [];
    for (const question of given) {
      const compiled = question.suites.map(async ({ file }) => ({
        ...(await compiler.run('compileSuite', { files: sources, file, surfaces, settings, owner: 'test' })).suite,
        types: (await readTypes(runtime, sources, surfaces, file)).types,
      }));
      const cut = { ...question, suites: await Promise.all(compiled) };
      if (await referenceAgrees(runtime, onlySuites(question), onlySuites(cut))) questions.push(cut);
    }
    if (questions.length < given.length) continue;
    const places = keeping === 'everything' ? files.map(({ path }) => ({ file: path })) : unsplit;
    context.notices.push(...suiteNotices(assignment, places));
    return { questions, files };
  }
  const files = [...new Set(suites.filter(({ example }) => example).map(({ file }) => file))];
  throw new InputError(
    `The examples in ${files.join(', ')} fail without the hidden tests, so no kit was made. Move the examples to a file of their own.`,
  );
}

async function cutSetup(context: CutContext, question: TestedPlan): Promise<TestedPlan> {
  const { assignment, plan: whole, runtime } = context;
  const { compiler } = runtime.pools;
  if (question.setup === undefined) return question;
  const { settings } = whole;
  const all = testedPlans(whole).find(({ id }) => id === question.id)?.tests ?? [];
  const [examples = [], hidden = []] = [true, false].map((isExample) =>
    all
      .filter(({ example }) => example === isExample)
      .flatMap(({ cases }) => cases.flatMap(({ input }) => sourcesIn(input.call))),
  );
  const withoutSuites = (one: TestedPlan): TestedPlan => withTests(one, ({ kind }) => kind !== 'suite');
  const snippets = new Snippets(compiler, settings, question.snippets);
  const withSetup = async (setup: string | undefined): Promise<TestedPlan> => {
    const sources = setup === undefined ? examples : [{ kind: 'setup' as const, source: setup }, ...examples];
    await snippets.ensure(sources);
    return { ...question, setup, snippets: snippets.of(sources) };
  };
  if (withoutSuites(question).tests.length === 0) return withSetup(undefined);

  const spec = assignment.questions.find(({ id }) => id === question.id) as TestedQuestion;
  const notice = `${describePlace(placeOf(spec, 'setup'))} cannot be split: the examples need code in "setup" that may also hold values of hidden tests. ${ADVICE}`;
  for (const keeping of KEEPINGS) {
    const task = { setup: question.setup, settings, examples, hidden, keeping };
    const { setup, isSplit } = await compiler.run('publicSetup', task);
    const cut = await withSetup(setup);
    if (!(await referenceAgrees(runtime, withoutSuites(question), withoutSuites(cut)))) continue;
    if (!isSplit || keeping === 'everything') context.notices.push(notice);
    return cut;
  }
  context.notices.push(notice);
  return question;
}

async function cutView(
  { sources: files, plan: whole, runtime }: CutContext,
  question: TestedPlan,
): Promise<TestedPlan> {
  const { view } = question;
  if (!view || view.isSecret || view.modules.length === 0) return question;
  const home = files.find(({ path }) => lentPath(path) === view.scope[0]?.[1][0]?.module)?.path ?? '';
  const { modules, scope } = await runtime.pools.compiler.run('publicView', {
    files,
    settings: whole.settings,
    name: view.name,
    home,
  });
  return { ...question, view: { ...view, modules, scope } };
}

/** `examples` are questions with only their examples. `files` are the example suites, with their helpers and data. */
export async function publicCode(
  examples: TestedPlan[],
  kit: KitContext,
): Promise<{ questions: TestedPlan[]; files: SourceFile[]; notices: string[] }> {
  const context: CutContext = { ...kit, notices: [] };
  const suites = await cutSuites(context, examples);
  const questions: TestedPlan[] = [];
  for (const question of suites.questions) questions.push(await cutView(context, await cutSetup(context, question)));
  return { questions, files: suites.files, notices: context.notices };
}
