// One pass of the audit: plant, run, and search for what would expose the survivors.
import type { Mutant } from '../../compile/mutants.js';
import { Auditor } from '../../engine/auditor.js';
import type { LocalEngine } from '../../engine/local-engine.js';
import { referenceSources } from '../../kinds/reference-roles.js';
import type { TestedPlan } from '../../model/plan.js';
import type { Assignment } from '../../model/spec.js';
import { testedPlans } from '../../kinds/tested/questions.js';
import { testFor } from '../spec-text.js';
import type { Audit, Survivor } from '../../model/audit.js';
import { plant, type Planted } from './plant.js';
import { type Found, searchWider } from './wider-search.js';

interface Tried extends Planted {
  killers: string[];
  /** What the wider search found, and for which question. */
  exposure?: Found & { id: string };
}

/**
 * A function's own question answers for every bug in it. Shared code, such as a helper or a class, counts for the
 * questions that catch the bug, and if none does, for the one that could, or else the first.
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

/** Among repeated items, another position or another item may be as right as the one that the reference gives. */
function picksBetweenEquals({ untested = [], expected: { outcome } }: Found): boolean {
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
  const exposures = await searchWider(
    engine,
    assignment,
    planned,
    open.map(({ mutant }) => mutant),
  );
  for (const [index, one] of open.entries()) one.exposure = exposures[index] && { ...exposures[index], id };
}

export async function measure(engine: LocalEngine, assignment: Assignment): Promise<Audit> {
  const plan = await engine.prepare(assignment, { withoutBugs: true });
  const sources = referenceSources(assignment);
  const planted = await plant(engine.pools.compiler, assignment, plan, sources);
  const reached = planted.filter(({ questions }) => questions.length > 0);
  const killers = await new Auditor(engine.pools).exposedBy(plan, sources, reached);
  const tried = reached.map((one, index): Tried => ({ ...one, killers: killers[index] ?? [] }));
  const ids = testedPlans(plan).map(({ id }) => id);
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
