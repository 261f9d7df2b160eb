// Finds which bugs a student's suite lets through.
import type { Outcome } from '../../model/observation.js';
import type { StudentTestsPlan } from '../../model/plan.js';
import type { CompiledModule, ReferenceOverride } from '../../model/program.js';
import type { SuiteRun, SuiteTestRun } from '../../model/suite.js';
import { keyed, type StudentSuite } from './student-suite.js';

export type Targets = NonNullable<StudentTestsPlan['targets']>;
export type Bug = Targets['bugs'][number];

/** A test that asserts nothing catches nothing, even if a bug happens to crash under it. A `throw` of its own asserts. */
function catches({ assertions }: SuiteTestRun, onBug: Outcome | undefined): boolean {
  if (!onBug || onBug.kind === 'returned') return false;
  return (
    assertions > 0 ||
    (onBug.kind === 'threw' && onBug.error.origin === 'code' && onBug.error.isThrownBySolution === true)
  );
}

function withBug(solution: ReferenceOverride, { modules }: Bug): ReferenceOverride {
  const isReplaced = ({ path }: CompiledModule): boolean => modules.some((module) => module.path === path);
  return { ...solution, modules: [...modules, ...solution.modules.filter((module) => !isReplaced(module))] };
}

export async function missedBugs(
  suite: StudentSuite,
  { solution, bugs }: Targets,
  onReference: SuiteRun,
): Promise<Bug[]> {
  const sound = [...keyed(onReference)].filter(([, { outcome }]) => outcome?.kind === 'returned');
  if (sound.length === 0) return bugs;
  const asserting = sound
    .filter(([, { assertions }]) => assertions > 0)
    .map(([, test]) => onReference.tests.indexOf(test));
  const missed: Bug[] = [];
  for (const bug of bugs) {
    const run = await suite.runOn(withBug(solution, bug), asserting);
    const seen = keyed(run);
    if (!sound.some(([key, test]) => catches(test, run.failure ?? seen.get(key)?.outcome))) missed.push(bug);
  }
  return missed;
}
