// Decides whether a question fails code that carries state from one call or instance to another.
import type { TestedPlan } from '../../../model/plan.js';
import type { TestedQuestion } from '../../../model/spec.js';
import type { PrepareContext } from '../../kind.js';
import { passesInSequence } from '../leaked-state.js';
import { toolsFor } from '../question-run.js';
import { testedQuestions } from '../questions.js';
import type { Runner } from '../runner.js';
import { sourcesOf } from './run-config.js';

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

export async function withStateCheck(
  planned: TestedPlan,
  question: TestedQuestion,
  { assignment, runtime }: PrepareContext,
  reference: Runner,
): Promise<TestedPlan> {
  if (isLeftToAnother(question, testedQuestions(assignment))) return planned;
  const isStateless = await passesInSequence({ ...toolsFor(runtime, planned), question: planned, student: reference });
  return { ...planned, isStateless };
}
