// Late days that one assignment takes or gives back change the marks of those that are due after it.
import { isDeepStrictEqual } from 'node:util';
import { unlessBadInput } from '../../model/problem.js';
import { maxMarkOf, type Results } from '../../model/results.js';
import type { GradeOptions } from '../options.js';
import type { GradingTask } from '../task.js';
import type { LateDayBudget } from './late-day-budget.js';

function hasSameQuestions({ plan, assignment }: GradingTask, { run, maxMark }: Results): boolean {
  const digests = Object.fromEntries(plan.questions.map(({ id, digest }) => [id, digest]));
  return isDeepStrictEqual(digests, run.questionDigests) && maxMarkOf(assignment.questions) === maxMark;
}

/**
 * The runs that bring the later assignments up to date, after a run with `options`. Each is as that assignment's last run
 * was. One whose questions have changed is left to the instructor, who may want `--keep-higher`.
 */
export async function* laterRegrades(
  budget: LateDayBudget,
  readTask: (name: string, options: GradeOptions) => Promise<GradingTask | undefined>,
  { assignment, out, course, signal, onProgress, onNotice }: GradeOptions,
): AsyncGenerator<{ task: GradingTask; options: GradeOptions }> {
  if (assignment === undefined || out !== undefined) return;
  for (const { results, cause } of await budget.outdatedBy(assignment)) {
    const { assignment: name, seed, released } = results;
    const options = { course, signal, onProgress, seed, release: released };
    const task = await unlessBadInput(readTask(name, options));
    if (task && hasSameQuestions(task, results)) {
      onNotice?.(`${name} is marked again, since ${cause}.`);
      yield { task, options };
    } else {
      onNotice?.(`The marks of ${name} are out of date, since ${cause}. Run "seedmark grade ${name}".`);
    }
  }
}
