// Makes a draft into a question that validates, by running the reference on it.
import { readQuestion } from '../../assignment/parse-assignment.js';
import { readSpec } from '../../course/check-schema.js';
import { readSettings } from '../../course/read-settings.js';
import { ReferenceFolder } from '../../course/reference-folder.js';
import type { LocalEngine } from '../../engine/local-engine.js';
import { testedPlans } from '../../kinds/tested/questions.js';
import type { Plan, TestedPlan } from '../../model/plan.js';
import { describeProblem, InputError, type Problem } from '../../model/problem.js';
import type { SourceFile } from '../../model/submission.js';
import { isTagged, type Value } from '../../model/value.js';
import { type JsonObject, oneLine, specText } from '../spec-text.js';
import type { Draft, DraftTest, Specs } from './draft.js';

/** Gives the plan of an assignment with these questions, or else its problems. */
export type DryRun = (questions: Specs) => Promise<Plan | Problem[]>;

/** Prepares questions that are not on disk yet, just as `validate` will once they are. */
export function createDryRun(
  engine: LocalEngine,
  { name, courseDir, files, settings }: { name: string; courseDir: string; files: SourceFile[]; settings: JsonObject },
): DryRun {
  const folder = new ReferenceFolder(
    `reference/${name}`,
    new Map(files.map(({ path, text }) => [path, { kind: 'text', text }])),
  );
  const fileOf = (id: string, spec: JsonObject): SourceFile => ({
    path: `questions/${name}/${id}.json`,
    text: specText(spec),
  });
  return async (specs) => {
    const problems: Problem[] = [];
    const read = readSettings(name, await readSpec('assignment', fileOf('assignment', settings), problems), folder);
    const questions = [];
    for (const [id, spec] of specs) {
      const json = await readSpec('question', fileOf(id, spec), problems);
      if (json) questions.push(readQuestion(id, json, folder));
    }
    if (problems.length > 0) return problems;
    return engine.prepare({ name, courseDir, ...read, questions, reference: folder.files }).catch((error: unknown) => {
      if (error instanceof InputError) return error.problems;
      throw error;
    });
  };
}

/** Each input of a `chance` question is run hundreds of times. */
const CHANCE_CASES = 5;

const isRandom = ({ test }: DraftTest): boolean => 'random' in test;

function specOf({ fields, tests }: Draft, pinned: boolean): JsonObject {
  return {
    ...fields,
    tests: tests.map(({ test, returns }) => (pinned && returns !== undefined ? { ...test, returns } : test)),
  };
}

/** `specText` gives a line to the opening brace, to each field, to `"tests": [`, and then to each test. */
function testAt({ fields, tests }: Draft, { place }: Problem): DraftTest | undefined {
  return place?.file.startsWith('questions/') ? tests[(place.line ?? 0) - Object.keys(fields).length - 3] : undefined;
}

function canChange(value: Value): boolean {
  return Array.isArray(value) || (isTagged(value) && !['undefined', 'number', 'bigint'].includes(value.kind));
}

export class DraftRefiner {
  /** What the instructor should check. */
  readonly notices: string[] = [];

  constructor(
    private readonly id: string,
    private draft: Draft,
    private readonly dryRun: DryRun,
  ) {}

  /** Returns undefined if no test of the draft works. */
  async refine(): Promise<JsonObject | undefined> {
    let plan = await this.withoutBrokenTests();
    if (plan?.warnings.some(({ isSerious, message }) => isSerious && message.includes('"chance"')))
      plan = await this.asChance();
    const [question] = plan ? testedPlans(plan) : [];
    if (!question) return undefined;
    this.decideArgumentComparison(question);
    if (this.draft.tests.some(({ returns }) => returns !== undefined)) await this.dropWrongPins();
    if (this.draft.tests.every(isRandom))
      this.say('has no @example, so its inputs follow from its types alone. Add fixed tests that show what is meant.');
    return specOf(this.draft, true);
  }

  private attempt(pinned: boolean): ReturnType<DryRun> {
    return this.dryRun(new Map([[this.id, specOf(this.draft, pinned)]]));
  }

  private say(what: string): void {
    this.notices.push(`${this.draft.title} ${what}`);
  }

  private async withoutBrokenTests(): Promise<Plan | undefined> {
    const result = await this.attempt(false);
    if (!Array.isArray(result)) return result;
    const { tests } = this.draft;
    const blamed = result.flatMap((problem) => testAt(this.draft, problem) ?? []);
    // A `code` test may still avoid a problem of the whole question, such as a result that is a function.
    const left = tests.filter((one) => (blamed.length > 0 ? !blamed.includes(one) : 'code' in one.test));
    const reasons = result.map((problem) =>
      problem.place?.file.startsWith('questions/') ? problem.message : describeProblem(problem),
    );
    if (left.length === 0 || left.length === tests.length) {
      this.say(`has no question. ${reasons[0]}`);
      return undefined;
    }
    for (const lost of tests.filter((one) => !left.includes(one) && !(isRandom(one) && one.test.example))) {
      const reason = reasons[result.findIndex((problem) => testAt(this.draft, problem) === lost)] ?? reasons[0];
      this.say(`${isRandom(lost) ? 'has no random test' : `lacks the example ${oneLine(lost.test)}`}. ${reason}`);
    }
    this.draft = { ...this.draft, tests: left };
    return this.withoutBrokenTests();
  }

  /** A random function may give other results than its examples state, so their pins are dropped. */
  private asChance(): Promise<Plan | undefined> {
    const tests = this.draft.tests.map((one) => ({
      test: isRandom(one) && !one.test.example ? { random: { count: CHANCE_CASES } } : one.test,
    }));
    this.draft = { ...this.draft, fields: { ...this.draft.fields, chance: true }, tests };
    return this.withoutBrokenTests();
  }

  private decideArgumentComparison({ tests, comparison }: TestedPlan): void {
    const calls = tests
      .flatMap(({ cases }) => cases)
      .flatMap(({ input: { call }, expected }) => (call.kind === 'function' ? { call, expected } : []));
    const returnsValue = calls.some(
      ({ expected: { outcome } }) =>
        outcome.kind === 'returned' && !(isTagged(outcome.value) && outcome.value.kind === 'undefined'),
    );
    const leavesAlone = !comparison.args && calls.some(({ call }) => call.args.some(canChange));
    const isDoubtful = comparison.args && returnsValue;
    if (isDoubtful)
      this.say(
        'changes an argument and also returns a value. Only the value is marked; if students must make the change too, set "compare.args" to true.',
      );
    if (leavesAlone || isDoubtful)
      this.draft = {
        ...this.draft,
        fields: { ...this.draft.fields, compare: { ...(this.draft.fields.compare as JsonObject), args: leavesAlone } },
      };
  }

  private async dropWrongPins(): Promise<void> {
    const result = await this.attempt(true);
    if (!Array.isArray(result)) return;
    const blamed = result.map((problem) => testAt(this.draft, problem));
    for (const { message } of result)
      this.say(
        `has an @example whose stated result was left out. ${message.replace(/ Correct the pin.*/, '')} Check the comment and the solution.`,
      );
    const isDropped = (one: DraftTest): boolean => blamed.includes(one) || blamed.includes(undefined);
    this.draft = { ...this.draft, tests: this.draft.tests.map((one) => (isDropped(one) ? { test: one.test } : one)) };
  }
}
