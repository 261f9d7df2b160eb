// Decides what `new --from` was given, and drafts an assignment from it.
import type { LocalEngine } from '../../engine/local-engine.js';
import { InputError } from '../../model/problem.js';
import type { DraftedAssignment, ProjectOptions, Target } from './draft.js';
import { fromProject } from './from-project.js';
import { fromSolution } from './from-solution.js';
import { openProject } from './open-project.js';
import { readSolution } from './read-solution.js';

function refuseProjectOptions(from: string, options: ProjectOptions): void {
  const flag = (['starter', 'given', 'runner', 'split', 'unskip'] as const).find((name) => options[name] !== undefined);
  if (flag) throw new InputError(`--${flag} is for a project with test suites, and ${from} has none. Leave it out.`);
}

export async function draftFrom(
  from: string,
  engine: LocalEngine,
  target: Target,
  options: ProjectOptions,
): Promise<DraftedAssignment> {
  if (/\.xml$/i.test(from)) {
    refuseProjectOptions(from, options);
    return (await import('./coderunner/from-bank.js')).fromBank(engine, target, from);
  }
  const { project, suites, notices } = await openProject(from, options);
  if (!project) refuseProjectOptions(from, options);
  const drafted = project
    ? await fromProject(engine, target, { project, suites }, options)
    : await fromSolution(engine, target, readSolution(from));
  return { ...drafted, notices: [...notices, ...drafted.notices] };
}
