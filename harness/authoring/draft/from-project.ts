// Makes an assignment from a project that has test suites.
import { readCodebase } from '../../compile/codebase.js';
import type { LocalEngine } from '../../engine/local-engine.js';
import { chooseRunner } from './choose-runner.js';
import type { DraftedAssignment, ProjectOptions, Target } from './draft.js';
import { fromSolution } from './from-solution.js';
import { settleRoles } from './given-files.js';
import type { Project } from './read-project.js';
import { providedTo } from './read-solution.js';
import { forRealRunner } from './real-runner.js';
import { subjectDrafts } from './subject-drafts.js';
import { suiteDrafts } from './suite-drafts.js';

export async function fromProject(
  engine: LocalEngine,
  target: Target,
  { project, suites }: { project: Project; suites: string[] },
  options: ProjectOptions,
): Promise<DraftedAssignment> {
  const choice = await chooseRunner(engine, target, { project, suites, wanted: options.runner });
  const { copy } = choice;
  const roles = await settleRoles(copy, project.prefix, options);
  const notices = [...choice.notices, ...roles.notices];

  // The compiler reads no JSX, and only the prompts come from it.
  const solution = copy.texts.filter(({ path }) => copy.solution.includes(path) && /\.[cm]?[jt]s$/.test(path));
  const codebase = readCodebase(solution, copy.compileSettings);
  const drafts = suiteDrafts(
    copy.texts.filter(({ path }) => roles.suites.includes(path)),
    { depth: options.split ?? 1, examples: roles.examples, subjects: subjectDrafts(codebase, codebase.files, []) },
    notices,
  );

  const settings = { ...copy.settings, ...(roles.support.length > 0 && { support: roles.support }) };
  const starterFolder = [...copy.contents.keys()].some((path) => path.startsWith('starter/'))
    ? 'student-starter'
    : 'starter';
  const starter = [...roles.starter].map(([path, bytes]) => [`${starterFolder}/${path}`, bytes] as const);
  const drafted = copy.runner
    ? await forRealRunner(engine, target, { project, copy, settings, drafts })
    : await fromSolution(engine, target, {
        root: project.folder,
        files: copy.texts.filter(({ path }) => roles.suites.includes(path) || !suites.includes(path)),
        settings: { ...settings, ...providedTo(codebase) },
        drafts,
        notices: [],
      });
  return {
    ...drafted,
    reference: { ...drafted.reference, ...Object.fromEntries(starter) },
    settings: { ...drafted.settings, ...(starter.length > 0 && { starter: starterFolder }) },
    choices: [choice.summary, roles.summary],
    notices: [...notices, ...drafted.notices],
  };
}
