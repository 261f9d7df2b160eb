// The reference folder's code for one question, in a sandbox that no student's code enters.
import type { CheckerResult } from '../../judge/case-run.js';
import { showOutcome } from '../../judge/endings.js';
import { sameObservation } from '../../judge/identical.js';
import type { Case, DrawSource, Generated } from '../../model/case.js';
import type { Instructor } from '../../model/instructor.js';
import type { Observation, Outcome } from '../../model/observation.js';
import { describePlace } from '../../model/problem.js';
import { showValue } from '../../model/show.js';
import type { Value } from '../../model/value.js';
import type { RunOptions } from '../../realm/sandbox.js';
import { LEAST_STEPS } from '../budgets.js';
import { QuestionFault } from '../results.js';
import type { Runner } from './runner.js';
import { expressionsIn } from './snippets.js';

const HELPER_STEPS = 10 * LEAST_STEPS;

export function describeFailure(outcome: Outcome): string {
  const place = outcome.kind === 'threw' ? outcome.error.place : 'place' in outcome ? outcome.place : undefined;
  return showOutcome(outcome) + (place ? ` at ${describePlace(place)}` : '');
}

export class LiveReference implements Instructor {
  constructor(
    readonly runner: Runner,
    private readonly options: { steps: number; callsTwice: boolean },
  ) {}

  async observe(
    cases: Case[],
    { steps = this.options.steps, ...options }: RunOptions & { steps?: number } = {},
  ): Promise<Observation[]> {
    const orders = cases.map((input) => ({
      input,
      steps,
      twice: this.options.callsTwice && input.call.kind === 'function',
    }));
    const observations = await this.runner.observe(orders, options);
    // A second call is asked of students only where the reference answers it as it did the first.
    return observations.map(({ second, ...first }) =>
      second && sameObservation(first, second) ? { ...first, second: { ...second, branches: undefined } } : first,
    );
  }

  async generate(name: string, sources: DrawSource[]): Promise<Generated[]> {
    const orders = sources.map((source) => ({ kind: 'generate' as const, name, source, steps: HELPER_STEPS }));
    const answers = await this.runner.run(orders, () => [], { endsAtLimit: true });
    return sources.map((_, index) => {
      const answer = answers[index] ?? (answers.at(-1) as Outcome);
      return answer.kind === 'generated' ? answer : { kind: 'failed', message: describeFailure(answer) };
    });
  }

  async satisfies(name: string, inputs: Value[][]): Promise<(boolean | string)[]> {
    const outcomes = await this.call(name, inputs);
    return outcomes.map((outcome) => {
      if (outcome.kind !== 'returned') return describeFailure(outcome);
      return typeof outcome.value === 'boolean'
        ? outcome.value
        : `It returned ${showValue(outcome.value)}, not true or false`;
    });
  }

  /** Each input is `[got, expected, args]`. */
  async check(name: string, inputs: Value[][]): Promise<CheckerResult[]> {
    return (await this.call(name, inputs)).map((outcome, index): CheckerResult => {
      const word = outcome.kind === 'returned' ? outcome.value : undefined;
      if (word === true) return { kind: 'accepted' };
      if (word === false)
        return { kind: 'refused', message: 'This is not one of the answers that the question accepts.' };
      if (typeof word === 'string') return { kind: 'refused', message: word };
      const failure = word === undefined ? describeFailure(outcome) : `it returned ${showValue(word)}`;
      const given = showValue(inputs[index]?.[0] ?? null);
      throw new QuestionFault(
        `The checker \`${name}\` failed on the answer ${given} (${failure}). It must return true or a message for any answer.`,
      );
    });
  }

  /** Without a name, the arguments come back with their `$ts` evaluated. */
  async call(name: string | undefined, inputs: Value[][]): Promise<Outcome[]> {
    const orders = inputs.map((args) => ({ kind: 'call' as const, name, args, steps: HELPER_STEPS }));
    const outcomes = await this.runner.run(orders, ({ args }) => expressionsIn(args), { endsAtLimit: true });
    return inputs.map((_, index) => outcomes[index] ?? (outcomes.at(-1) as Outcome));
  }
}
