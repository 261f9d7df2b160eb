// One pass of the audit. It makes mutants, runs the tests on them, and searches for inputs that expose the survivors.
import type { Compiler } from '../../compile/compiler.js';
import type { Mutant } from '../../compile/mutants.js';
import type { KnownCall } from '../../compile/mutants/mutators.js';
import type { LocalEngine } from '../../engine/local-engine.js';
import { referenceSources } from '../../kinds/index.js';
import { Auditor } from '../../kinds/tested/auditor.js';
import { suitesOf, testedPlans, testedQuestions } from '../../kinds/tested/questions.js';
import type { Audit, Survivor } from '../../model/audit.js';
import type { Plan, TestedPlan } from '../../model/plan.js';
import { showArguments, showValue } from '../../model/show.js';
import type { Assignment } from '../../model/spec.js';
import type { SourceFile } from '../../model/submission.js';
import { testFor, WHOLE } from '../spec-text.js';
import { searchWider, type WiderExposure } from './wider-search.js';

interface Planted {
  mutant: Mutant;
  /** The questions whose mutation scope holds the mutant. */
  questions: TestedPlan[];
  /** The ids of those questions whose subject is the mutated function itself. */
  owners: string[];
}

function knownCalls({ subject, tests }: TestedPlan): KnownCall[] {
  if (subject?.kind !== 'function') return [];
  const examples = tests.filter(({ example }) => example).flatMap(({ cases }) => cases);
  return examples.flatMap(({ input: { call }, expected: { outcome } }) => {
    if (call.kind !== 'function' || outcome.kind !== 'returned') return [];
    const result = showValue(outcome.value, [], WHOLE);
    return result === 'undefined' ? [] : { name: subject.name, args: showArguments(call.args, WHOLE), result };
  });
}

async function plant(compiler: Compiler, assignment: Assignment, plan: Plan, files: SourceFile[]): Promise<Planted[]> {
  const { settings, solutionFiles } = plan;
  const tested = testedPlans(plan);
  const questions = tested.map(({ id, need }) => ({ need, suites: suitesOf(assignment, id) }));
  const scopes = await compiler.run('findMutationScopes', { files, settings, questions });
  const examples = tested.flatMap(knownCalls);
  const mutants = await compiler.run('plantBugs', { files, settings, solutionFiles, examples });
  return mutants.map((mutant) => {
    const spans = scopes.map((scope) =>
      scope.find(({ file, start, end }) => file === mutant.file && start <= mutant.position && mutant.position < end),
    );
    return {
      mutant,
      questions: tested.filter((_, index) => spans[index]),
      owners: tested.filter((_, index) => spans[index]?.isOwnFunction).map(({ id }) => id),
    };
  });
}

interface Tried extends Planted {
  killers: string[];
  /** What the wider search found, and for which question. */
  exposure?: WiderExposure & { id: string };
}

/**
 * Every bug in a function counts for that function's own question. A bug in shared code, such as a helper, counts for the
 * questions that catch it. If none does, it counts for the one that could catch it, or else for the first.
 */
function countsFor({ questions, owners, killers, exposure }: Tried): string[] {
  const answering = killers.length > 0 ? killers : [exposure?.id ?? owners[0] ?? questions[0]?.id];
  return [...owners, ...answering].filter((id) => id !== undefined);
}

async function diffOf({ reference }: Assignment, { file, text }: Mutant): Promise<string> {
  const { structuredPatch } = await import('diff');
  const original = reference.find(({ path }) => path === file)?.text ?? '';
  const { hunks } = structuredPatch(file, file, `${original.trimEnd()}\n`, `${text.trimEnd()}\n`, '', '', {
    context: 1,
  });
  return hunks.flatMap(({ lines }) => lines).join('\n');
}

/** If an input has repeated items, another position or item may be as right as the one that the reference returns. */
function picksBetweenEquals({ untested = [], expected: { outcome } }: WiderExposure): boolean {
  const isSingle = outcome.kind === 'returned' && typeof outcome.value !== 'boolean' && !Array.isArray(outcome.value);
  return isSingle && untested.some((way) => way.startsWith('repeated items'));
}

async function survivorOf(assignment: Assignment, id: string, { mutant, killers, exposure }: Tried): Promise<Survivor> {
  const { file, line, within, kind } = mutant;
  return {
    file: `reference/${assignment.name}/${file}`,
    ...{ line, within, kind, diff: await diffOf(assignment, mutant) },
    ...(killers.length > 0 && { caughtBy: killers }),
    ...(exposure?.id === id && {
      test: testFor({ ...exposure.input, seed: exposure.needsSeed ? exposure.input.seed : undefined }),
      counterexample: exposure.report,
      ...(exposure.untested?.length && { untested: exposure.untested }),
      ...(picksBetweenEquals(exposure) && { mayBeUnfair: true }),
    }),
  };
}

async function searchFor(
  engine: LocalEngine,
  assignment: Assignment,
  planned: TestedPlan,
  tried: Tried[],
): Promise<void> {
  const { id } = planned;
  const open = tried.filter(
    ({ killers, exposure, questions }) => killers.length === 0 && !exposure && questions.some((one) => one.id === id),
  );
  if (open.length === 0) return;
  const mutants = open.map(({ mutant }) => mutant);
  const exposures = await searchWider(engine, assignment, planned, mutants);
  for (const [index, one] of open.entries()) one.exposure = exposures[index] && { ...exposures[index], id };
}

export async function measure(engine: LocalEngine, assignment: Assignment): Promise<Audit> {
  const ids = testedQuestions(assignment).map(({ id }) => id);
  const plan = await engine.prepare(assignment, { questions: ids });
  const sources = referenceSources(assignment);
  const planted = await plant(engine.pools.compiler, assignment, plan, sources);
  const reached = planted.filter(({ questions }) => questions.length > 0);
  const killers = await new Auditor(engine.pools).exposedBy(plan, sources, reached);
  const tried = reached.map((one, index): Tried => ({ ...one, killers: killers[index] ?? [] }));
  for (const planned of testedPlans(plan)) await searchFor(engine, assignment, planned, tried);

  const questions = ids.map(async (id) => {
    const own = tried.filter((one) => countsFor(one).includes(id));
    const survivors = await Promise.all(
      own.filter((one) => !one.killers.includes(id)).map((one) => survivorOf(assignment, id, one)),
    );
    return { id, mutants: own.length, killed: own.length - survivors.length, survivors, added: [] };
  });
  return {
    assignment: assignment.name,
    mutants: tried.length,
    killed: tried.filter((one) => one.killers.length > 0).length,
    unreached: [...new Set(planted.filter((one) => one.questions.length === 0).map(({ mutant }) => mutant.within))],
    questions: await Promise.all(questions),
  };
}
