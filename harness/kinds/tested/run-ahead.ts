// A request to the sandbox costs as much as twenty cases, so the first runs of several quick questions share one request.
import type { Observation, Tally } from '../../model/observation.js';
import type { TestedPlan } from '../../model/plan.js';
import type { Answer, Batch } from '../../realm/protocol.js';
import type { Sandbox } from '../../realm/sandbox.js';
import { ordersFor } from './judge-cases.js';
import { sequenceOrders } from './leaked-state.js';
import { firstSampleOrders, noteFirstSamples, sharedStreams } from './odds.js';
import { casesOf, type QuestionRun, type StudentAnswer } from './question-run.js';

/** What the sandbox spends on any run, as a number of steps. */
const STEPS_PER_RUN = 5_000;
/** This is about a tenth of a second of work for code like the reference's. */
const STEPS_PER_GROUP = 10_000_000;

interface PendingBatch {
  batch: Promise<Batch>;
  keep(answers: Answer[]): void;
}

function workOf(question: TestedPlan): number {
  if (question.suites.length > 0) return Infinity;
  const runs = question.chance ? 1 + sharedStreams(question).count : 1;
  return casesOf(question).reduce((sum, { expected }) => sum + runs * (expected.steps + STEPS_PER_RUN), 0);
}

/** The questions in their order, in groups that are light enough for one request. A heavy one stands alone. */
export function lightGroups(questions: TestedPlan[]): TestedPlan[][] {
  const groups: TestedPlan[][] = [];
  let work = Infinity;
  for (const question of questions) {
    const own = workOf(question);
    const fits = work + own <= STEPS_PER_GROUP;
    if (fits) groups.at(-1)?.push(question);
    else groups.push([question]);
    work = fits ? work + own : own;
  }
  return groups;
}

function batchesFor(questionRun: QuestionRun): PendingBatch[] {
  const { question, student, reference } = questionRun;
  const cases = casesOf(question);
  const singleRuns: PendingBatch = {
    batch: student.caseBatch(ordersFor(question, cases)),
    keep: (answers) => (questionRun.firstRun = answers as Observation[]),
  };
  const inSequence = sequenceOrders(questionRun);
  if (inSequence.length > 0) {
    const keep = (answers: Answer[]): void => void (questionRun.firstSequence = answers as Observation[]);
    return [singleRuns, { batch: student.sequenceBatch(inSequence), keep }];
  }
  if (!question.chance || !reference) return [singleRuns];
  const samples: PendingBatch = {
    batch: student.sampleBatch(firstSampleOrders(question, cases)),
    keep: (answers) => noteFirstSamples(questionRun, cases, answers as Tally[]),
  };
  return [singleRuns, samples];
}

/** Stores the observations in each answer's `own`. Errors are ignored, since marking meets them again and reports them. */
export async function runAhead(sandbox: Sandbox, group: StudentAnswer[]): Promise<void> {
  const runnable = group.filter(({ analysis }) => !analysis.absent && !Object.values(analysis.obstacles).some(Boolean));
  if (runnable.length < 2) return;
  const pending = runnable.flatMap(({ own }) => batchesFor(own));
  const answers = await Promise.all(pending.map(({ batch }) => batch))
    .then((batches) => sandbox.runAhead(batches))
    .catch(() => []);
  answers.forEach((some, index) => pending[index]?.keep(some));
}
