// Works out what `review --drop` drops, by running the students in dispute on more cases than marking does.
import type { LocalEngine } from '../../engine/local-engine.js';
import { inputText, isDropped, measuresOf, WHOLE_INPUT } from '../../model/dropped-inputs.js';
import type { Plan, PlannedCase, TestedPlan } from '../../model/plan.js';
import { InputError, SystemError } from '../../model/problem.js';
import {
  type Dispute,
  filesMarkedFor,
  type RandomFailure,
  randomFailuresOf,
  type StudentResult,
} from '../../model/results.js';
import type { Assignment, DropCondition, TestedQuestion } from '../../model/spec.js';
import { withOnlyCases } from './describe-dispute.js';
import { learnConditions, type Sample } from './learn-conditions.js';

/** How many cases are drawn to learn from. Each input of a `chance` question costs thousands of runs. */
const SAMPLES = { plain: 600, chance: 20 };
const MOST_STUDENTS_RUN = 7;
/** A test that would lose more than this share of its inputs no longer tests the task. */
const MOST_DROPPED = 0.9;

export interface Dropped {
  conditions: DropCondition[];
  /** How many of the cases that the class was marked on are dropped, and how many there were. */
  casesDropped: number;
  cases: number;
  /** The students in dispute who also fail cases that stay. */
  stillFailing: string[];
}

/** For each student who was run, whether each case failed. It is undefined after a limit that ended the run. */
type Outcomes = (boolean | undefined)[][];

const randomCases = (question: TestedPlan): PlannedCase[][] =>
  question.tests.filter(({ kind }) => kind === 'random').map(({ cases }) => cases);

const questionOf = (plan: Plan, id: string): TestedPlan => plan.questions.find((one) => one.id === id) as TestedPlan;

const failuresIn = ({ questions }: StudentResult, id: string): RandomFailure[] =>
  questions.filter((one) => one.id === id).flatMap(randomFailuresOf);

/** A few of the students who fail on the dispute's input, taken evenly so that each answer has its share. */
function studentsToRun({ answers }: Dispute, students: StudentResult[]): StudentResult[] {
  const ids = answers.flatMap((answer) => answer.students);
  const length = Math.min(ids.length, MOST_STUDENTS_RUN);
  const chosen = Array.from({ length }, (_, at) => ids[Math.floor(((at + 0.5) * ids.length) / length)]);
  return students.filter(({ id }) => chosen.includes(id));
}

function runOn(
  engine: LocalEngine,
  plan: Plan,
  id: string,
  cases: PlannedCase[],
  students: StudentResult[],
): Promise<Outcomes> {
  const only = { ...plan, questions: [withOnlyCases(questionOf(plan, id), cases)] };
  return Promise.all(
    students.map(async (student) => {
      const explained = await engine.explain(only, { id: student.id, files: filesMarkedFor(student, id) }, id);
      const { fault } = explained.result;
      if (fault) throw new (fault.of === 'question' ? InputError : SystemError)(`Nothing was dropped. ${fault.detail}`);
      return explained.cases.map(({ passed }) => !passed);
    }),
  );
}

function isFailedByMost(outcomes: Outcomes, index: number): boolean {
  const known = outcomes.map((ofStudent) => ofStudent[index]).filter((failed) => failed !== undefined);
  return 2 * known.filter(Boolean).length > known.length;
}

/**
 * A case is disputed if most of the students fail it, since a case that few fail shows a bug of their own. Where the
 * task leaves an answer open, each may fail other cases of one kind. If that rule would then clear nobody, this gives
 * the half of them who fail least, and all their failures are disputed too.
 */
function studentsToBelieve(outcomes: Outcomes): number[] {
  const extra = outcomes.map((own) => own.filter((failed, index) => failed && !isFailedByMost(outcomes, index)).length);
  if (extra.includes(0)) return [];
  const fewestFirst = [...extra.keys()].sort((a, b) => extra[a]! - extra[b]!);
  return fewestFirst.slice(0, Math.floor(extra.length / 2) + 1);
}

function labelOf(outcomes: Outcomes, believed: number[], index: number): Sample['label'] {
  if (isFailedByMost(outcomes, index) || believed.some((student) => outcomes[student]![index])) return 'disputed';
  return outcomes.every((own) => own[index] === false) ? 'passed' : 'unclear';
}

/** The marked cases that are failed by students who do not fail on the dispute's input, as `inputText` gives them. */
function failedByOthers({ question, test, answers }: Dispute, { plan, students }: ReviewContext): Set<string> {
  const cases = randomCases(questionOf(plan, question))[test]!;
  const inDispute = new Set(answers.flatMap((answer) => answer.students));
  const failed = students
    .filter(({ id }) => !inDispute.has(id))
    .flatMap((student) => failuresIn(student, question))
    .flatMap((failure) => (failure.test === test ? failure.failedCases : []));
  return new Set([...new Set(failed)].flatMap((index) => (cases[index] ? inputText(cases[index].input) : [])));
}

/** Draws the question's cases as they would be with these changes. */
function planWith(engine: LocalEngine, assignment: Assignment, question: TestedQuestion): Promise<Plan> {
  const questions = assignment.questions.map((other) => (other.id === question.id ? question : other));
  return engine.prepare({ ...assignment, questions }, { questions: [question.id] });
}

export interface ReviewContext {
  engine: LocalEngine;
  /** With the seed that the class was marked with. */
  assignment: Assignment;
  plan: Plan;
  students: StudentResult[];
}

async function conditionsFor(
  dispute: Dispute,
  question: TestedQuestion,
  context: ReviewContext,
): Promise<DropCondition[]> {
  const { engine, assignment, plan } = context;
  const { id, drop = [] } = question;
  const students = studentsToRun(dispute, context.students);
  const count = question.chance ? SAMPLES.chance : SAMPLES.plain;
  const tests = question.tests.map((test) =>
    test.kind === 'random' ? { ...test, count: Math.max(count, test.count) } : test,
  );
  const wide = await planWith(engine, assignment, { ...question, tests });
  const drawn = [plan, wide].flatMap((one) => randomCases(questionOf(one, id))[dispute.test]!.slice(0, 2 * count));
  const smallest = students
    .flatMap((student) => failuresIn(student, id))
    .flatMap((failure) => (failure.test === dispute.test && failure.smallest) || []);
  const cases = [...new Map([...smallest, ...drawn].map((one) => [inputText(one.input), one])).values()];

  const outcomes = await runOn(engine, wide, id, cases, students);
  const believed = studentsToBelieve(outcomes);
  const others = failedByOthers(dispute, context);
  const samples = cases.map((one, index): Sample => {
    const label = labelOf(outcomes, believed, index);
    return {
      measures: measuresOf(one),
      label: label === 'passed' && others.has(inputText(one.input)) ? 'showsBug' : label,
    };
  });
  const kinds = learnConditions(samples);
  const disputed = cases.filter((_, index) => samples[index]!.label === 'disputed');
  const lost = cases.filter((one) => disputed.includes(one) || isDropped(one, kinds));
  if (lost.length > MOST_DROPPED * cases.length) {
    const message =
      `Nothing was dropped, because the students fail on nearly all inputs of "${dispute.testName}" (${lost.length} of ${cases.length}). ` +
      'Mend the reference or the comparison, draw other inputs or remove this test, or let the failures stand with --keep.';
    throw new InputError([{ place: question.place, message }]);
  }

  // The next run will have these cases, among them new ones in place of the dropped. Those in dispute are listed.
  const next = await planWith(engine, assignment, { ...question, drop: [...drop, ...kinds] });
  const nextCases = randomCases(questionOf(next, id))[dispute.test]!;
  const nextOutcomes = await runOn(engine, next, id, nextCases, students);
  const left = [
    ...smallest.filter((one) => disputed.includes(one) && !isDropped(one, kinds)),
    ...nextCases.filter((_, index) => labelOf(nextOutcomes, believed, index) === 'disputed'),
  ];
  return [
    ...kinds,
    ...[...new Set(left.map(({ input }) => inputText(input)))].map((is) => ({ [WHOLE_INPUT]: { is } })),
  ];
}

/** `disputes` are all those of the question. */
export async function chooseDropped(
  question: TestedQuestion,
  disputes: Dispute[],
  context: ReviewContext,
): Promise<Dropped> {
  const found: DropCondition[] = [];
  for (const dispute of disputes) found.push(...(await conditionsFor(dispute, question, context)));
  const conditions = [...new Map(found.map((condition) => [JSON.stringify(condition), condition])).values()];
  // This refuses conditions that leave a test with no input.
  await planWith(context.engine, context.assignment, { ...question, drop: [...(question.drop ?? []), ...conditions] });

  const stays = randomCases(questionOf(context.plan, question.id)).map((cases) =>
    cases.map((one) => !isDropped(one, conditions)),
  );
  const stillFailing = context.students
    .filter(({ id }) => disputes.some(({ students }) => students.includes(id)))
    .filter((student) =>
      failuresIn(student, question.id).some(({ test, failedCases }) =>
        failedCases.some((index) => stays[test]?.[index]),
      ),
    );
  return {
    conditions,
    casesDropped: stays.flat().filter((isKept) => !isKept).length,
    cases: stays.flat().length,
    stillFailing: stillFailing.map(({ id }) => id),
  };
}
