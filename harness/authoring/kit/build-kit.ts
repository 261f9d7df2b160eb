import { isAbsolute, join, relative, resolve, sep } from 'node:path';
import { readAssignment } from '../../course/read-assignment.js';
import type { Compiler } from '../../compile/compiler.js';
import { type LocalEngine, withEngine } from '../../engine/local-engine.js';
import { type Kit, KIT_FILE } from '../../files/kit.js';
import type { Plan } from '../../model/plan.js';
import { InputError } from '../../model/problem.js';
import type { Assignment } from '../../model/spec.js';
import { isCodeFile } from '../../model/submission.js';
import { testedPlans } from '../../kinds/tested/questions.js';
import { type Files, filesOf, refuseTaken, writeFiles } from '../write-files.js';
import { starterFiles, startingSuites } from './own-files.js';
import { projectFiles } from './project-files.js';
import { readme } from './prompts.js';
import { publicCode } from '../../kinds/tested/public-code.js';
import { publicPlan } from './public-plan.js';

export interface KitOptions {
  /** The course's folder. Default: the current one. */
  course?: string;
  assignment: string;
  /** Where to write the kit. */
  out: string;
  /** Replaces the files that are there already. */
  force?: boolean;
}

export interface BuiltKit {
  /** The files that students write in. */
  ownFiles: string[];
  /** What the instructor should know before handing it out. */
  notices: string[];
}

type DriverMaker = (assignment: Assignment, compiler: Compiler, fallback?: string) => Promise<unknown>;

function isWithin(path: string, folder: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

function refusePlace(out: string, course: string): void {
  if (isWithin(course, out) || ['questions', 'reference'].some((folder) => isWithin(out, join(course, folder)))) {
    throw new InputError(`A kit in ${out} would be mixed with the course's own files. Give --out a folder of its own.`);
  }
}

/** Without a `run` setting, `npm start` runs the student's own file. The reference's version of it stays here. */
function defaultProgram(plan: Plan): string | undefined {
  return [...testedPlans(plan).flatMap(({ need }) => need.program ?? []), ...plan.solutionFiles][0];
}

/** The solution's file may also export generators and checkers, which students neither write nor test. */
function withoutHelperExports(plan: Plan): Plan {
  const names = new Set(plan.solutionNames.map(({ name }) => name));
  const questions = plan.questions.map((question) => {
    if (question.kind !== 'student-tests') return question;
    const surfaces = question.surfaces.map(({ file, exports }) => ({
      file,
      exports: exports.filter(([, { name }]) => names.has(name)),
    }));
    return { ...question, surfaces };
  });
  return { ...plan, questions };
}

function noticesOn({ seed, name }: Assignment, plan: Plan): string[] {
  const tested = testedPlans(plan);
  const bare = tested.filter(({ tests }) => !tests.some(({ example }) => example)).map(({ id }) => id);
  const isGuessable = seed === name && tested.some(({ tests }) => tests.some(({ kind }) => kind === 'random'));
  return [
    ...(bare.length > 0
      ? [`Students have no example to run for ${bare.join(', ')}. Set "example": true on a test.`]
      : []),
    ...(isGuessable
      ? [
          `The random tests' seed is the assignment's name, which students know. To keep it secret, set "seed" in questions/${name}/assignment.json.`,
        ]
      : []),
  ];
}

async function assemble(
  engine: LocalEngine,
  assignment: Assignment,
  makeDriver: DriverMaker,
): Promise<BuiltKit & { files: Files }> {
  const whole = withoutHelperExports(await engine.prepare(assignment, { withoutBugs: true }));
  const starter = await starterFiles(engine.pools.compiler, assignment, whole);
  const examples = await publicCode(engine.pools, assignment, whole);
  const plan = publicPlan(assignment, examples.plan, starter);
  const own = [...starter, ...startingSuites(plan, starter)];
  const code = [...examples.files, ...own, ...whole.settings.support];
  const ownFiles = own.map(({ path }) => path).filter((path) => isCodeFile(path) && !assignment.support.includes(path));
  const driver = await makeDriver(assignment, engine.pools.compiler, defaultProgram(whole));
  const kit: Kit = { formatVersion: 1, plan, driver };
  const promptsFile = code.some(({ path }) => /^readme\.md$/i.test(path)) ? 'QUESTIONS.md' : 'README.md';
  const files = {
    ...filesOf(code),
    ...(await projectFiles(assignment, code)),
    [promptsFile]: readme(assignment, plan, ownFiles),
    [KIT_FILE]: `${JSON.stringify(kit)}\n`,
  };
  return { files, ownFiles, notices: [...examples.notices, ...noticesOn(assignment, whole)] };
}

export async function buildKit(
  { course = '.', assignment: name, out, force }: KitOptions,
  makeDriver: DriverMaker,
): Promise<BuiltKit> {
  refusePlace(resolve(out), resolve(course));
  return withEngine(async (engine) => {
    engine.warmUp();
    const { files, ...built } = await assemble(engine, await readAssignment(resolve(course), name), makeDriver);
    if (!force) refuseTaken(out, Object.keys(files), 'Name a new folder, or add --force to replace them.');
    writeFiles(out, files);
    return built;
  });
}
