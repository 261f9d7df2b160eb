import { resolve } from 'node:path';
import { withEngine } from '../../engine/local-engine.js';
import { InputError } from '../../model/problem.js';
import type { RunnerName } from '../../model/spec.js';
import { refuseTaken, writeFiles } from '../write-files.js';
import { assignmentFiles } from './assignment-files.js';
import type { ProjectOptions } from './draft.js';

export interface NewOptions extends ProjectOptions {
  /** The course's folder. Default: the current one. */
  course?: string;
  /** The new assignment's name. */
  assignment: string;
  /** A solution's file, a project's folder with its suites, or a CodeRunner question bank in Moodle XML. */
  from: string;
}

export interface NewAssignment {
  /** The ids of its questions. */
  questions: string[];
  /** The folder of the questions that the instructor must finish, if there are any. */
  drafts?: string;
  /** The real runner that runs its suites, if one does. */
  runner?: RunnerName;
  /** For a project: which runner was picked and why, and which files students write. */
  choices?: string[];
  /** The command that installs a real runner's packages, to be run in the reference folder. */
  install?: string;
  /** What the instructor should check or finish by hand. */
  notices: string[];
}

/** Makes an assignment that validates as it stands, once its packages are installed. It overwrites nothing. */
export async function newAssignment(options: NewOptions): Promise<NewAssignment> {
  const { course = '.', assignment: name, from, split = 1 } = options;
  if (!/^[\p{L}\d](?:[\p{L}\d._ -]{0,98}[\p{L}\d])?$/u.test(name)) {
    throw new InputError(`"${name}" cannot name an assignment. Use letters, digits and hyphens, as in "week-1".`);
  }
  if (!Number.isInteger(split) || split < 0)
    throw new InputError(
      '--split takes a whole number: 0 makes a question of each file, 1 of each describe, 2 of each describe inside those.',
    );
  refuseTaken(course, [`questions/${name}`, `reference/${name}`], 'Choose another name, or remove that first.');
  return withEngine(async (engine) => {
    engine.warmUp();
    const target = { name, courseDir: resolve(course) };
    // Drafting needs the TypeScript compiler, so its code is loaded on first use.
    const { draftFrom } = await import('./sources.js');
    const { reference, settings, specs, drafts = {}, ...said } = await draftFrom(from, engine, target, options);
    const questions = [...specs.keys()];
    const draftFiles = Object.entries(drafts).map(([path, content]) => [`drafts/${name}/${path}`, content] as const);
    if (questions.length + draftFiles.length === 0) {
      const reasons = said.notices.length > 0 ? said.notices : ['It holds no function, class or suite.'];
      throw new InputError([`No question could be made from ${from}, so nothing was written.`, ...reasons].join('\n'));
    }
    if (draftFiles.length > 0) refuseTaken(course, [`drafts/${name}`], 'Choose another name, or remove that first.');
    const finished = assignmentFiles(target, { reference, settings: { title: name, ...settings, questions }, specs });
    // An assignment without questions would stop the marking of the whole course.
    writeFiles(course, { ...(questions.length > 0 && finished), ...Object.fromEntries(draftFiles) });
    return { questions, ...(draftFiles.length > 0 && { drafts: `drafts/${name}` }), ...said };
  });
}
