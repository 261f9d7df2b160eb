// Makes an assignment for the built-in runner, by trying each drafted question on the solution.
import { availableParallelism } from 'node:os';
import { join, relative } from 'node:path';
import pLimit from 'p-limit';
import type { LocalEngine } from '../../engine/local-engine.js';
import { describeProblem, InputError, type Problem } from '../../model/problem.js';
import type { SourceFile } from '../../model/submission.js';
import { idGiver } from '../names.js';
import { newSettings } from '../spec-text.js';
import { filesOf } from '../write-files.js';
import type { Draft, DraftedAssignment, Specs, Target } from './draft.js';
import { slashed } from './read-project.js';
import type { Solution } from './read-solution.js';
import { createDryRun, DraftRefiner } from './refine.js';

/** Nothing is copied yet, so a problem is shown in the file that it was read from. */
function inSource(root: string, name: string, { place, message }: Problem): Problem {
  const [, path] = place?.file.split(`reference/${name}/`) ?? [];
  return {
    place: path === undefined ? undefined : { ...place, file: slashed(relative('.', join(root, path))) },
    message,
  };
}

/** The solution's files, and one more for the views of these drafts. */
function withViews(files: SourceFile[], drafts: Draft[]): SourceFile[] {
  const views = drafts.flatMap(({ view }) => view ?? []);
  const path = files.some((file) => /^views\.\w+$/.test(file.path)) ? 'result-views.ts' : 'views.ts';
  return views.length > 0 ? [...files, { path, text: views.join('\n') }] : files;
}

export async function fromSolution(
  engine: LocalEngine,
  target: Target,
  solution: Solution,
): Promise<DraftedAssignment> {
  // The questions are tried with the seed that they will be marked with.
  const settings = { ...newSettings(), ...solution.settings };
  const dryRun = createDryRun(engine, { ...target, files: withViews(solution.files, solution.drafts), settings });
  const warningsOf = async (specs: Specs): Promise<string[]> => {
    const result = await dryRun(specs);
    if (Array.isArray(result)) throw new InputError(result.map((one) => inSource(solution.root, target.name, one)));
    return result.warnings.map(({ place, message }) =>
      describeProblem({ place: place && { file: place.file }, message }),
    );
  };
  await warningsOf(new Map());
  const limit = pLimit(availableParallelism());
  const idFor = idGiver();
  const refined = await Promise.all(
    solution.drafts.map(async (draft) => {
      const id = idFor(draft.title);
      const refiner = new DraftRefiner(id, draft, dryRun);
      return { id, draft, spec: await limit(() => refiner.refine()), notices: refiner.notices };
    }),
  );
  const specs = new Map(refined.flatMap(({ id, spec }) => (spec ? [[id, spec]] : [])));
  const kept = refined.flatMap(({ draft, spec }) => (spec ? draft : []));
  const files = withViews(solution.files, kept);
  const viewNotice = ({ title }: Draft): string =>
    `${title} returns functions, which cannot be compared, so a view calls them. Fill in its calls, in reference/${target.name}/${files.at(-1)?.path}.`;
  const notices = [
    ...solution.notices,
    ...refined.flatMap((one) => one.notices),
    ...kept.filter(({ view }) => view !== undefined).map(viewNotice),
    ...(await warningsOf(specs)),
  ];
  return { reference: filesOf(files), settings, specs, notices };
}
