// Runs a question's tests on the reference's page, and checks that they can be marked fairly.
import { caseSeed, seedAt } from '../../cases/seeds.js';
import { quote } from '../../course/wording.js';
import type { Warning } from '../../model/plan.js';
import {
  describeProblem,
  distinctProblems,
  InputError,
  messageOf,
  type Place,
  type Problem,
} from '../../model/problem.js';
import type { PrepareContext, Prepared } from '../kind.js';
import { inReferenceFolder, QuestionFault } from '../results.js';
import { displayIn, testNames } from '../test-list.js';
import { TabKeeper } from './browser/tab-keeper.js';
import { PageStopped } from './browser/watchdog.js';
import { refusedSentence, stopSentence } from './describe.js';
import { drawnSteps, type Vocabulary, vocabularyOf } from './draw-steps.js';
import { generatedInputs } from './generated-steps.js';
import { placeOf, reviewCases } from './review.js';
import { findFailure, type NextStep, type ObservedPage, recordCase, stepsFrom } from './run-case.js';
import { referenceSite } from './site.js';
import { stepText } from './steps.js';
import type { PageCase, PagePlan, PageQuestion, PlannedPageTest, RandomPageTest, Step } from './types.js';

type PageTest = PageQuestion['tests'][number];

const selectorsIn = (steps: Step[]): string[] => [...new Set(steps.flatMap(({ target }) => target?.select ?? []))];

class Recorder {
  readonly warnings: Warning[] = [];
  private readonly vocabulary: Vocabulary;

  constructor(
    private readonly question: PageQuestion,
    private readonly context: PrepareContext,
    private readonly page: ObservedPage,
    private readonly keeper: TabKeeper,
  ) {
    this.vocabulary = vocabularyOf(question);
  }

  /** Only the browser knows which selectors and CSS properties there are. */
  async checkNames(): Promise<void> {
    const { observe, tests } = this.question;
    const place = placeOf(this.question, 'observe');
    const properties = observe.flatMap(({ style }) => style);
    const known = await this.keeper.use(async (tab) => {
      await tab.load({ entry: 'index.html', files: [{ path: 'index.html', body: '' }] }, 0);
      return tab.ask('validProperties', properties);
    });
    const problems: Problem[] = [
      ...properties
        .filter((name) => !known.includes(name))
        .map((name) => ({ place, message: `${quote(name)} is not a CSS property.` })),
      ...(await this.invalidSelectors(this.vocabulary.observed, place)),
    ];
    for (const test of tests)
      if (test.kind === 'fixed') problems.push(...(await this.invalidSelectors(selectorsIn(test.steps), test.place)));
    if (problems.length > 0) throw new InputError(problems);
  }

  async casesOf(test: PageTest): Promise<Pick<PlannedPageTest, 'cases' | 'recipe' | 'optional'>> {
    try {
      if (test.kind === 'random') return await this.randomCases(test);
      const { assignment } = this.context;
      // A kit holds an example's seed, so that one must tell nothing about the assignment's.
      const drawn = test.example
        ? 0
        : caseSeed(assignment.seed, this.question.id, this.question.tests.indexOf(test), 0);
      return { cases: [await this.record(test.seed ?? drawn, () => stepsFrom(test.steps))] };
    } catch (error) {
      throw this.asProblem(error, test.place);
    }
  }

  private asProblem(error: unknown, place: Place): unknown {
    const refusal = (message: string): InputError => new InputError([{ place, message }]);
    if (error instanceof QuestionFault) return refusal(error.message);
    if (error instanceof PageStopped) {
      const { place: inPage, message } = { place: error.place, message: `The reference's page ${stopSentence(error)}` };
      return refusal(describeProblem(inReferenceFolder(this.context.assignment, { place: inPage, message })));
    }
    const [, key] = /Unknown key: (".*")/.exec(messageOf(error)) ?? [];
    return key ? refusal(`${key} is not a key. Use a name such as "Enter", "ArrowLeft", "a" or "Shift+Tab".`) : error;
  }

  private async invalidSelectors(selectors: string[], place: Place): Promise<Problem[]> {
    const valid = await this.keeper.use((tab) => tab.ask('validSelectors', selectors));
    const invalid = selectors.filter((select) => !valid.includes(select));
    return invalid.map((select) => ({
      place,
      message: `${quote(select)} is not a CSS selector. Write one such as "#score".`,
    }));
  }

  private async randomCases(test: RandomPageTest): Promise<Pick<PlannedPageTest, 'cases' | 'recipe' | 'optional'>> {
    const { count, generator, place } = test;
    const { question, context, vocabulary } = this;
    const twins = question.tests.filter((other) => other.kind === 'random' && other.generator === generator);
    const key = JSON.stringify([context.assignment.seed, question.id, generator ?? '', twins.indexOf(test)]);
    const cases: PageCase[] = [];
    if (generator !== undefined) {
      const inputs = await generatedInputs(generator, count, key, context);
      const problems = await this.invalidSelectors(selectorsIn(inputs.flatMap(({ steps }) => steps)), place);
      if (problems.length > 0) throw new InputError(problems);
      for (const { seed, steps } of inputs) cases.push(await this.record(seed, () => stepsFrom(steps)));
      return { cases, recipe: `whatever the generator ${generator} returns` };
    }
    for (let index = 0; index < count; index++)
      cases.push(await this.record(seedAt(key, index), () => drawnSteps(vocabulary, `${index} ${key}`)));
    const used = selectorsIn(cases.flatMap(({ input }) => input.steps));
    const optional = used.filter((select) => !this.isAskedFor(select));
    const listed = used.map((select) =>
      optional.includes(select) ? `${select} (where a student's page has it)` : select,
    );
    return { cases, optional, recipe: ["steps that the reference's page offers", ...listed.sort()].join('\n') };
  }

  /** Students know of an element that the question names or a given file has. Without fixed steps, every one counts. */
  private isAskedFor(select: string): boolean {
    const { named, steps } = this.vocabulary;
    const { assignment, compiledReference } = this.context;
    const given = [
      this.question.prompt,
      ...[...(assignment.starter ?? []), ...compiledReference.settings.support].map(({ text }) => text),
    ];
    const isGiven = given.some((text) => ['"', "'", '`'].some((mark) => text.includes(mark + select.slice(1) + mark)));
    return steps.length === 0 || named.includes(select) || isGiven;
  }

  /** Records a case, and then marks the reference's page against that record. */
  private async record(seed: number, nextStep: () => NextStep): Promise<PageCase> {
    const { keeper, page } = this;
    const planned = await keeper.use(async (tab) => {
      const recorded = await recordCase(tab, page, seed, nextStep());
      for (const { message, place } of tab.errors) {
        const problem = { place, message: `A script of the reference's page stopped with an error: ${message}` };
        this.warnings.push({ ...inReferenceFolder(this.context.assignment, problem), isSerious: true });
      }
      const refused = refusedSentence(tab.refused);
      if (refused) this.warnings.push({ place: placeOf(this.question, 'page'), message: refused });
      return recorded;
    });
    const failure = await findFailure(keeper, page, planned);
    if (!failure) return planned;
    if (failure.kind === 'stopped') throw failure.stop;
    const last = failure.planned.input.steps.at(-1);
    const what = quote(failure.differences[0]?.observed.select ?? last?.target?.select);
    throw new QuestionFault(
      `In two runs of the reference's page, ${what} was not the same ${last ? `after the step ${quote(stepText(last))}` : 'once it had loaded'}. ` +
        'Only the clock and Math.random are repeatable, so observe nothing that depends on crypto or on the address.',
    );
  }
}

export async function preparePage(question: PageQuestion, context: PrepareContext): Promise<Prepared<PagePlan>> {
  const { kind, id, prompt, marks, page, observe, allOrNothing } = question;
  const { pools } = context.runtime;
  const { inTurn = (work) => work() } = pools;
  const site = referenceSite(page, context.compiledReference)!;
  const keeper = new TabKeeper(pools);
  const recorder = new Recorder(question, context, { site, observe }, keeper);
  const headings = testNames(question.tests);
  const tests: PlannedPageTest[] = [];
  await inTurn(async () => {
    await recorder.checkNames();
    for (const [at, test] of question.tests.entries()) {
      const { name, weight, example } = test;
      const display = displayIn(question, test);
      const testKind = test.kind === 'fixed' && example ? 'example' : test.kind;
      const heading = {
        name: headings[at]!,
        isNamed: name !== undefined,
        kind: testKind,
        example,
        weight,
        display,
      } as const;
      tests.push({ ...heading, ...(await recorder.casesOf(test)) });
    }
  }).finally(() => keeper.close());
  const { problems, warnings } = reviewCases(question, tests);
  // An error in a script is the likely cause of an element that never appears.
  if (problems.length > 0) throw new InputError(distinctProblems([...recorder.warnings, ...problems]));
  return {
    planned: { kind, id, prompt, marks, page, observe, allOrNothing, tests },
    warnings: [...recorder.warnings, ...warnings],
  };
}
