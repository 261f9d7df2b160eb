import { existsSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join, relative, resolve } from 'node:path';
import pLimit from 'p-limit';
import { type LocalEngine, withEngine } from '../../engine/local-engine.js';
import { describeProblem, InputError, type Problem } from '../../model/problem.js';
import { idGiver } from '../names.js';
import { type JsonObject, newSettings, specText } from '../spec-text.js';
import { TOOLS } from '../tools.js';
import { type Files, filesOf, refuseTaken, writeFiles } from '../write-files.js';
import type { Solution } from './read-solution.js';
import { createDryRun, DraftRefiner, type Specs } from './refine.js';

export interface NewOptions {
  /** The course's folder. Default: the current one. */
  course?: string;
  /** The new assignment's name. */
  assignment: string;
  /** A solution's file, or a project's folder with its suites. */
  from: string;
}

export interface NewAssignment {
  /** The ids of its questions. */
  questions: string[];
  /** What the instructor should check or finish by hand. */
  notices: string[];
}

/** Where the course may have the schemas: as `init` left them, installed, or in Seedmark's own source. */
const SCHEMA_FOLDERS = [TOOLS, 'node_modules/seedmark/dist/assets/course', 'harness/course/assets'];

function specFiles(course: string, name: string, settings: JsonObject, specs: Specs): Files {
  const folder = SCHEMA_FOLDERS.find((one) => existsSync(join(course, one, 'question.schema.json')));
  const file = (id: string, kind: string, spec: JsonObject): [string, string] => [
    `questions/${name}/${id}.json`,
    specText({ ...(folder && { $schema: `../../${folder}/${kind}.schema.json` }), ...spec }),
  ];
  return Object.fromEntries([
    file('assignment', 'assignment', settings),
    ...[...specs].map(([id, spec]) => file(id, 'question', spec)),
  ]);
}

/** Nothing is copied yet, so a problem is shown in the file that it was read from. */
function inSource({ root }: Solution, name: string, { place, message }: Problem): Problem {
  const [, path] = place?.file.split(`reference/${name}/`) ?? [];
  return {
    place: path === undefined ? undefined : { ...place, file: relative('.', join(root, path)).replaceAll('\\', '/') },
    message,
  };
}

async function refineAll(
  engine: LocalEngine,
  solution: Solution,
  name: string,
  courseDir: string,
): Promise<{ specs: Specs; notices: string[] }> {
  const dryRun = createDryRun(engine, { name, courseDir, ...solution });
  const warningsOf = async (specs: Specs): Promise<string[]> => {
    const result = await dryRun(specs);
    if (Array.isArray(result)) throw new InputError(result.map((problem) => inSource(solution, name, problem)));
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
      return { id, spec: await limit(() => refiner.refine()), notices: refiner.notices };
    }),
  );
  const specs = new Map(refined.flatMap(({ id, spec }) => (spec ? [[id, spec]] : [])));
  const notices = [...solution.notices, ...refined.flatMap((one) => one.notices)];
  return { specs, notices: [...notices, ...(await warningsOf(specs))] };
}

/** Makes an assignment that validates as it stands. It overwrites nothing. */
export async function newAssignment({ course = '.', assignment: name, from }: NewOptions): Promise<NewAssignment> {
  if (!/^[\p{L}\d](?:[\p{L}\d._ -]{0,98}[\p{L}\d])?$/u.test(name)) {
    throw new InputError(`"${name}" cannot name an assignment. Use letters, digits and hyphens, as in "week-1".`);
  }
  refuseTaken(course, [`questions/${name}`, `reference/${name}`], 'Choose another name, or remove that first.');
  return withEngine(async (engine) => {
    engine.warmUp();
    const read = (await import('./read-solution.js')).readSolution(from);
    // The questions are tried with the seed that they will be marked with.
    const solution = { ...read, settings: { ...newSettings(), ...read.settings } };
    const { specs, notices } = await refineAll(engine, solution, name, resolve(course));
    const questions = [...specs.keys()];
    if (questions.length === 0) {
      const reasons = notices.length > 0 ? notices : ['It holds no function, class or suite.'];
      throw new InputError([`No question could be made from ${from}, so nothing was written.`, ...reasons].join('\n'));
    }
    const settings = { title: name, ...solution.settings, questions };
    writeFiles(course, {
      ...filesOf(solution.files, `reference/${name}/`),
      ...specFiles(course, name, settings, specs),
    });
    return { questions, notices };
  });
}
